import { Copy } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { nameOf } from '../../../../core/course/assignment-name.ts';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { courseWords } from '../../../../core/messages/pages/course.ts';
import { lifecycleWords } from '../../../../core/messages/pages/lifecycle.ts';
import { useWords } from '../../language.ts';
import { queryClient, send } from '../client/api.ts';
import { useAssignment, useCourse, useScope } from '../client/scope.ts';
import { DialogButton } from '../ui/dialog.tsx';
import { Input, Select } from '../ui/fields.tsx';
import { type Entries, Form } from '../ui/form.tsx';

interface CopyDialogProps {
  /** Makes the copy, and returns the page at which it opens. */
  copy(entries: Entries, shiftDays: number): Promise<string>;
  children: ReactNode;
}

function CopyDialog({ copy, children }: CopyDialogProps): ReactElement {
  const t = useWords(lifecycleWords);
  const commonText = useWords(commonWords);
  const navigate = useNavigate();
  const copyAndOpen = async (entries: Entries) => {
    const page = await copy(entries, entries.number('shiftDays') ?? 0);
    await queryClient.invalidateQueries({ queryKey: ['/courses'] });
    await navigate(page);
  };
  return (
    <DialogButton label={t('copy')} worksWhileArchived icon={Copy}>
      <Form submit={commonText('copy')} send={copyAndOpen}>
        <p>{t('copyHelp')}</p>
        {children}
        <Input
          name="shiftDays"
          type="number"
          label={t('shiftDays')}
          help={t('shiftDaysHelp')}
          required
          min={-3660}
          max={3660}
        />
      </Form>
    </DialogButton>
  );
}

export function CopyCourse(): ReactElement {
  const commonText = useWords(commonWords);
  const course = useCourse();
  const copy = async (entries: Entries, shiftDays: number) => {
    const body = { name: entries.text('name'), shiftDays };
    const { id } = await send('POST', '/courses/:course/copy', { course: course.id }, body);
    return `/courses/${id}/assignments`;
  };
  return (
    <CopyDialog copy={copy}>
      <Input name="name" label={commonText('name')} required maxLength={200} defaultValue={course.name} />
    </CopyDialog>
  );
}

export function CopyAssignment(): ReactElement {
  const t = useWords(lifecycleWords);
  const courseText = useWords(courseWords);
  const { slug, title } = useAssignment();
  const targets = useScope().courses.filter(({ role, state }) => role === 'instructor' && state !== 'archived');
  const copy = async (entries: Entries, shiftDays: number) => {
    const names = { slug: entries.text('slug'), title: entries.text('title') };
    const body = { ...names, course: entries.number('course') ?? 0, shiftDays };
    return `/assignments/${(await send('POST', '/assignments/:slug/copy', { slug }, body)).slug}/settings`;
  };
  return (
    <CopyDialog copy={copy}>
      <Select
        name="course"
        label={t('copyTo')}
        required
        options={targets.toReversed().map(({ id, name }) => [String(id), name])}
      />
      <Input name="title" label={courseText('title')} required maxLength={200} defaultValue={title} />
      <Input
        name="slug"
        label={courseText('slug')}
        help={courseText('slugHelp')}
        required
        pattern="[a-z0-9][a-z0-9\-]{0,59}"
        autoCapitalize="none"
        defaultValue={nameOf(slug)}
      />
    </CopyDialog>
  );
}
