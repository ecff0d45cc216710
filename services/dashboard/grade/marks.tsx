import type { ReactElement, ReactNode } from 'react';
import { labels } from '../../../core/messages/grade/labels.ts';
import { levelNames } from '../../../core/messages/pages/grade.ts';
import { useWords } from '../language.ts';

export type Tone = 'good' | 'warn' | 'bad' | 'info' | 'plain';

export function Badge({ tone = 'plain', children }: { tone?: Tone; children: ReactNode }): ReactElement {
  return <span className={`badge ${tone}`}>{children}</span>;
}

export function Notice({ tone = 'info', children }: { tone?: Tone; children: ReactNode }): ReactElement {
  return <div className={`notice ${tone}`}>{children}</div>;
}

const levelTones: Tone[] = ['plain', 'bad', 'warn', 'info', 'good'];

/** Shows a level as four steps, its number and its name, so that colour is never the only sign. */
export function LevelMark({ level }: { level: number | null }): ReactElement {
  const name = useWords(levelNames);
  const label = useWords(labels);
  function caption(): string | undefined {
    if (level === null) return label('undecided').split(':')[0];
    return level === 0 ? name(0) : `${level} · ${name(level)}`;
  }
  return (
    <span className={`level ${level === null ? 'plain' : levelTones[level]}`}>
      <span className="steps" aria-hidden="true">
        {[1, 2, 3, 4].map((step) => (
          <i key={step} className={step <= (level ?? 0) ? 'on' : undefined} />
        ))}
      </span>
      {caption()}
    </span>
  );
}

/** A sentence of the catalogue, whose backticks mark code. */
export function Prose({ text }: { text: string }): ReactElement {
  return (
    <>
      {[...text.matchAll(/`([^`]+)`|[^`]+|`/g)].map((part) =>
        part[1] ? <code key={part.index}>{part[1]}</code> : part[0],
      )}
    </>
  );
}

/** Lets a wide table or listing scroll sideways, from the keyboard too. */
export function Scroller({ label, children }: { label: string; children: ReactNode }): ReactElement {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls has to take the focus
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for controls, and a section would be one more landmark
    <div className="scroller" role="group" aria-label={label} tabIndex={0}>
      {children}
    </div>
  );
}

export function Logo(): ReactElement {
  return (
    <span className="logo">
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <rect width="24" height="24" rx="6" />
        <path d="M6 7v10M10 12v5M14 10v7M18 7v10" />
      </svg>
      Warpgrade
    </span>
  );
}
