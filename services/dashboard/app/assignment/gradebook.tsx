import { Download, Upload, Users } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Link } from 'react-router';
import { isUnconfirmedEstimate, type Standing, type StandingState } from '../../../../core/grade/standing-schema.ts';
import { assignmentWords, standingWords } from '../../../../core/messages/pages/assignment.ts';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { rosterWords } from '../../../../core/messages/pages/roster.ts';
import type { GradebookRow } from '../../../grades/gradebook/contract.ts';
import { useWords } from '../../language.ts';
import { short } from '../../numbers.ts';
import { useGet } from '../client/api.ts';
import { useAssignment, useCourse } from '../client/scope.ts';
import { Twins } from '../course/twins.tsx';
import { submissionPath } from '../submission/address.ts';
import { Successors } from '../submission/successors.tsx';
import { DialogButton } from '../ui/dialog.tsx';
import { nameOf, Person } from '../ui/person.tsx';
import { Lateness, pointsOrDash, StandingBadge } from '../ui/standing.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { type Column, Table } from '../ui/table.tsx';
import { Exports } from './exports.tsx';
import { OtherMarksImport } from './other-marks.tsx';

function StandingCell({ standing, profiling }: { standing: Standing; profiling: Standing }): ReactElement {
  const { state, counted } = standing;
  const { base } = useAssignment();
  return (
    <>
      <span className="standing-cell">
        {counted ? (
          <Link to={`${base}/submissions/${submissionPath(counted.submission, profiling)}`}>
            {isUnconfirmedEstimate(counted) && '≈\u202f'}
            {short(counted.points)}
          </Link>
        ) : (
          <span>–</span>
        )}
        <StandingBadge state={state} review={standing.review} />
      </span>
      {counted && <Lateness late={counted} />}
    </>
  );
}

export function GradebookTab(): ReactElement {
  const t = useWords(assignmentWords);
  const commonText = useWords(commonWords);
  const rosterText = useWords(rosterWords);
  const stateName = useWords(standingWords);
  const { slug, base, parts, hasOtherMark, totalName, whole } = useAssignment();
  const { id: course, isInstructor } = useCourse();
  const [state, setState] = useState('');
  const query = useGet(
    '/assignments/:slug/gradebook',
    { slug },
    ({ rows }) => rows.some((row) => parts.some((part) => row[part].pending)) && 5,
  );
  const tools = (
    <>
      <select aria-label={commonText('state')} value={state} onChange={(event) => setState(event.target.value)}>
        <option value="">{t('allStates')}</option>
        {(Object.keys(standingWords) as StandingState[]).map((each) => (
          <option key={each} value={each}>
            {stateName(each)}
          </option>
        ))}
      </select>
      <span className="grow" />
      {isInstructor && hasOtherMark && (
        <DialogButton label={t('importMarks', { whole })} icon={Upload}>
          <OtherMarksImport />
        </DialogButton>
      )}
      <DialogButton label={t('export')} worksWhileArchived icon={Download} kind="primary">
        <Exports />
      </DialogButton>
    </>
  );
  const otherColumn: Column<GradebookRow> = {
    title: t('other', { whole }),
    numeric: true,
    sortBy: ({ other }) => other,
    cell: ({ other }) => pointsOrDash(other),
  };
  const columnsFor = (rows: GradebookRow[]): Column<GradebookRow>[] => [
    {
      title: commonText('student'),
      sortBy: ({ student }) => nameOf(student),
      cell: ({ student }) => <Person person={student} to={`${base}/students/${student.id}`} />,
    },
    ...(['section', 'team'] as const)
      .filter((field) => rows.some((row) => row[field] !== null))
      .map(
        (field): Column<GradebookRow> => ({
          title: field === 'team' ? commonText(field) : rosterText(field),
          sortBy: (row) => row[field],
          cell: (row) => row[field],
        }),
      ),
    ...parts.map(
      (part): Column<GradebookRow> => ({
        title: commonText(part),
        sortBy: (row) => row[part].counted?.points ?? null,
        cell: (row) => <StandingCell standing={row[part]} profiling={row.profiling} />,
      }),
    ),
    ...(hasOtherMark ? [otherColumn] : []),
    {
      title: totalName,
      numeric: true,
      sortBy: ({ total }) => total?.points ?? null,
      cell: ({ total }) =>
        total ? (
          <>
            <b>{short(total.points)}</b> <span className="faint">/ {short(total.outOf)}</span>
          </>
        ) : (
          '–'
        ),
    },
  ];
  return (
    <>
      <Twins course={course} />
      <Successors />
      <div className="card flush">
        <Loaded query={query}>
          {({ rows }) =>
            rows.length === 0 ? (
              <Empty icon={Users} title={rosterText('empty')} help={t('noSubmissionsHelp')} />
            ) : (
              <Table
                label={t('gradebook')}
                rows={rows.filter((row) => state === '' || parts.some((part) => row[part].state === state))}
                keyOf={({ student }) => student.id}
                searchIn={({ student, section, team }) => [student.name, student.login, section, team].join(' ')}
                tools={tools}
                columns={columnsFor(rows)}
              />
            )
          }
        </Loaded>
      </div>
    </>
  );
}
