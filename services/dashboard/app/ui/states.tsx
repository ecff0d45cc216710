import type { UseQueryResult } from '@tanstack/react-query';
import { CloudOff, LoaderCircle, type LucideIcon, SearchX } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { wordsOfCode } from '../../../../core/messages/refusal-words.ts';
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
  const commonText = useWords(commonWords);
  return (
    <Empty icon={SearchX} title={commonText('notFound')} help={commonText('notFoundHelp')}>
      <Link className="button" to="/">
        {commonText('home')}
      </Link>
    </Empty>
  );
}

/** A refusal in the reader's language. The service's own sentence fills `{detail}`, or stands in for an unknown code. */
function ErrorText({ error }: { error: Error }): string {
  const lang = useLang();
  const wording = error instanceof ApiError ? wordsOfCode(error.code)?.[lang] : undefined;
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
  /** Waits for a new answer instead of showing a cached one, which a form would keep as its defaults. */
  fresh?: boolean;
  children(data: Data): ReactNode;
}

/** Renders a query's data, or its loading or error state. */
export function Loaded<Data>({ query, fresh, children }: LoadedProps<Data>): ReactNode {
  const commonText = useWords(commonWords);
  const { data, error, refetch } = query;
  if (fresh && !query.isFetchedAfterMount && !query.isPlaceholderData) return <Loading />;
  if (data !== undefined) return children(data);
  if (!error) return <Loading />;
  if (error instanceof ApiError && [403, 404].includes(error.status)) return <NotFound />;
  return (
    <div role="alert">
      <Empty icon={CloudOff} title={commonText('failed')} help={<ErrorText error={error} />}>
        <button type="button" className="button" onClick={() => refetch()}>
          {commonText('retry')}
        </button>
      </Empty>
    </div>
  );
}

export function Crashed(): ReactElement {
  const commonText = useWords(commonWords);
  return (
    <Empty icon={CloudOff} title={commonText('failed')}>
      <button type="button" className="button" onClick={() => location.reload()}>
        {commonText('retry')}
      </button>
    </Empty>
  );
}
