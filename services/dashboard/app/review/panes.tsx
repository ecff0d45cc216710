import { MessageSquarePlus } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { CriterionId, Grade } from '../../../../core/grade/grade.ts';
import { gradeWords } from '../../../../core/messages/pages/grade.ts';
import { commentWords, reviewWords } from '../../../../core/messages/pages/review.ts';
import type { Rubric } from '../../../../core/rubric/rubric-schema.ts';
import type { SubmissionView } from '../../../submissions/contract.ts';
import { DestinationsContext } from '../../grade/links.tsx';
import { Scroller } from '../../grade/marks.tsx';
import { useWords } from '../../language.ts';
import { useIsArchived } from '../client/scope.ts';
import type { Address } from '../submission/address.ts';
import { NewComment } from '../submission/comments.tsx';
import { ReportPane, shownReport } from '../submission/report-pane.tsx';
import { SourceText, useSourceFiles } from '../submission/source.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Loaded } from '../ui/states.tsx';
import { evidenceLocationsOf, type TaskPlace } from './evidence-locations.ts';
import { type Concern, firstCriterion, handedInTasks, type Target } from './focus.ts';
import { RubricPane } from './rubric-pane.tsx';
import { useKeys } from './use-keys.ts';

interface Props {
  address: Address;
  view: SubmissionView;
  grade: Grade;
  rubric: Rubric;
  concern: Concern | undefined;
}

/** The rubric, the source and the PDF side by side. Picking a criterion turns the other two to its evidence. */
export function Panes({ address, view, grade, rubric, concern }: Props): ReactElement {
  const t = useWords(reviewWords);
  const gradeText = useWords(gradeWords);
  const commentText = useWords(commentWords);
  const criteria = grade.rubrics.flatMap((part) => part.criteria);
  const [picked, setPicked] = useState(() => firstCriterion(grade, concern)?.id);
  const evidenceOf = (id: CriterionId | undefined) => {
    const criterion = criteria.find((each) => each.id === id);
    if (!criterion) return { places: [], pages: [], tasks: [] };
    return { ...evidenceLocationsOf(grade, criterion, rubric), tasks: handedInTasks(criterion) };
  };
  const evidenceAt = (id: CriterionId | undefined, step: number) => {
    const { places, pages } = evidenceOf(id);
    return { step, place: places[step % places.length], page: pages[step % pages.length] };
  };
  /** The task in focus follows the line that is shown, among the criterion's tasks that were handed in. */
  const taskAt = (id: CriterionId | undefined, at: TaskPlace | undefined) =>
    evidenceOf(id).tasks.find((task) => task === at?.task);
  const firstTarget = (id: CriterionId | undefined) => taskAt(id, evidenceAt(id, 0).place) ?? evidenceOf(id).tasks[0];
  const [target, setTarget] = useState<Target | undefined>(() => firstTarget(picked));
  const [shown, setShown] = useState(() => evidenceAt(picked, 0));
  const { step, place, page = 1 } = shown;
  const show = (next: Partial<typeof shown>) =>
    setShown({ step: next.step ?? step, place: next.place ?? place, page: next.page ?? page });
  const follow = (next: Partial<typeof shown>) => {
    show(next);
    setTarget(taskAt(picked, next.place) ?? target);
  };
  const pick = (id: CriterionId | undefined) => {
    if (!id) return;
    setPicked(id);
    show(evidenceAt(id, 0));
    setTarget(firstTarget(id));
  };
  const aimAt = (next: Target | undefined) => {
    setTarget(next);
    show({ place: evidenceOf(picked).places.find(({ task }) => task === next) });
  };
  const nextTask = () => {
    const { tasks } = evidenceOf(picked);
    const after = target && target !== 'every' ? tasks.indexOf(target) + 1 : 0;
    aimAt(tasks[after % tasks.length]);
  };
  const openPlace = ({ file, line }: TaskPlace) =>
    follow({
      place: evidenceOf(picked).places.find((each) => each.file === file && each.line === line) ?? { file, line },
    });
  const { query, files, file } = useSourceFiles(address, grade, place);
  const [commentLine, setCommentLine] = useState<number | null>(null);
  const isArchived = useIsArchived();
  const commentHere = () => setCommentLine((place?.file === file?.path && place?.line) || 1);
  // The keyboard reaches the same dialog through the toolbar, so hundreds of line numbers need not be tab stops.
  const gutter = (line: number) => (
    <button
      type="button"
      className="gutter"
      tabIndex={-1}
      disabled={isArchived}
      aria-label={commentText('commentOnThisLine', { line })}
      onClick={() => setCommentLine(line)}
    />
  );
  const move = (by: number) => pick(criteria[criteria.findIndex(({ id }) => id === picked) + by]?.id);
  const turn = (to: number) => show({ page: Math.max(1, Math.min(to, shownReport(view)?.pages ?? 1)) });
  useKeys({
    j: () => move(1),
    k: () => move(-1),
    e: () => follow(evidenceAt(picked, step + 1)),
    t: nextTask,
    c: isArchived ? undefined : commentHere,
    ',': () => turn(page - 1),
    '.': () => turn(page + 1),
  });

  return (
    <DestinationsContext value={{ openPlace, openPage: turn }}>
      <div className={view.assignment.hasReport ? 'panes' : 'panes without-report'}>
        <RubricPane
          submission={address}
          grade={grade}
          rubric={rubric}
          picked={picked}
          onPick={pick}
          hasReport={view.gradedReport !== null}
          target={target}
          onTarget={aimAt}
        />
        <section className="pane">
          <div className="row spread toolbar">
            <h2>{gradeText('source')}</h2>
            <select
              aria-label={t('file')}
              value={file?.path}
              onChange={(event) => show({ place: { file: event.target.value, line: null } })}
            >
              {files.map(({ path }) => (
                <option key={path} value={path}>
                  {path}
                </option>
              ))}
            </select>
            <button
              type="button"
              className="button quiet"
              title={commentText('commentOnLine')}
              aria-label={commentText('commentOnLine')}
              disabled={isArchived || !file?.text}
              onClick={commentHere}
            >
              <MessageSquarePlus aria-hidden />
            </button>
          </div>
          <Scroller label={gradeText('source')}>
            <Loaded query={query}>
              {() => <SourceText address={address} grade={grade} file={file} place={place} gutter={gutter} />}
            </Loaded>
          </Scroller>
        </section>
        {view.assignment.hasReport && <ReportPane address={address} view={view} page={page} onTurn={turn} />}
      </div>
      {file && commentLine !== null && (
        <Dialog title={commentText('commentOnLine')} onClose={() => setCommentLine(null)}>
          <NewComment id={address.id} place={{ file: file.path, line: commentLine }} />
        </Dialog>
      )}
    </DestinationsContext>
  );
}
