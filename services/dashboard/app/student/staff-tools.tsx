import { CalendarPlus } from 'lucide-react';
import type { ReactElement } from 'react';
import type { RubricId } from '../../../../core/grade/grade.ts';
import { assignmentWords } from '../../../../core/messages/pages/assignment.ts';
import { batchWords } from '../../../../core/messages/pages/batches.ts';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { submissionWords } from '../../../../core/messages/pages/submission.ts';
import type { StudentView } from '../../../grades/students/contract.ts';
import { useWords } from '../../language.ts';
import { send } from '../client/api.ts';
import { useAssignment, useCourse } from '../client/scope.ts';
import { DialogButton } from '../ui/dialog.tsx';
import { Input } from '../ui/fields.tsx';
import { type Entries, Form, type Sending } from '../ui/form.tsx';
import { wallClock } from '../ui/when.tsx';

export function ExtensionButton({ work, part }: { work: StudentView; part: RubricId }): ReactElement {
  const t = useWords(submissionWords);
  const commonText = useWords(commonWords);
  const { slug } = useAssignment();
  const { extension } = work[part];
  const save = (entries: Entries, { revision }: Sending) =>
    send(
      'PUT',
      '/assignments/:slug/students/:person/extension',
      { slug, person: work.student.id },
      {
        revision,
        rubric: part,
        dueAt: entries.optional('dueAt'),
        extraAttempts: entries.number('extraAttempts') ?? 0,
        reason: entries.text('reason'),
      },
    );
  return (
    <DialogButton label={t('extend')} title={`${t('extend')}: ${commonText(part)}`} icon={CalendarPlus}>
      <Form submit={commonText('save')} send={save} revision={work.revision ?? undefined}>
        <div className="fields">
          <Input
            name="dueAt"
            label={`${t('newDue')} (${useCourse().timeZone})`}
            help={t('extendHelp')}
            type="datetime-local"
            defaultValue={wallClock(extension?.dueAt)}
          />
          <Input
            name="extraAttempts"
            label={t('extraAttempts')}
            type="number"
            min={0}
            max={1000}
            defaultValue={extension?.extraAttempts ?? 0}
          />
        </div>
        <Input name="reason" label={commonText('reason')} required maxLength={2000} />
      </Form>
    </DialogButton>
  );
}

export function OtherMarkButton({ work }: { work: StudentView }): ReactElement {
  const t = useWords(submissionWords);
  const commonText = useWords(commonWords);
  const batchText = useWords(batchWords);
  const { slug } = useAssignment();
  const save = (entries: Entries, { revision }: Sending) =>
    send(
      'PUT',
      '/assignments/:slug/students/:person/other-mark',
      { slug, person: work.student.id },
      { revision, points: entries.number('points'), reason: entries.optional('reason') ?? undefined },
    );
  return (
    <DialogButton label={useWords(assignmentWords)('other', { whole: useAssignment().whole })}>
      <Form submit={commonText('save')} send={save} revision={work.revision ?? undefined}>
        <Input
          name="points"
          label={t('otherMark')}
          type="number"
          min={0}
          max={100}
          step="any"
          defaultValue={work.other ?? ''}
        />
        <Input name="reason" label={batchText('optionalReason')} maxLength={2000} />
      </Form>
    </DialogButton>
  );
}
