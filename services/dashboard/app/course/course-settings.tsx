import type { ReactElement } from 'react';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { courseWords } from '../../../../core/messages/pages/course.ts';
import { useWords } from '../../language.ts';
import { send } from '../client/api.ts';
import { useCourse } from '../client/scope.ts';
import { Form } from '../ui/form.tsx';
import { Page, Panel } from '../ui/page.tsx';
import { CourseFields, courseFrom } from './course-fields.tsx';
import { GitCredentials } from './git-credentials.tsx';

export function CourseSettings(): ReactElement {
  const t = useWords(courseWords);
  const commonText = useWords(commonWords);
  const course = useCourse();
  return (
    <Page title={t('settings')} subtitle={course.name}>
      <Panel title={t('general')}>
        <Form
          submit={commonText('save')}
          done={commonText('saved')}
          send={(entries) => send('PUT', '/courses/:course', { course: course.id }, courseFrom(entries))}
        >
          <CourseFields course={course} />
        </Form>
      </Panel>
      <GitCredentials course={course.id} />
    </Page>
  );
}
