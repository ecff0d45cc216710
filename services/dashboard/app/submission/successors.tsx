import { type ReactElement, type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { successorWords } from '../../../../core/messages/pages/successors.ts';
import type { Successor } from '../../../grades/successors/contract.ts';
import { useWords } from '../../language.ts';
import { send, useGet } from '../client/api.ts';
import { useAssignment, useCourse } from '../client/scope.ts';
import { ActionButton } from '../ui/actions.tsx';
import { DialogButton } from '../ui/dialog.tsx';
import { Form } from '../ui/form.tsx';
import { Panel } from '../ui/page.tsx';
import { namesOf } from '../ui/person.tsx';
import { PointsChange } from '../ui/standing.tsx';
import { Table } from '../ui/table.tsx';
import { attemptPath } from './address.ts';

const pollSeconds = 5;

function release(slug: string, seen: Successor[]): Promise<unknown> {
  const successors = seen.map(({ gradeId, rubric }) => ({ gradeId, rubric }));
  return send('POST', '/assignments/:slug/successors/release', { slug }, { successors });
}

function ReleaseAll({ successors }: { successors: Successor[] }): ReactElement {
  const t = useWords(successorWords);
  const { slug } = useAssignment();
  // Grades that arrive while the dialog is open have not been seen, so they are left out.
  const [seen] = useState(successors);
  const lower = seen.filter(({ before, after }) => after < before).length;
  const doubtful = seen.filter(({ provisional, needsReview }) => provisional || needsReview).length;
  return (
    <Form submit={t('releaseAll')} send={() => release(slug, seen)}>
      <p>{t('releaseAllWarning', { count: seen.length, lower, doubtful })}</p>
    </Form>
  );
}

/** The new grades that wait to replace released ones, each with its difference. Nothing where there are none. */
export function Successors({ submission }: { submission?: string }): ReactNode {
  const t = useWords({ ...commonWords, ...successorWords });
  const { slug, base } = useAssignment();
  const { isInstructor } = useCourse();
  const all = useGet('/assignments/:slug/successors', { slug }, () => pollSeconds).data ?? [];
  const successors = all.filter((each) => submission === undefined || each.submission === submission);
  if (successors.length === 0) return null;
  const releaseAll = (
    <DialogButton label={t('releaseAll')} kind="primary">
      <ReleaseAll successors={successors} />
    </DialogButton>
  );
  return (
    <Panel title={t('title', { count: successors.length })} help={t('help')} actions={isInstructor && releaseAll} flush>
      <Table
        label={t('change')}
        rows={successors}
        keyOf={({ gradeId, rubric }) => `${gradeId} ${rubric}`}
        pageSize={10}
        stacks
        columns={[
          {
            title: t('student'),
            sortBy: ({ students }) => namesOf(students),
            cell: (each) => (
              <>
                <Link to={`${base}/submissions/${attemptPath(each)}`}>{namesOf(each.students)}</Link>
                <small>
                  {t(each.rubric)}
                  {each.provisional && ` · ${t('provisional')}`}
                  {each.needsReview && ` · ${t('needsReview')}`}
                </small>
              </>
            ),
          },
          {
            title: t('change'),
            numeric: true,
            sortBy: ({ before, after }) => after - before,
            cell: ({ before, after }) => <PointsChange before={before} after={after} />,
          },
          {
            title: t('actions'),
            untitled: true,
            numeric: true,
            cell: (each) =>
              isInstructor && <ActionButton kind="quiet" label={t('release')} run={() => release(slug, [each])} />,
          },
        ]}
      />
    </Panel>
  );
}
