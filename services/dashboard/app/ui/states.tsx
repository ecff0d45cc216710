import type { UseQueryResult } from '@tanstack/react-query';
import { CloudOff, LoaderCircle, type LucideIcon, SearchX } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { refusalWords } from '../../../../core/messages/pages/refusals.ts';
import { useLang, useWords } from '../../language.ts';
import { ApiError } from '../client/api.ts';

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  help?: ReactNode;
  children?: ReactNode;
}

export function Empty({ icon: Icon, title, help, children }: EmptyProps): ReactElement {
  return (
    <div className="empty">
      <Icon aria-hidden />
      <b>{title}</b>
      {help && <p>{help}</p>}
      {children && <div className="row">{children}</div>}
    </div>
  );
}

export function Loading(): ReactElement {
  return (
    <p className="loading" role="status">
      <LoaderCircle className="spin" aria-hidden /> {useWords(commonWords)('loading')}
    </p>
  );
}

export function NotFound(): ReactElement {
  const c = useWords(commonWords);
  return (
    <Empty icon={SearchX} title={c('notFound')} help={c('notFoundHelp')}>
      <Link className="button" to="/">
        {c('home')}
      </Link>
    </Empty>
  );
}

/** A refusal in the reader's language. The service's own sentence fills `{detail}`, or stands in for an unknown code. */
function ErrorText({ error }: { error: Error }): string {
  const lang = useLang();
  const wording = error instanceof ApiError ? refusalWords[error.code]?.[lang] : undefined;
  return wording?.replace('{detail}', () => error.message) ?? error.message;
}

export function Problem({ error }: { error: Error | null }): ReactElement | null {
  return (
    error && (
      <div className="notice bad typed" role="alert">
        <ErrorText error={error} />
      </div>
    )
  );
}

interface LoadedProps<Data> {
  query: UseQueryResult<Data>;
  /** Waits for a new answer instead of showing a remembered one, which a form would keep as its defaults. */
  fresh?: boolean;
  children(data: Data): ReactNode;
}

/** Shows what a query brought, or that it is on its way, or why it failed. */
export function Loaded<Data>({ query, fresh, children }: LoadedProps<Data>): ReactNode {
  const c = useWords(commonWords);
  const { data, error, refetch } = query;
  if (fresh && !query.isFetchedAfterMount && !query.isPlaceholderData) return <Loading />;
  if (data !== undefined) return children(data);
  if (!error) return <Loading />;
  if (error instanceof ApiError && [403, 404].includes(error.status)) return <NotFound />;
  return (
    <div role="alert">
      <Empty icon={CloudOff} title={c('failed')} help={<ErrorText error={error} />}>
        <button type="button" className="button" onClick={() => refetch()}>
          {c('retry')}
        </button>
      </Empty>
    </div>
  );
}

export function Crashed(): ReactElement {
  const c = useWords(commonWords);
  return (
    <Empty icon={CloudOff} title={c('failed')}>
      <button type="button" className="button" onClick={() => location.reload()}>
        {c('retry')}
      </button>
    </Empty>
  );
}
