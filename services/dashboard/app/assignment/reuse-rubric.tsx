import type { ReactNode } from 'react';
import { lifecycleWords } from '../../../../core/messages/pages/lifecycle.ts';
import { rubricWords } from '../../../../core/messages/pages/rubric.ts';
import { useWords } from '../../language.ts';
import { send } from '../client/api.ts';
import { useAssignment, useScope } from '../client/scope.ts';
import { DialogButton } from '../ui/dialog.tsx';
import { type Options, Select } from '../ui/fields.tsx';
import { type Entries, Form } from '../ui/form.tsx';

/** Proposes another assignment's rubric, as its file's text or as null for the built-in one. */
export function ReuseRubric({ propose }: { propose(rubric: string | null): Promise<void> }): ReactNode {
  const t = useWords(lifecycleWords);
  const rubricText = useWords(rubricWords);
  const own = useAssignment().slug;
  const options: Options = useScope().courses.flatMap(({ name, assignments }) =>
    assignments
      .filter(({ slug }) => slug !== own)
      .map(({ slug, title }): Options[number] => [slug, `${name} · ${title}`]),
  );
  const reuse = async (entries: Entries) => {
    const { yaml, builtIn } = await send('GET', '/assignments/:slug/rubric', { slug: entries.text('source') });
    await propose(builtIn ? null : yaml);
  };
  if (options.length === 0) return null;
  return (
    <DialogButton label={t('reuseRubric')}>
      <Form submit={rubricText('preview')} send={reuse}>
        <Select name="source" label={t('rubricSource')} help={t('rubricSourceHelp')} options={options} />
      </Form>
    </DialogButton>
  );
}
