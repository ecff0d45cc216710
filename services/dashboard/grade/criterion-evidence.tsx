import type { ReactElement, ReactNode } from 'react';
import { type CriterionGrade, type Grade, type TaskLevel, topLevel } from '../../../core/grade/grade.ts';
import type { RequirementGrade } from '../../../core/grade/report-grade.ts';
import { gradeWords } from '../../../core/messages/pages/grade.ts';
import { useWords } from '../language.ts';
import { RemarkPlaces } from './findings.tsx';
import { PageLink } from './links.tsx';
import { Badge, LevelMark, Prose } from './marks.tsx';
import { MeasuredFigures } from './measured-figures.tsx';
import { groupRemarks, type RemarkGroup, taskTitle, uniqueBy } from './remarks.ts';

interface Props {
  grade: Grade;
  criterion: CriterionGrade;
}

const outcomeKeyOf = ({ level, descriptor, override }: TaskLevel) => JSON.stringify([level, descriptor, override]);
const findingsOn = ({ grade, criterion }: Props) =>
  grade.findings.filter(({ costs }) => costs.some((cost) => cost.criterion === criterion.id));
const requirementsOf = ({ grade, criterion }: Props) =>
  grade.report?.requirements.filter((each) => each.criterion === criterion.id) ?? [];

function Requirement({
  requirement: { met, text, quote, page, level },
}: {
  requirement: RequirementGrade;
}): ReactElement {
  const t = useWords(gradeWords);
  return (
    <li>
      <Badge tone={met ? 'good' : 'plain'}>
        {level} · {t(met ? 'met' : 'unmet')}
      </Badge>{' '}
      <Prose text={text} /> {page !== null && <PageLink page={page} />}
      {quote && <blockquote>{quote}</blockquote>}
    </li>
  );
}

/** What a criterion's level rests on: each task's level, the findings that hold it down, and the report's passages. */
export function CriterionEvidence({
  grade,
  criterion,
  actionsFor,
}: Props & { actionsFor?(group: RemarkGroup): ReactNode }): ReactElement {
  const t = useWords(gradeWords);
  const notes = grade.notes.filter(({ affects }) => affects.some((each) => each.criterion === criterion.id));
  const groups = groupRemarks([...findingsOn({ grade, criterion }), ...notes]);
  const requirements = requirementsOf({ grade, criterion });
  const tasksDiffer = criterion.tasks.some(
    ({ level, descriptor, override }) =>
      level !== criterion.level || descriptor !== criterion.descriptor || override !== criterion.override,
  );
  const spotless =
    criterion.points === criterion.outOf &&
    criterion.level === topLevel &&
    !criterion.override &&
    !tasksDiffer &&
    groups.length + requirements.length === 0;
  return (
    <>
      {/* When the tasks' levels differ, no single descriptor is true of them all. */}
      {!tasksDiffer && (
        <p>
          <Prose text={`${criterion.descriptor}.`} /> {spotless && <span className="faint">{t('nothingAgainst')}</span>}
        </p>
      )}
      {criterion.override && (
        <p className="override">
          <b>{t('overridden')}</b> {criterion.override}
        </p>
      )}
      {tasksDiffer && (
        <ul className="task-levels">
          {uniqueBy(criterion.tasks, outcomeKeyOf)
            .toSorted((a, b) => (a.level ?? 0) - (b.level ?? 0))
            .map((outcome) => (
              <li key={outcome.task}>
                <LevelMark level={outcome.level} />
                <span>
                  {criterion.tasks
                    .filter((each) => outcomeKeyOf(each) === outcomeKeyOf(outcome))
                    .map(({ task }) => taskTitle(grade, task))
                    .join(', ')}
                  {!!outcome.level && (
                    <small>
                      <Prose text={outcome.descriptor} />
                    </small>
                  )}
                  {outcome.override && outcome.override !== criterion.override && (
                    <span className="override">
                      <b>{t('overridden')}</b> {outcome.override}
                    </span>
                  )}
                </span>
              </li>
            ))}
        </ul>
      )}
      <MeasuredFigures grade={grade} judges={criterion.judges ?? criterion.id} />
      {groups.length + requirements.length > 0 && (
        <ul className="evidence" aria-label={t('evidence')}>
          {groups.map((group) => (
            <li key={group.key}>
              <RemarkPlaces grade={grade} group={group} /> <Prose text={group.first.message} /> {actionsFor?.(group)}
            </li>
          ))}
          {requirements.map((requirement) => (
            <Requirement key={requirement.text} requirement={requirement} />
          ))}
        </ul>
      )}
    </>
  );
}

export function NextLevel({ grade, criterion }: Props): ReactElement | null {
  const t = useWords(gradeWords);
  const { level, next, tasks } = criterion;
  if (level === null || next === null || criterion.override !== null) return null;
  const missing = tasks.filter((each) => each.level === 0).map(({ task }) => taskTitle(grade, task));
  const blocking = findingsOn({ grade, criterion }).filter(({ costs }) =>
    costs.some((cost) => cost.criterion === criterion.id && cost.cap <= level),
  );
  const isEstimate = grade.rubrics.some(
    ({ basis, criteria }) => basis === 'measurements' && criteria.includes(criterion),
  );
  const steps = [
    ...(missing.length > 0 ? [t('handIn', { tasks: missing.join(', ') })] : []),
    ...uniqueBy(blocking, ({ code, variant }) => `${code}/${variant}`).map(({ hint }) => hint),
    ...requirementsOf({ grade, criterion })
      .filter((each) => !each.met && each.level <= level + 1)
      .map(({ text }) => text),
    ...(isEstimate && blocking.length + missing.length === 0 ? [t('takesReport')] : []),
  ];
  // `next` is hidden at level 1, where it describes level 3, and with missing tasks, where it repeats the first step.
  const showsNext = level > 1 && missing.length === 0;
  if (level === 1 && steps.length === 0) return null;
  return (
    <div className="next">
      <p>
        <b>{t('nextLevel', { level: level + 1 })}:</b> {showsNext && <Prose text={`${next}.`} />}
      </p>
      {steps.length > 0 && (
        <ul>
          {[...new Set(steps)].map((step) => (
            <li key={step}>
              <Prose text={step} />
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
