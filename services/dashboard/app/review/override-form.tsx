import { type ReactElement, useRef, useState } from 'react';
import type { CriterionGrade, Grade, RubricId } from '../../../../core/grade/grade.ts';
import type { OverrideEntry } from '../../../../core/grade/override.ts';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { reviewWords } from '../../../../core/messages/pages/review.ts';
import type { Rubric } from '../../../../core/rubric/rubric-schema.ts';
import { Prose } from '../../grade/marks.tsx';
import { taskTitle } from '../../grade/remarks.ts';
import { useLang, useWords } from '../../language.ts';
import { send } from '../client/api.ts';
import { useCourse, useIsArchived } from '../client/scope.ts';
import type { Address } from '../submission/address.ts';
import { DialogButton } from '../ui/dialog.tsx';
import { Input, type Options, Select } from '../ui/fields.tsx';
import { type Entries, Form } from '../ui/form.tsx';
import { handedInTasks, type Target, tasksToSet } from './focus.ts';
import { useKeys } from './use-keys.ts';

const levels = [4, 3, 2, 1] as const;

interface Props {
  submission: Address;
  grade: Grade;
  rubric: Rubric;
  part: RubricId;
  criterion: CriterionGrade;
  /** Undefined for a criterion that has no tasks, or none that was handed in. */
  target: Target | undefined;
  onTarget(target: Target): void;
}

/** The form for setting a level by hand. Pressing a digit picks that level and moves the focus to the reason. */
export function OverrideForm({ submission, grade, rubric, part, criterion, target, onTarget }: Props): ReactElement {
  const t = useWords(reviewWords);
  const commonText = useWords(commonWords);
  const lang = useLang();
  const reason = useRef<HTMLInputElement>(null);
  const [chosen, setChosen] = useState<number | null>(null);
  const [chosenFor, setChosenFor] = useState(target);
  if (chosenFor !== target) {
    setChosenFor(target);
    setChosen(null);
  }
  const present = (criterion.tasks.find(({ task }) => task === target) ?? criterion).level;
  const level = chosen ?? present;
  const tasks = useIsArchived() ? [] : tasksToSet(criterion, target);
  const descriptors = Object.entries({ ...rubric.code.criteria, ...rubric.profiling.criteria }).find(
    ([id]) => id === criterion.id,
  )?.[1].levels;
  const pick = (picked: number) => () => {
    setChosen(picked);
    reason.current?.focus();
  };
  const takesKeys = tasks.length > 0 && present !== 0;
  useKeys(takesKeys ? Object.fromEntries(levels.map((each) => [each, pick(each)])) : {});

  const targets: [Target, string][] = criterion.tasks.map(({ task, level }) => {
    const title = taskTitle(grade, task) ?? task;
    return [task, level === 0 ? t('notHandedIn', { task: title }) : title];
  });
  if (handedInTasks(criterion).length > 1) targets.push(['every', t('everyTask')]);
  const blank: Options = target ? [] : [['', '–']];
  // A first mark corrects nothing, so it needs no justification.
  const isMark = criterion.judges === 'hand';
  const courseLang = useCourse().language;
  const save = async (entries: Entries) => {
    const given = entries.text('reason') || (isMark ? reviewWords.markedByHand[courseLang] : '');
    for (const task of tasks) {
      const override = { rubric: part, criterion: criterion.id, level: level ?? 0, task };
      await send('POST', '/submissions/:id/overrides', submission, { ...override, reason: given });
    }
    if (!reason.current) return;
    reason.current.value = '';
    reason.current.blur();
  };
  return (
    <Form submit={t('setLevel')} done={t('levelSet')} send={save} disabled={tasks.length === 0}>
      {targets.length > 0 && (
        <Select
          label={t('appliesTo')}
          options={[...blank, ...targets]}
          value={target ?? ''}
          onChange={(event) => {
            const next = targets.find(([value]) => value === event.target.value);
            if (next) onTarget(next[0]);
          }}
        />
      )}
      <fieldset className="ladder">
        <legend className="unseen">{t('setLevel')}</legend>
        {levels.map((each) => (
          <label key={each} className="rung">
            <input type="radio" name="level" required checked={level === each} onChange={() => setChosen(each)} />
            <kbd>{each}</kbd>
            <span>
              <Prose text={descriptors?.[each][lang] ?? ''} />
            </span>
          </label>
        ))}
      </fieldset>
      <Input
        ref={reason}
        name="reason"
        label={isMark ? t('markComment') : commonText('reason')}
        help={t(isMark ? 'markHelp' : 'reasonHelp')}
        required={!isMark}
        maxLength={2000}
        autoComplete="off"
      />
    </Form>
  );
}

/** One override in force, with the means to take it back. */
export function OverrideInForce({
  submission,
  grade,
  override,
}: {
  submission: Address;
  grade: Grade;
  override: OverrideEntry;
}): ReactElement {
  const t = useWords(reviewWords);
  const commonText = useWords(commonWords);
  const scope = taskTitle(grade, override.task ?? null) ?? t('whole');
  const takeBack = (entries: Entries) =>
    send('POST', '/submissions/:id/overrides', submission, {
      ...override,
      level: null,
      reason: entries.text('reason'),
    });
  return (
    <div className="row spread">
      <span>{t('overrideOf', { scope, level: override.level ?? '' })}</span>
      <DialogButton label={t('takeBack')}>
        <Form submit={t('takeBack')} send={takeBack}>
          <p>{t('takeBackHelp')}</p>
          <Input name="reason" label={commonText('reason')} required maxLength={2000} />
        </Form>
      </DialogButton>
    </div>
  );
}
