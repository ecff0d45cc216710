import { type ReactElement, useState } from 'react';
import { packWords } from '../../../../core/messages/pages/rubric.ts';
import type { Library, PackChoice } from '../../../courses/packs/contract.ts';
import { useWords } from '../../language.ts';
import { useGet } from '../client/api.ts';
import { Checkbox, Input, Select, TextArea } from './fields.tsx';
import type { Entries } from './form.tsx';
import { Loaded } from './states.tsx';

const sources = ['builtIn', 'tasks', 'yaml', 'file'] as const;
type Source = (typeof sources)[number];

/** The pack that was chosen in `PackChoiceFields`. */
export function packChoiceIn(entries: Entries): PackChoice {
  const source = entries.text('source');
  if (source === 'tasks') return { tasks: entries.all('tasks'), report: entries.checked('report') };
  if (source === 'yaml') return { yaml: entries.raw('yaml') };
  if (source === 'file') return { file: entries.file('file') ?? undefined };
  return { builtIn: entries.text('builtIn') };
}

function BuiltInPack({ library: { packs, tasks } }: { library: Library }): ReactElement {
  const t = useWords(packWords);
  const [chosen, setChosen] = useState(packs[0]);
  return (
    <Select
      name="builtIn"
      label={t('pack')}
      help={chosen?.tasks.map((id) => tasks.find((task) => task.id === id)?.title ?? id).join(', ')}
      options={packs.map(({ name, title }) => [name, title])}
      onChange={({ target }) => setChosen(packs.find(({ name }) => name === target.value))}
    />
  );
}

function LibraryTasks({ library: { packs, tasks } }: { library: Library }): ReactElement {
  const t = useWords(packWords);
  const groups = packs.filter(({ name }) => tasks.some(({ pack }) => pack === name));
  return (
    <>
      {groups.map(({ name, title }) => (
        <fieldset key={name}>
          <legend>{title}</legend>
          <div className="fields">
            {tasks
              .filter(({ pack }) => pack === name)
              .map((task) => (
                <Checkbox key={task.id} name="tasks" value={task.id} label={task.title} />
              ))}
          </div>
        </fieldset>
      ))}
      <Checkbox name="report" label={t('report')} />
    </>
  );
}

/** With `offersText`, pack.yml can be written here too. */
export function PackChoiceFields({ offersText = false }: { offersText?: boolean }): ReactElement {
  const t = useWords(packWords);
  const [source, setSource] = useState<Source>('builtIn');
  const offered = sources.filter((each) => offersText || each !== 'yaml');
  return (
    <Loaded query={useGet('/pack-library', {})}>
      {(library) => (
        <>
          <Select
            name="source"
            label={t('source')}
            options={offered.map((each) => [each, t(each)])}
            value={source}
            onChange={({ target }) => setSource(offered.find((each) => each === target.value) ?? source)}
          />
          {source === 'builtIn' && <BuiltInPack library={library} />}
          {source === 'tasks' && <LibraryTasks library={library} />}
          {source === 'yaml' && (
            <TextArea
              name="yaml"
              label="pack.yml"
              className="mono"
              rows={10}
              spellCheck={false}
              required
              defaultValue={`tasks: [${library.tasks[0]?.id}]\n`}
            />
          )}
          {source === 'file' && <Input name="file" label={t('archive')} help={t('archiveHelp')} type="file" required />}
        </>
      )}
    </Loaded>
  );
}
