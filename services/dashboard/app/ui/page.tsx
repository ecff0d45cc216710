import { ChevronLeft } from 'lucide-react';
import { type ReactElement, type ReactNode, useEffect } from 'react';
import { Link } from 'react-router';

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Warpgrade`;
  }, [title]);
}

interface PageProps {
  title: string;
  subtitle?: ReactNode;
  back?: { to: string; label: string };
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, subtitle, back, actions, children }: PageProps): ReactElement {
  useTitle(title);
  return (
    <div className="stack">
      <div className="row spread">
        <div>
          {back && (
            <Link className="back" to={back.to}>
              <ChevronLeft aria-hidden />
              {back.label}
            </Link>
          )}
          <h1>{title}</h1>
          {subtitle && <p className="faint">{subtitle}</p>}
        </div>
        <div className="row">{actions}</div>
      </div>
      {children}
    </div>
  );
}

interface PanelProps {
  title: string;
  help?: ReactNode;
  actions?: ReactNode;
  /** Removes the padding, for a table or a list that reaches the edges. */
  flush?: boolean;
  children: ReactNode;
}

export function Panel({ title, help, actions, flush, children }: PanelProps): ReactElement {
  return (
    <section className="card flush panel">
      <header className="row spread">
        <div>
          <h2>{title}</h2>
          {help && <small>{help}</small>}
        </div>
        <div className="row">{actions}</div>
      </header>
      {flush ? children : <div className="stack padded">{children}</div>}
    </section>
  );
}

export function Stat({ label, value }: { label: string; value: ReactNode }): ReactElement {
  return (
    <p className="card stat">
      <small>{label}</small>
      <strong>{value}</strong>
    </p>
  );
}

/** Labelled values in a line. Values that are null, undefined or false are left out. */
export function Facts({ facts }: { facts: [label: string, value: ReactNode][] }): ReactElement {
  return (
    <dl className="facts">
      {facts.map(
        ([label, value]) =>
          value !== null &&
          value !== undefined &&
          value !== false && (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
