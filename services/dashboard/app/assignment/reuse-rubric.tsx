import type { ReactNode } from 'react';
import { lifecycleWords } from '../../../../core/messages/pages/lifecycle.ts';
import { rubricWords } from '../../../../core/messages/pages/rubric.ts';
import type { PackChoice } from '../../../courses/packs/contract.ts';
import { useWords } from '../../language.ts';
import { useAssignment, useScope } from '../client/scope.ts';
import { DialogButton } from '../ui/dialog.tsx';
import { type Options, Select } from '../ui/fields.tsx';
import { type Entries, Form } from '../ui/form.tsx';

/** Proposes the whole pack of another assignment that the reader teaches. */
export function ReuseRubric({ propose }: { propose(choice: PackChoice): Promise<void> }): ReactNode {
  const t = useWords(lifecycleWords);
  const rubricText = useWords(rubricWords);
  const own = useAssignment().slug;
  const options: Options = useScope()
    .courses.filter(({ role }) => role === 'instructor')
    .flatMap(({ name, assignments }) =>
      assignments
        .filter(({ slug }) => slug !== own)
        .map(({ slug, title }): Options[number] => [slug, `${name} · ${title}`]),
    );
  const reuse = (entries: Entries) => propose({ copyOf: entries.text('source') });
  if (options.length === 0) return null;
  return (
    <DialogButton label={t('reuseRubric')}>
      <Form submit={rubricText('preview')} send={reuse}>
        <Select name="source" label={t('rubricSource')} help={t('rubricSourceHelp')} options={options} />
      </Form>
    </DialogButton>
  );
}
