import { FileUp, MessageSquare } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { Grade } from '../../../../core/grade/grade.ts';
import { appealWords } from '../../../../core/messages/pages/appeals.ts';
import { submissionWords } from '../../../../core/messages/pages/submission.ts';
import { useWords } from '../../language.ts';
import { send } from '../client/api.ts';
import { DialogButton } from '../ui/dialog.tsx';
import { Input, Select, TextArea } from '../ui/fields.tsx';
import { type Entries, Form, type Sending } from '../ui/form.tsx';
import type { Address } from './address.ts';
import { ReportWarnings } from './hand-in-warnings.tsx';

interface UploadProps {
  address: Address;
  /** What the report will be checked against. */
  against?: ReactNode;
  onSent(): unknown;
  kind?: 'primary';
  disabled?: boolean;
}

export function UploadReport({ address: { id, statusKey }, against, onSent, ...look }: UploadProps): ReactElement {
  const t = useWords(submissionWords);
  const upload = async (entries: Entries, { idempotencyKey }: Sending) => {
    const report = entries.file('report');
    if (report)
      await send('POST', '/submissions/:id/report', { id, statusKey }, { report }, idempotencyKey).then(onSent);
  };
  return (
    <DialogButton label={t('handInReport')} icon={FileUp} {...look}>
      <Form submit={t('send')} send={upload}>
        <ReportWarnings address={{ id, statusKey }} />
        <Input
          name="report"
          label={t('pdf')}
          help={
            against && (
              <>
                {t('reportHelp')} {against}
              </>
            )
          }
          type="file"
          accept=".pdf,application/pdf"
          required
        />
      </Form>
    </DialogButton>
  );
}

export function RequestRegrade({ id, grade }: { id: string; grade: Grade }): ReactElement {
  const t = useWords(appealWords);
  const topics = grade.rubrics.flatMap((rubric) => [
    { label: rubric.title, rubric: rubric.id, criterion: undefined },
    ...rubric.criteria.map((criterion) => ({
      label: `${rubric.title}: ${criterion.title}`,
      rubric: rubric.id,
      criterion: criterion.id,
    })),
  ]);
  const ask = async (entries: Entries) => {
    const topic = topics[entries.number('topic') ?? 0];
    if (topic) {
      await send(
        'POST',
        '/submissions/:id/requests',
        { id },
        { rubric: topic.rubric, criterion: topic.criterion, message: entries.text('message') },
      );
    }
  };
  return (
    <DialogButton label={t('ask')} icon={MessageSquare}>
      <Form submit={t('send')} send={ask}>
        <Select name="topic" label={t('about')} options={topics.map(({ label }, index) => [String(index), label])} />
        <TextArea name="message" label={t('message')} rows={5} required maxLength={2000} />
      </Form>
    </DialogButton>
  );
}
