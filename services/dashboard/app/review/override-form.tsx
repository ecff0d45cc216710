import { type ReactElement, useRef, useState } from 'react';
import type { CriterionGrade, Grade, RubricId } from '../../../../core/grade/grade.ts';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { reviewWords } from '../../../../core/messages/pages/review.ts';
import type { Rubric } from '../../../../core/rubric/rubric-schema.ts';
import { Prose } from '../../grade/marks.tsx';
import { taskTitle } from '../../grade/remarks.ts';
import { useLang, useWords } from '../../language.ts';
import { send } from '../client/api.ts';
import type { Address } from '../submission/address.ts';
import { Input, type Options, Select } from '../ui/fields.tsx';
import { type Entries, Form } from '../ui/form.tsx';
import { useKeys } from './use-keys.ts';

const levels = [4, 3, 2, 1] as const;

interface Props {
  submission: Address;
  grade: Grade;
  rubric: Rubric;
  part: RubricId;
  criterion: CriterionGrade;
}

/** The form for setting a level by hand. Pressing a digit picks that level and moves the focus to the reason. */
export function OverrideForm({ submission, grade, rubric, part, criterion }: Props): ReactElement {
  const t = useWords(reviewWords);
  const commonText = useWords(commonWords);
  const lang = useLang();
  const reason = useRef<HTMLInputElement>(null);
  const [level, setLevel] = useState(criterion.level);
  const descriptors = Object.entries({ ...rubric.code.criteria, ...rubric.profiling.criteria }).find(
    ([id]) => id === criterion.id,
  )?.[1].levels;
  const pick = (picked: number) => () => {
    setLevel(picked);
    reason.current?.focus();
  };
  useKeys(Object.fromEntries(levels.map((each) => [each, pick(each)])));

  const scopes: Options = [
    ['', t('whole')],
    ...criterion.tasks.map(({ task }): Options[number] => [task, taskTitle(grade, task) ?? task]),
  ];
  const save = async (entries: Entries) => {
    const task = criterion.tasks.find((each) => each.task === entries.text('task'))?.task;
    await send('POST', '/submissions/:id/overrides', submission, {
      rubric: part,
      criterion: criterion.id,
      level: level ?? 0,
      task,
      reason: entries.text('reason'),
    });
    reason.current?.blur();
  };
  return (
    <Form submit={t('setLevel')} done={t('levelSet')} send={save}>
      <fieldset className="ladder">
        <legend className="unseen">{t('setLevel')}</legend>
        {levels.map((each) => (
          <label key={each} className="rung">
            <input type="radio" name="level" required checked={level === each} onChange={() => setLevel(each)} />
            <kbd>{each}</kbd>
            <span>
              <Prose text={descriptors?.[each][lang] ?? ''} />
            </span>
          </label>
        ))}
      </fieldset>
      <Input ref={reason} name="reason" label={commonText('reason')} help={t('reasonHelp')} required maxLength={2000} />
      {scopes.length > 2 && <Select name="task" label={t('appliesTo')} options={scopes} />}
    </Form>
  );
}
