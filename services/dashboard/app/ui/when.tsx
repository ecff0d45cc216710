import type { ReactElement } from 'react';
import { type Context, createContext, useContext } from 'react';
import { useLang } from '../../language.ts';

/** The course's time zone. Outside a course, times are in the browser's. */
export const TimeZoneContext: Context<string | undefined> = createContext<string | undefined>(undefined);

/** Writes an instant in the course's time zone. `exact` adds the seconds and the zone, for a record. */
export function useTimeText(): (at: string, exact?: boolean) => string {
  const timeZone = useContext(TimeZoneContext);
  const locale = useLang() === 'es' ? 'es' : 'en-GB';
  return (at, exact) =>
    new Date(at).toLocaleString(locale, {
      timeZone,
      day: 'numeric',
      month: 'short',
      year: 'numeric',
      hour: '2-digit',
      minute: '2-digit',
      ...(exact && { second: '2-digit', timeZoneName: 'short' }),
    });
}

export function When({ at, exact }: { at: string; exact?: boolean }): ReactElement {
  return <time dateTime={at}>{useTimeText()(at, exact)}</time>;
}

/** Drops the offset from one of the API's times, which leaves wall-clock time in the course's zone. */
export const wallClock = (moment: string | null | undefined): string => moment?.slice(0, 16) ?? '';
