import { type Context, createContext, type ReactElement, useContext } from 'react';
import type { Place } from '../../../core/evidence/evidence.ts';
import { gradeWords } from '../../../core/messages/pages/grade.ts';
import { useWords } from '../language.ts';

/** How to open the lines and pages that a grade cites. A citation that cannot be opened is shown as plain text. */
export interface Destinations {
  /** Files that are listed on this same page. */
  listed?: ReadonlySet<string>;
  openPlace?(place: Place): void;
  openPage?(page: number): void;
}

export const DestinationsContext: Context<Destinations> = createContext<Destinations>({});

export const anchorOf = (file: string, line: number | null): string =>
  `source-${file.replace(/[^a-z\d]/gi, (mark) => `_${mark.charCodeAt(0).toString(16)}_`)}-${line ?? 1}`;

export function PlaceLink({ place: { file, line } }: { place: Place }): ReactElement | null {
  const { listed, openPlace } = useContext(DestinationsContext);
  if (file === null) return null;
  const text = line === null ? file : `${file}:${line}`;
  if (openPlace) {
    return (
      <button type="button" className="link place" onClick={() => openPlace({ file, line })}>
        {text}
      </button>
    );
  }
  if (listed?.has(file)) {
    return (
      <a className="place" href={`#${anchorOf(file, line)}`}>
        {text}
      </a>
    );
  }
  return <span className="place">{text}</span>;
}

export function PageLink({ page }: { page: number }): ReactElement {
  const { openPage } = useContext(DestinationsContext);
  const text = useWords(gradeWords)('page', { page });
  if (!openPage) return <span className="place">{text}</span>;
  return (
    <button type="button" className="link place" onClick={() => openPage(page)}>
      {text}
    </button>
  );
}
