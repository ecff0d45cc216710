import { type ReactElement, useState } from 'react';
import type { CriterionId, Grade } from '../../../../core/grade/grade.ts';
import { gradeWords } from '../../../../core/messages/pages/grade.ts';
import { reviewWords } from '../../../../core/messages/pages/review.ts';
import type { Rubric } from '../../../../core/rubric/rubric-schema.ts';
import type { SubmissionView } from '../../../submissions/contract.ts';
import { DestinationsContext } from '../../grade/links.tsx';
import { Scroller } from '../../grade/marks.tsx';
import { useWords } from '../../language.ts';
import type { Address } from '../submission/address.ts';
import { ReportPane, shownReport } from '../submission/report-pane.tsx';
import { SourceText, useSourceFiles } from '../submission/source.tsx';
import { Loaded } from '../ui/states.tsx';
import { evidenceLocationsOf } from './evidence-locations.ts';
import { RubricPane } from './rubric-pane.tsx';
import { useKeys } from './use-keys.ts';

interface Props {
  address: Address;
  view: SubmissionView;
  grade: Grade;
  rubric: Rubric;
  /** The criterion to open first, where a student has asked about one. */
  disputed: string | null | undefined;
}

/** The rubric, the source and the PDF side by side. Picking a criterion turns the other two to its evidence. */
export function Panes({ address, view, grade, rubric, disputed }: Props): ReactElement {
  const t = useWords(reviewWords);
  const gradeText = useWords(gradeWords);
  const criteria = grade.rubrics.flatMap((part) => part.criteria);
  const [picked, setPicked] = useState(
    () =>
      (criteria.find(({ id }) => id === disputed) ?? criteria.find(({ needsReview }) => needsReview) ?? criteria[0])
        ?.id,
  );
  const evidenceAt = (id: CriterionId | undefined, step: number) => {
    const criterion = criteria.find((each) => each.id === id);
    const { places, pages } = criterion ? evidenceLocationsOf(grade, criterion) : { places: [], pages: [] };
    return { step, place: places[step % places.length], page: pages[step % pages.length] };
  };
  const [shown, setShown] = useState(() => evidenceAt(picked, 0));
  const { step, place, page = 1 } = shown;
  const show = (next: Partial<typeof shown>) =>
    setShown({ step: next.step ?? step, place: next.place ?? place, page: next.page ?? page });
  const pick = (id: CriterionId | undefined) => {
    if (!id) return;
    setPicked(id);
    show(evidenceAt(id, 0));
  };
  const move = (by: number) => pick(criteria[criteria.findIndex(({ id }) => id === picked) + by]?.id);
  const turn = (to: number) => show({ page: Math.max(1, Math.min(to, shownReport(view)?.pages ?? 1)) });
  useKeys({
    j: () => move(1),
    k: () => move(-1),
    e: () => show(evidenceAt(picked, step + 1)),
    ',': () => turn(page - 1),
    '.': () => turn(page + 1),
  });

  const { query, files, file } = useSourceFiles(address, grade, place);
  return (
    <DestinationsContext value={{ openPlace: (to) => show({ place: to }), openPage: turn }}>
      <div className="panes">
        <RubricPane submission={address} grade={grade} rubric={rubric} picked={picked} onPick={pick} />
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
          </div>
          <Scroller label={gradeText('source')}>
            <Loaded query={query}>{() => <SourceText grade={grade} file={file} place={place} />}</Loaded>
          </Scroller>
        </section>
        <ReportPane address={address} view={view} page={page} onTurn={turn} />
      </div>
    </DestinationsContext>
  );
}
