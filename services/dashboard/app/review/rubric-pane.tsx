import { Eye } from 'lucide-react';
import { Fragment, type ReactElement, useEffect, useRef } from 'react';
import type { CriterionId, Grade } from '../../../../core/grade/grade.ts';
import { totalTitle } from '../../../../core/messages/grade/labels.ts';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { gradeWords } from '../../../../core/messages/pages/grade.ts';
import { reviewWords } from '../../../../core/messages/pages/review.ts';
import type { Rubric } from '../../../../core/rubric/rubric-schema.ts';
import { ClaimList } from '../../grade/claims.tsx';
import { CriterionEvidence } from '../../grade/criterion-evidence.tsx';
import { RemarkPlaces } from '../../grade/findings.tsx';
import { Badge, LevelMark, Notice, Prose, Scroller } from '../../grade/marks.tsx';
import { groupRemarks, type RemarkGroup } from '../../grade/remarks.ts';
import { useWords } from '../../language.ts';
import { short } from '../../numbers.ts';
import { useGet } from '../client/api.ts';
import type { Address } from '../submission/address.ts';
import { DismissButton, DismissedFindings } from './dismissals.tsx';
import type { Target } from './focus.ts';
import { awaitsMark } from './focus.ts';
import { OverrideForm, OverrideInForce } from './override-form.tsx';

interface Props {
  submission: Address;
  grade: Grade;
  rubric: Rubric;
  picked: CriterionId | undefined;
  onPick(criterion: CriterionId): void;
  /** False where no report was handed in, so that the profiling levels cannot be set. */
  hasReport: boolean;
  target: Target | undefined;
  onTarget(target: Target): void;
}

/** Every criterion on a line, and the picked one opened up with its evidence and the means to set its level. */
export function RubricPane({
  submission,
  grade,
  rubric,
  picked,
  onPick,
  hasReport,
  target,
  onTarget,
}: Props): ReactElement {
  const t = useWords(reviewWords);
  const gradeText = useWords(gradeWords);
  const commonText = useWords(commonWords);
  const current = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (!picked) return;
    current.current?.focus({ preventScroll: true });
    current.current?.scrollIntoView({ block: 'start' });
  }, [picked]);
  const claims = grade.report?.claims.filter(({ criterion }) => criterion === picked) ?? [];
  const { overrides = [], dismissals = [] } = useGet('/submissions/:id/decisions', submission).data ?? {};
  const dismissButton = (group: RemarkGroup) => <DismissButton submission={submission} grade={grade} group={group} />;
  const others = groupRemarks(grade.findings.filter(({ costs }) => costs.length === 0));
  return (
    <section className="pane">
      <div className="row spread toolbar">
        <h2>{commonText('rubric')}</h2>
        <b>
          {totalTitle(grade)} {short(grade.total.points)} / {short(grade.total.outOf)}
        </b>
      </div>
      <Scroller label={commonText('rubric')}>
        {grade.rubrics.map((part) => (
          <Fragment key={part.id}>
            <h3 className="pick-title row spread">
              <span>{part.title}</span> {short(part.points)} / {short(part.outOf)}
            </h3>
            {part.criteria.map((criterion) => (
              <Fragment key={criterion.id}>
                <button
                  type="button"
                  className="pick"
                  ref={criterion.id === picked ? current : undefined}
                  aria-expanded={criterion.id === picked}
                  onClick={() => onPick(criterion.id)}
                >
                  <b className="grow">{criterion.title}</b>
                  {criterion.needsReview && (
                    <Badge tone="warn">
                      {awaitsMark(criterion) ? t('toMark') : <Eye role="img" aria-label={gradeText('needsReview')} />}
                    </Badge>
                  )}
                  <LevelMark level={criterion.level} />
                </button>
                {criterion.id === picked && (
                  <div className="picked stack tight">
                    <CriterionEvidence grade={grade} criterion={criterion} actionsFor={dismissButton} />
                    {overrides
                      .filter((override) => override.criterion === picked)
                      .map((override) => (
                        <OverrideInForce
                          key={override.task ?? 'whole'}
                          submission={submission}
                          grade={grade}
                          override={override}
                        />
                      ))}
                    {part.id === 'profiling' && !hasReport ? (
                      <Notice>{t('needsReport')}</Notice>
                    ) : (
                      <OverrideForm
                        submission={submission}
                        grade={grade}
                        rubric={rubric}
                        part={part.id}
                        criterion={criterion}
                        target={target}
                        onTarget={onTarget}
                      />
                    )}
                    <ClaimList grade={grade} claims={claims} folded />
                  </div>
                )}
              </Fragment>
            ))}
          </Fragment>
        ))}
        <DismissedFindings submission={submission} dismissals={dismissals} />
        {others.length > 0 && (
          <details className="other-findings">
            <summary>{t('otherFindings')}</summary>
            <ul className="evidence">
              {others.map((group) => (
                <li key={group.key}>
                  <RemarkPlaces grade={grade} group={group} /> <Prose text={group.first.message} />{' '}
                  {dismissButton(group)}
                </li>
              ))}
            </ul>
          </details>
        )}
      </Scroller>
    </section>
  );
}
