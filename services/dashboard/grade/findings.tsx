import type { ReactElement } from 'react';
import type { Grade } from '../../../core/grade/grade.ts';
import { labels } from '../../../core/messages/grade/labels.ts';
import { gradeWords } from '../../../core/messages/pages/grade.ts';
import { useWords } from '../language.ts';
import { PlaceLink } from './links.tsx';
import { Badge, Notice, Prose, type Tone } from './marks.tsx';
import { type AnyRemark, criterionTitle, groupRemarks, type RemarkGroup, taskTitle, uniqueBy } from './remarks.ts';

export function toneOf({ costs }: AnyRemark): Tone {
  if (costs === undefined) return 'warn';
  return costs.length > 0 ? 'bad' : 'info';
}

/** The tasks and the lines that a group of remarks is about. */
export function RemarkPlaces({ grade, group }: { grade: Grade; group: RemarkGroup }): ReactElement {
  const tasks = [...new Set(group.all.flatMap(({ task }) => taskTitle(grade, task) ?? []))];
  return (
    <span className="whereabouts">
      {tasks.length > 0 && <b>{tasks.join(', ')}</b>}
      {uniqueBy(group.all, ({ file, line }) => `${file}:${line}`).map((place) => (
        <PlaceLink key={`${place.file}:${place.line}`} place={place} />
      ))}
    </span>
  );
}

/** The file is in the link itself, so that it also works in a saved page. */
function FailingCaseLink({ remark: { failingCase } }: { remark: AnyRemark }): ReactElement | null {
  const t = useWords(gradeWords);
  if (!failingCase) return null;
  const { name, source } = failingCase;
  return (
    <p>
      <a download={name} href={`data:text/plain;charset=utf-8,${encodeURIComponent(source)}`}>
        {t('failingCase', { name })}
      </a>
    </p>
  );
}

function RemarkList({
  grade,
  title,
  remarks,
}: {
  grade: Grade;
  title: string;
  remarks: AnyRemark[];
}): ReactElement | null {
  const t = useWords(gradeWords);
  if (remarks.length === 0) return null;
  return (
    <section className="stack tight">
      <h3>{title}</h3>
      {groupRemarks(remarks).map((group) => (
        <article key={group.key} className={`remark ${toneOf(group.first)}`}>
          <div className="row spread">
            <RemarkPlaces grade={grade} group={group} />
            <code className="faint">{group.first.code}</code>
          </div>
          <p>
            <Prose text={group.first.message} />
          </p>
          <p className="hint">
            <Prose text={group.first.hint} />
          </p>
          <FailingCaseLink remark={group.first} />
          <div className="row">
            {uniqueBy(
              group.all.flatMap(({ costs = [] }) => costs),
              ({ criterion }) => criterion,
            ).map(({ criterion, cap }) => (
              <Badge key={criterion} tone="bad">
                {t('cap', { criterion: criterionTitle(grade, criterion), cap })}
              </Badge>
            ))}
          </div>
        </article>
      ))}
    </section>
  );
}

export function Findings({ grade }: { grade: Grade }): ReactElement {
  const t = useWords(gradeWords);
  const label = useWords(labels);
  const { findings, notes } = grade;
  if (findings.length + notes.length === 0) return <Notice tone="good">{t('noFindings')}</Notice>;
  return (
    <div className="stack">
      <RemarkList grade={grade} title={label('costly')} remarks={findings.filter(({ costs }) => costs.length > 0)} />
      <RemarkList
        grade={grade}
        title={label('costless')}
        remarks={findings.filter(({ costs }) => costs.length === 0)}
      />
      <RemarkList grade={grade} title={label('notes')} remarks={notes} />
    </div>
  );
}
