import { type ReactElement, useState } from 'react';
import type { Grade } from '../../../../core/grade/grade.ts';
import { packWords } from '../../../../core/messages/pages/rubric.ts';
import type { PackChoice } from '../../../courses/packs/contract.ts';
import type { PackPreview } from '../../../grades/packs/contract.ts';
import { Levels } from '../../grade/levels.tsx';
import { Notice } from '../../grade/marks.tsx';
import { ReaderIsStaff } from '../../grade/reader.ts';
import { Tasks } from '../../grade/summary.tsx';
import { useWords } from '../../language.ts';
import { short } from '../../numbers.ts';
import { send, useGet } from '../client/api.ts';
import { useAssignment } from '../client/scope.ts';
import { ActionButton } from '../ui/actions.tsx';
import { Select } from '../ui/fields.tsx';
import { nameOf } from '../ui/person.tsx';
import { Loaded } from '../ui/states.tsx';

const totalIn = (grade: Grade | null): string =>
  grade ? `${short(grade.total.points)} / ${short(grade.total.outOf)}` : '–';

function TrialResult({ trial }: { trial: number }): ReactElement {
  const t = useWords(packWords);
  const { slug } = useAssignment();
  const query = useGet(
    '/assignments/:slug/pack/trials/:trial',
    { slug, trial },
    ({ status }) => status === 'queued' && 2,
  );
  return (
    <Loaded query={query}>
      {({ before, after, error }) => {
        if (error !== null) {
          return (
            <Notice tone="bad">
              <p>{t('trialFailed')}</p>
              <p className="mono typed">{error}</p>
            </Notice>
          );
        }
        if (!after) return <p role="status">{t('trying')}</p>;
        return (
          <ReaderIsStaff value>
            <b role="status">{t('trialTotal', { before: totalIn(before), after: totalIn(after) })}</b>
            <Tasks grade={after} />
            <details>
              <summary>{t('levels')}</summary>
              <Levels grade={after} />
            </details>
          </ReaderIsStaff>
        );
      }}
    </Loaded>
  );
}

/** Grades one submission with a pack that is not saved yet. */
export function PackTrial({
  choice,
  submissions,
}: {
  choice: PackChoice;
  submissions: PackPreview['submissions'];
}): ReactElement {
  const t = useWords(packWords);
  const { slug } = useAssignment();
  const [chosen, setChosen] = useState(0);
  const [trial, setTrial] = useState<number>();
  const start = async () => {
    const submission = submissions[chosen]?.id ?? '';
    setTrial((await send('POST', '/assignments/:slug/pack/trials', { slug }, { ...choice, submission })).id);
  };
  return (
    <div className="stack tight">
      <Select
        label={t('tryOn')}
        help={t('tryHelp')}
        options={submissions.map(({ student }, index) => [String(index), nameOf(student)])}
        value={chosen}
        onChange={({ target }) => {
          setChosen(Number(target.value));
          setTrial(undefined);
        }}
      />
      <div className="row">
        <ActionButton label={t('try')} run={start} />
      </div>
      {trial !== undefined && <TrialResult trial={trial} />}
    </div>
  );
}
