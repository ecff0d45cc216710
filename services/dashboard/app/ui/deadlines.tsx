import type { ReactNode } from 'react';
import type { RubricRules } from '../../../../core/course/rules.ts';
import { assignmentWords } from '../../../../core/messages/pages/assignment.ts';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { useWords } from '../../language.ts';
import { useGet } from '../client/api.ts';
import { When } from './when.tsx';

export function Deadlines({ slug }: { slug: string }): ReactNode {
  const t = useWords(assignmentWords);
  const commonText = useWords(commonWords);
  const { rules, hasReport } = useGet('/assignments/:slug', { slug }).data ?? {};
  const due = ({ dueAt }: RubricRules) => (dueAt ? <When at={dueAt} /> : t('noDeadline'));
  return rules ? (
    <>
      {commonText('code')}: {due(rules.code)}
      {hasReport && (
        <>
          {' '}
          · {commonText('profiling')}: {due(rules.profiling)}
        </>
      )}
    </>
  ) : (
    '\u00a0'
  );
}
