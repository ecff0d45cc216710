import type { ReactElement } from 'react';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { courseWords } from '../../../../core/messages/pages/course.ts';
import type { CourseSettings } from '../../../courses/contract.ts';
import { useLang, useWords } from '../../language.ts';
import { Checkbox, Input, Select } from '../ui/fields.tsx';
import type { Entries } from '../ui/form.tsx';
import { languageNames } from '../ui/language-choice.tsx';

export const courseFrom = (entries: Entries): CourseSettings => ({
  name: entries.text('name'),
  language: entries.text('language') === 'en' ? 'en' : 'es',
  timeZone: entries.text('timeZone'),
  openEnrolment: entries.checked('openEnrolment'),
});

export function CourseFields({ course }: { course?: CourseSettings }): ReactElement {
  const t = useWords(courseWords);
  const commonText = useWords(commonWords);
  const lang = useLang();
  const timeZone = course?.timeZone ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
  const zones = [...new Set([timeZone, 'UTC', ...Intl.supportedValuesOf('timeZone')])].sort();
  return (
    <>
      <Input name="name" label={commonText('name')} required maxLength={200} defaultValue={course?.name} />
      <div className="fields">
        <Select
          name="language"
          label={t('language')}
          options={Object.entries(languageNames)}
          defaultValue={course?.language ?? lang}
        />
        <Select
          name="timeZone"
          label={t('timeZone')}
          help={t('timeZoneHelp')}
          options={zones.map((zone) => [zone, zone])}
          defaultValue={timeZone}
        />
      </div>
      <Checkbox
        name="openEnrolment"
        label={t('openEnrolment')}
        help={t('openEnrolmentHelp')}
        defaultChecked={course?.openEnrolment}
      />
    </>
  );
}
