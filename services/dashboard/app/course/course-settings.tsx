import { type ReactElement, useState } from 'react';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { courseWords } from '../../../../core/messages/pages/course.ts';
import { useWords } from '../../language.ts';
import { send } from '../client/api.ts';
import { useCourse } from '../client/scope.ts';
import { ManageCourse } from '../lifecycle/manage.tsx';
import { Editable } from '../ui/editable.tsx';
import { Select } from '../ui/fields.tsx';
import { type Entries, entriesOf, Form, type Sending } from '../ui/form.tsx';
import { Page, Panel } from '../ui/page.tsx';
import { CourseFields, courseFrom } from './course-fields.tsx';
import { GitCredentials } from './git-credentials.tsx';

export function CourseSettings(): ReactElement {
  const t = useWords(courseWords);
  const commonText = useWords(commonWords);
  const course = useCourse();
  const [chosenZone, setChosenZone] = useState<string>();
  const save = (entries: Entries, { revision }: Sending) => {
    const deadlines = entries.text('deadlines') === 'same-instant' ? 'same-instant' : 'same-clock-time';
    return send('PUT', '/courses/:course', { course: course.id }, { ...courseFrom(entries), deadlines, revision });
  };
  return (
    <Page title={t('settings')} subtitle={course.name}>
      <Editable>
        <Panel title={t('general')}>
          <Form
            submit={commonText('save')}
            done={commonText('saved')}
            send={save}
            revision={course.revision}
            onChange={(form) => setChosenZone(entriesOf(form).text('timeZone'))}
          >
            <CourseFields course={course} />
            {chosenZone && chosenZone !== course.timeZone && (
              <Select
                name="deadlines"
                label={t('deadlinesKeep')}
                options={[
                  ['same-clock-time', t('sameClockTime')],
                  ['same-instant', t('sameInstant')],
                ]}
              />
            )}
          </Form>
        </Panel>
      </Editable>
      <GitCredentials course={course.id} />
      <ManageCourse />
    </Page>
  );
}
