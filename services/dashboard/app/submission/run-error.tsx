import { type ReactNode, useContext } from 'react';
import { submissionWords } from '../../../../core/messages/pages/submission.ts';
import { Notice, Prose } from '../../grade/marks.tsx';
import { ReaderIsStaff } from '../../grade/reader.ts';
import { useWords } from '../../language.ts';

/** Why a run failed. The sentence speaks to the student, so staff get it as a quotation. */
export function RunError({ error }: { error: string | null }): ReactNode {
  const t = useWords(submissionWords);
  const isStaff = useContext(ReaderIsStaff);
  if (!error) return null;
  const message = <Prose text={error} />;
  return (
    <Notice tone="bad">
      {isStaff ? (
        <>
          {t('studentIsTold')} <q>{message}</q>
        </>
      ) : (
        message
      )}
    </Notice>
  );
}
