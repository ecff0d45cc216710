import { GraduationCap, Plus, Sparkles } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link, useNavigate } from 'react-router';
import { accountWords } from '../../../../core/messages/pages/account.ts';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { courseWords, roleWords } from '../../../../core/messages/pages/course.ts';
import { lifecycleWords } from '../../../../core/messages/pages/lifecycle.ts';
import type { CourseView } from '../../../courses/contract.ts';
import { Badge, Notice } from '../../grade/marks.tsx';
import { useWords } from '../../language.ts';
import { queryClient, send } from '../client/api.ts';
import { useScope } from '../client/scope.ts';
import { DeletedCourses } from '../lifecycle/bin.tsx';
import { StateBadge } from '../lifecycle/state-marks.tsx';
import { ActionButton } from '../ui/actions.tsx';
import { DialogButton } from '../ui/dialog.tsx';
import { Checkbox } from '../ui/fields.tsx';
import { Form } from '../ui/form.tsx';
import { Page } from '../ui/page.tsx';
import { Empty } from '../ui/states.tsx';
import { CourseFields, courseFrom } from './course-fields.tsx';

/** The page at which a course opens: its only assignment, or else the list of them. */
const landingPathOf = ({ id, assignments: [first, second] }: CourseView): string =>
  first && !second ? `/assignments/${first.slug}` : `/courses/${id}/assignments`;

const archivedLast = (a: CourseView, b: CourseView): number =>
  Number(a.state === 'archived') - Number(b.state === 'archived');

export function Courses(): ReactElement {
  const t = useWords(courseWords);
  const commonText = useWords(commonWords);
  const accountText = useWords(accountWords);
  const lifecycleText = useWords(lifecycleWords);
  const role = useWords(roleWords);
  const { me, courses } = useScope();
  const navigate = useNavigate();
  const enter = async (course: CourseView) => {
    await queryClient.invalidateQueries({ queryKey: ['/courses'] });
    await navigate(landingPathOf(course));
  };
  const create = (
    <DialogButton label={t('newCourse')} icon={Plus} kind="primary">
      <Form
        submit={commonText('create')}
        send={(entries) =>
          send('POST', '/courses', {}, { ...courseFrom(entries), draft: entries.checked('draft') }).then(enter)
        }
      >
        <CourseFields />
        <Checkbox name="draft" label={lifecycleText('startAsDraft')} help={lifecycleText('startAsDraftHelp')} />
      </Form>
    </DialogButton>
  );
  return (
    <Page title={t('courses')} actions={me.mayCreateCourses && create}>
      {!me.hasPassword && (
        <Notice>
          {accountText('noPassword', { login: me.login })} <Link to="/account">{accountText('choosePassword')}</Link>
        </Notice>
      )}
      {courses.length === 0 && (
        <div className="card">
          <Empty icon={GraduationCap} title={t('noCourses')} help={t('noCoursesHelp')} />
        </div>
      )}
      <div className="shelf">
        {courses.toSorted(archivedLast).map((course) => (
          <Link key={course.id} to={landingPathOf(course)} className="card tile stack tight">
            <div className="row">
              <Badge>{role(course.role)}</Badge>
              <StateBadge state={course.state} />
            </div>
            <h2>{course.name}</h2>
            <small>{t('counts', { students: course.students, assignments: course.assignments.length })}</small>
          </Link>
        ))}
      </div>
      {me.mayCreateCourses && <DeletedCourses />}
      {me.admin && !courses.some(({ sample }) => sample) && (
        <div className="card">
          <Empty icon={Sparkles} title={t('sampleTitle')} help={t('sampleHelp')}>
            <ActionButton label={t('loadSample')} run={() => send('POST', '/sample-class', {}).then(enter)} />
          </Empty>
        </div>
      )}
    </Page>
  );
}
