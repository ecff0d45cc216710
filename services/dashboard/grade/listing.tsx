import { type ReactElement, type ReactNode, useMemo } from 'react';
import { highlight } from './highlight.ts';

export interface SourceFile {
  path: string;
  text: string;
}

interface Props {
  file: SourceFile;
  idOf?(line: number): string;
  classOf?(line: number): string | undefined;
  under?(line: number): ReactNode;
  /** A control to lay over the line's number. */
  gutter?: ((line: number) => ReactNode) | undefined;
}

/** A highlighted file with numbered lines, and room under each for what is said about it. */
export function Listing({ file: { path, text }, idOf, classOf, under, gutter }: Props): ReactElement {
  const lines = useMemo(
    () => highlight(path, text).map((tokens, index) => ({ tokens, line: index + 1 })),
    [path, text],
  );
  return (
    <div className="listing">
      {lines.map(({ tokens, line }) => (
        <div key={line} id={idOf?.(line)} className={classOf?.(line)} data-line={line}>
          {gutter?.(line)}
          <code>
            {tokens.map(({ column, text, kind }) =>
              kind ? (
                <span key={column} className={kind}>
                  {text}
                </span>
              ) : (
                text
              ),
            )}
          </code>
          {under?.(line)}
        </div>
      ))}
    </div>
  );
}
