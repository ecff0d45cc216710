import { FileCode } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { Place } from '../../../../core/evidence/evidence.ts';
import type { Grade } from '../../../../core/grade/grade.ts';
import { gradeWords } from '../../../../core/messages/pages/grade.ts';
import { submissionWords } from '../../../../core/messages/pages/submission.ts';
import type { Source } from '../../../submissions/contract.ts';
import { AnnotatedSource, remarksIn, TrafficKey } from '../../grade/annotated-source.tsx';
import { Badge } from '../../grade/marks.tsx';
import { useWords } from '../../language.ts';
import { useGet } from '../client/api.ts';
import { Empty, Loaded } from '../ui/states.tsx';
import { useRevealed } from '../ui/use-revealed.ts';
import type { Address } from './address.ts';
import { CommentCards, useComments } from './comments.tsx';

type Files = Source['files'];

/** Loads a submission's files, with those that the grade points at first. */
export function useSourceFiles(
  { id, statusKey }: Address,
  grade: Grade,
  place: Place | undefined,
): { query: ReturnType<typeof useGet<'/submissions/:id/source'>>; files: Files; file: Files[number] | undefined } {
  const query = useGet('/submissions/:id/source', { id, statusKey });
  function rank({ path, text }: Files[number]): number {
    if (text === null) return 3;
    if (remarksIn(grade, path).length > 0) return 0;
    return grade.tasks.some((task) => task.file === path) ? 1 : 2;
  }
  const files = query.data?.files.toSorted((a, b) => rank(a) - rank(b)) ?? [];
  return { query, files, file: files.find(({ path }) => path === place?.file) ?? files[0] };
}

export function SourceText({
  address,
  grade,
  file,
  place,
  gutter,
}: {
  address: Address;
  gutter?(line: number): ReactNode;
  grade: Grade;
  file: Files[number] | undefined;
  place: Place | undefined;
}): ReactElement {
  const t = useWords(submissionWords);
  const gradeText = useWords(gradeWords);
  const line = place?.file === file?.path ? place?.line : null;
  const comments = useComments(address);
  const commentsAt = (at: number) => (
    <CommentCards
      id={address.id}
      comments={comments.filter(({ place }) => 'file' in place && place.file === file?.path && place.line === at)}
    />
  );
  const box = useRevealed(`${file?.path}:${line}`);
  return (
    <div ref={box}>
      {typeof file?.text === 'string' ? (
        <AnnotatedSource
          grade={grade}
          file={{ path: file.path, text: file.text }}
          current={line}
          commentsAt={commentsAt}
          gutter={gutter}
        />
      ) : (
        <Empty icon={FileCode} title={file ? t('notText') : gradeText('noSource')} />
      )}
    </div>
  );
}

export function SourceBrowser({
  address,
  grade,
  place,
  onOpen,
}: {
  address: Address;
  grade: Grade;
  place: Place | undefined;
  onOpen(place: Place): void;
}): ReactElement {
  const t = useWords(submissionWords);
  const { query, files, file } = useSourceFiles(address, grade, place);
  return (
    <Loaded query={query}>
      {() => (
        <div className="source-view">
          <nav className="files" aria-label={t('files')}>
            {files.map(({ path }) => {
              const count = remarksIn(grade, path).length;
              return (
                <button
                  key={path}
                  type="button"
                  className="menu-item"
                  aria-current={path === file?.path || undefined}
                  onClick={() => onOpen({ file: path, line: null })}
                >
                  <code>{path}</code> {count > 0 && <Badge tone="warn">{count}</Badge>}
                </button>
              );
            })}
          </nav>
          <div className="stack tight">
            <div className="card flush">
              <SourceText address={address} grade={grade} file={file} place={place} />
            </div>
            <TrafficKey grade={grade} />
          </div>
        </div>
      )}
    </Loaded>
  );
}
