import { Cpu, RefreshCw } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { TaskId } from '../../../../core/evidence/evidence.ts';
import { correctionWords, reviewWords, roleWords } from '../../../../core/messages/pages/review.ts';
import { submissionWords } from '../../../../core/messages/pages/submission.ts';
import type { SubmissionView } from '../../../submissions/contract.ts';
import type { Recognition } from '../../../submissions/review/contract.ts';
import { useLang, useWords } from '../../language.ts';
import { send, useGet } from '../client/api.ts';
import { ActionButton } from '../ui/actions.tsx';
import { DialogButton } from '../ui/dialog.tsx';
import { Checkbox, type Options, Select, TextArea } from '../ui/fields.tsx';
import { type Entries, Form } from '../ui/form.tsx';
import { Loaded } from '../ui/states.tsx';

type TaskHint = Recognition['hints']['tasks'][TaskId];

interface TaskProps {
  title: string;
  /** The kernel that the present grade took for the task. */
  graded: string | null | undefined;
  kernels: Recognition['kernels'];
  hint: TaskHint;
  onChange(hint: TaskHint): void;
}

/** Chooses one task's kernel, and then the roles of that kernel's arguments. */
function TaskCorrection({ title, graded, kernels, hint, onChange }: TaskProps): ReactElement {
  const t = useWords(correctionWords);
  const lang = useLang();
  const chosen = hint?.kernel;
  const kernel = kernels.find(({ name }) => name === chosen);
  const automatic: Options = [['', t('automatic')]];
  const listed: Options = kernels.map(({ name, files }) => [name, `${name} (${files.join(', ')})`]);
  const unlisted: Options = chosen && !kernel ? [[chosen, chosen]] : [];
  const roles: Options = Object.entries(roleWords).map(([role, words]) => [role, words[lang]]);

  // A hint may name an argument or give its position. The form writes positions, which an unnamed argument also has.
  const roleOf = (name: string, index: number) => hint?.arguments[index + 1] ?? hint?.arguments[name] ?? '';
  const setRole = (name: string, index: number, role: string) => {
    const others = Object.entries(hint?.arguments ?? {}).filter(([key]) => key !== name && key !== String(index + 1));
    onChange({ kernel: chosen, arguments: Object.fromEntries(role ? [...others, [index + 1, role]] : others) });
  };
  return (
    <div className="stack tight">
      <Select
        label={title}
        help={graded && t('taken', { kernel: graded })}
        options={[...automatic, ...listed, ...unlisted]}
        value={chosen ?? ''}
        onChange={({ target: { value } }) => onChange(value ? { kernel: value, arguments: {} } : undefined)}
      />
      {kernel && kernel.parameters.length > 0 && (
        <fieldset className="roles">
          <legend className="faint">{t('roles', { kernel: kernel.name })}</legend>
          <div className="fields">
            {[...kernel.parameters.entries()].map(([index, name]) => (
              <Select
                key={index}
                label={name}
                options={[...automatic, ...roles]}
                value={roleOf(name, index)}
                onChange={({ target }) => setRole(name, index, target.value)}
              />
            ))}
          </div>
        </fieldset>
      )}
    </div>
  );
}

function RegradeForm({
  view,
  recognition: { kernels, hints },
}: {
  view: SubmissionView;
  recognition: Recognition;
}): ReactElement {
  const t = useWords(correctionWords);
  const submissionText = useWords(submissionWords);
  const lang = useLang();
  const rubric = useGet('/assignments/:slug/rubric', { slug: view.assignment.slug }).data?.rubric;
  const [tasks, setTasks] = useState(hints.tasks);
  const [clears, setClears] = useState(false);
  const regrade = (entries: Entries) => {
    const run = entries
      .text('run')
      .split('\n')
      .map((command) => command.trim())
      .filter(Boolean);
    const isUnchanged = JSON.stringify([run, tasks]) === JSON.stringify([hints.run, hints.tasks]);
    const correction = isUnchanged ? undefined : { run, tasks };
    return send('POST', '/submissions/:id/regrade', { id: view.id }, { hints: clears ? null : correction });
  };
  return (
    <Form submit={submissionText('regrade')} send={regrade}>
      <p>{t('help')}</p>
      {view.hints !== null && (
        <Checkbox label={t('clear')} help={t('clearHelp')} checked={clears} onChange={() => setClears(!clears)} />
      )}
      <fieldset className="stack" disabled={clears}>
        {Object.keys(rubric?.tasks ?? {}).map((task) => (
          <TaskCorrection
            key={task}
            title={rubric?.tasks[task]?.title[lang] ?? task}
            graded={view.grade?.tasks.find(({ id }) => id === task)?.kernel}
            kernels={kernels}
            hint={tasks[task]}
            onChange={(hint) => setTasks({ ...tasks, [task]: hint })}
          />
        ))}
        <TextArea
          name="run"
          label={t('commands')}
          help={t('commandsHelp')}
          className="mono"
          rows={2}
          spellCheck={false}
          defaultValue={hints.run.join('\n')}
        />
      </fieldset>
    </Form>
  );
}

function RegradeDialog({ view }: { view: SubmissionView }): ReactElement {
  return (
    <Loaded query={useGet('/submissions/:id/recognition', { id: view.id })} fresh>
      {(recognition) => <RegradeForm view={view} recognition={recognition} />}
    </Loaded>
  );
}

/** Grades the same commit again, with a correction or on a GPU. */
export function RegradeButtons({ view }: { view: SubmissionView }): ReactElement {
  const t = useWords(submissionWords);
  const reviewText = useWords(reviewWords);
  const { id, grade, awaitsGpu, status } = view;
  return (
    <>
      {grade?.provisional && !awaitsGpu && (
        <ActionButton
          label={reviewText('rerun')}
          icon={Cpu}
          run={() => send('POST', '/submissions/:id/rerun-on-gpu', { id })}
        />
      )}
      <DialogButton label={t('regrade')} icon={RefreshCw} disabled={status === 'queued' || status === 'running'}>
        <RegradeDialog view={view} />
      </DialogButton>
    </>
  );
}
