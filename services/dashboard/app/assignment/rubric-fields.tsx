import type { ReactElement } from 'react';
import type { RubricId } from '../../../../core/grade/grade.ts';
import { rubricWords } from '../../../../core/messages/pages/rubric.ts';
import type { Rubric } from '../../../../core/rubric/rubric-schema.ts';
import { useLang, useWords } from '../../language.ts';
import { useAssignment } from '../client/scope.ts';
import { Checkbox, Input } from '../ui/fields.tsx';
import type { Entries } from '../ui/form.tsx';
import { Panel } from '../ui/page.tsx';

const settings = ['acceptCmake', 'acceptTunedBlockSize', 'countEveryKernel'] as const;
const thresholds = [
  'sharedReuse',
  'storeLanes',
  'loadLanes',
  'theoreticalOccupancy',
  'achievedOccupancy',
  'resourceOccupancy',
  'loadEfficiency',
] as const;

const partsOf = ({ profiling }: Rubric): RubricId[] =>
  Object.keys(profiling.criteria).length > 0 ? ['code', 'profiling'] : ['code'];

/** `rubric` with the numbers that were typed into `RubricFields`. */
export function editedRubric(rubric: Rubric, entries: Entries): Rubric {
  const edited = structuredClone(rubric);
  const number = (name: string) => entries.number(name) ?? 0;
  edited.courseShare = number('courseShare');
  const parts = partsOf(rubric);
  if (parts.includes('profiling'))
    edited.report = { mostPages: number('mostPages'), pointsPerExtraPage: number('pointsPerExtraPage') };
  edited.thresholds.blockSizes = entries.text('blockSizes').match(/\d+/g)?.map(Number) ?? [];
  for (const name of thresholds) edited.thresholds[name] = number(name);
  for (const name of settings) edited.settings[name] = entries.checked(name);
  for (const [id, task] of Object.entries(edited.tasks)) task.weight = number(`task ${id}`);
  for (const part of parts) {
    edited[part].share = number(part);
    for (const [id, criterion] of Object.entries(edited[part].criteria)) criterion.points = number(`criterion ${id}`);
  }
  return edited;
}

export function RubricFields({ rubric }: { rubric: Rubric }): ReactElement {
  const t = useWords(rubricWords);
  const lang = useLang();
  const { whole } = useAssignment();
  const parts = partsOf(rubric);
  const amount = (name: string, label: string, value: number) => (
    <Input
      key={name}
      name={name}
      label={label}
      type="number"
      min={0}
      max={100}
      step="any"
      required
      defaultValue={value}
    />
  );
  return (
    <>
      <Panel title={t('weights')}>
        <div className="fields narrow">
          {parts.map((part) =>
            amount(part, `${rubric[part].title[lang]} (${t('share', { whole })})`, rubric[part].share),
          )}
          {amount('courseShare', t('courseShare'), rubric.courseShare)}
        </div>
        {parts.map((part) => (
          <fieldset key={part}>
            <legend>{t('addUp', { rubric: rubric[part].title[lang] })}</legend>
            <div className="fields narrow">
              {Object.entries(rubric[part].criteria).map(([id, { title, points }]) =>
                amount(`criterion ${id}`, title[lang], points),
              )}
            </div>
          </fieldset>
        ))}
        <fieldset>
          <legend>{t('taskWeights')}</legend>
          <div className="fields narrow">
            {Object.entries(rubric.tasks).map(([id, { title, weight }]) => amount(`task ${id}`, title[lang], weight))}
          </div>
        </fieldset>
      </Panel>
      <div className="columns">
        <Panel title={t('thresholds')}>
          <div className="fields">
            {thresholds.map((name) => amount(name, t(name), rubric.thresholds[name]))}
            <Input
              name="blockSizes"
              label={t('blockSizes')}
              help={t('commas')}
              required
              pattern="[\d, ]+"
              defaultValue={rubric.thresholds.blockSizes.join(', ')}
            />
          </div>
        </Panel>
        <Panel title={t('options')}>
          {settings.map((name) => (
            <Checkbox key={name} name={name} label={t(name)} defaultChecked={rubric.settings[name]} />
          ))}
          {parts.includes('profiling') && (
            <div className="fields">
              {amount('mostPages', t('mostPages'), rubric.report.mostPages)}
              {amount('pointsPerExtraPage', t('pointsPerExtraPage'), rubric.report.pointsPerExtraPage)}
            </div>
          )}
        </Panel>
      </div>
    </>
  );
}
