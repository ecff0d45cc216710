import type { ReactElement, ReactNode } from 'react';
import { isDismissable } from '../../../../core/grade/dismissal.ts';
import type { Grade } from '../../../../core/grade/grade.ts';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { reviewWords } from '../../../../core/messages/pages/review.ts';
import type { Decisions } from '../../../submissions/review/contract.ts';
import { PlaceLink } from '../../grade/links.tsx';
import { Prose } from '../../grade/marks.tsx';
import { type RemarkGroup, taskTitle } from '../../grade/remarks.ts';
import { useWords } from '../../language.ts';
import { send } from '../client/api.ts';
import type { Address } from '../submission/address.ts';
import { ActionButton } from '../ui/actions.tsx';
import { DialogButton } from '../ui/dialog.tsx';
import { Checkbox, Input } from '../ui/fields.tsx';
import { type Entries, Form } from '../ui/form.tsx';
import { nameOf } from '../ui/person.tsx';

/** Dismisses a group of findings that say the same, or those of them that are left ticked. */
export function DismissButton({
  submission,
  grade,
  group,
}: {
  submission: Address;
  grade: Grade;
  group: RemarkGroup;
}): ReactNode {
  const t = useWords(reviewWords);
  const commonText = useWords(commonWords);
  // A note has no costs, and is settled by setting a level.
  const findings = group.all.filter((remark) => remark.costs !== undefined && isDismissable(remark));
  if (findings.length === 0) return null;
  const isSeveral = findings.length > 1;
  const dismiss = (entries: Entries) =>
    send('POST', '/submissions/:id/dismissals', submission, {
      findings: findings.filter((_, index) => !isSeveral || entries.checked(`finding-${index}`)),
      reason: entries.text('reason'),
    });
  return (
    <DialogButton kind="quiet" label={t('dismiss')} title={t('dismissTitle')}>
      <Form submit={t('dismiss')} send={dismiss}>
        <blockquote>
          <Prose text={group.first.message} />
        </blockquote>
        <Input name="reason" label={commonText('reason')} help={t('dismissHelp')} required maxLength={2000} />
        {isSeveral &&
          [...findings.entries()].map(([index, { task, file, line }]) => (
            <Checkbox
              key={index}
              name={`finding-${index}`}
              label={[taskTitle(grade, task), file && `${file}:${line ?? 1}`].filter(Boolean).join(' · ')}
              defaultChecked
            />
          ))}
      </Form>
    </DialogButton>
  );
}

export function DismissedFindings({
  submission,
  dismissals,
}: {
  submission: Address;
  dismissals: Decisions['dismissals'];
}): ReactElement | null {
  const t = useWords(reviewWords);
  if (dismissals.length === 0) return null;
  return (
    <>
      <h3 className="pick-title">{t('dismissed')}</h3>
      {dismissals.map(({ id, findings, message, reason, by }) => (
        <div key={id} className="dismissed stack tight">
          <p>
            {findings[0] && <PlaceLink place={findings[0]} />} <Prose text={message} />
          </p>
          <div className="row spread">
            <small className="typed">
              {nameOf(by)}: {reason}
            </small>
            <ActionButton
              label={t('restore')}
              run={() => send('DELETE', '/submissions/:id/dismissals/:dismissal', { ...submission, dismissal: id })}
            />
          </div>
        </div>
      ))}
    </>
  );
}
