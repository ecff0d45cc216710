import { groupBy, uniq } from 'es-toolkit';
import type { Lang } from '../../core/language.ts';
import { type AuthoringKey, authoringMessage } from '../../core/messages/service/authoring.ts';
import type { Pack } from '../../core/pack/pack.ts';
import { describedTask } from '../../core/tasks/described/described-task.ts';
import { type Form, formsOf, variantWordsOf } from '../../core/tasks/described/description.ts';
import type { TaskForm } from '../../core/tasks/described/form-reading.ts';
import { isPossible } from '../../core/tasks/described/form-reading.ts';
import { BrokenReference } from '../references/compile.ts';
import { referenceRunner } from '../references/runner.ts';
import type { Sandbox } from '../sandbox/job/sandbox.ts';
import { plainTrialsOf, type Ran, runTrials, type Trial } from './reference-trials.ts';

/** Each line starts with its place in the pack. Only mistakes make the pack unsound. */
export interface Remarks {
  mistakes: string[];
  warnings: string[];
}

interface Problem {
  key: AuthoringKey;
  trial?: Trial | undefined;
  line?: string | undefined;
  values?: Record<string, string>;
}

const onlyWarnings: AuthoringKey[] = ['notFinite', 'noUsableSize'];

function valuesInWords(form: Form, trial: Trial | undefined): string {
  const words = variantWordsOf(form);
  const isWord = (name: string): boolean => typeof form.variants[name]?.[0] === 'string';
  const pairs = Object.entries(trial?.values ?? {});
  return pairs.map(([name, value]) => `${name} = ${isWord(name) ? words[value] : value}`).join(', ');
}

/** `said` is what the form's program printed. Its first complaint belongs to the first trial that failed. */
function whyFailed(trial: Trial, said: string[]): Problem {
  for (const text of said) {
    const [, line, element = '', length = ''] = /:(\d+): (\S+) is outside its (\d+) elements$/.exec(text) ?? [];
    if (line) return { key: 'outOfRange', trial, line, values: { element, length } };
    const [, busyLine] = /:(\d+): the reference has too much work/.exec(text) ?? [];
    if (busyLine) return { key: 'tooMuchWork', trial, line: busyLine };
  }
  return { key: 'noResult', trial };
}

/** An output starts as zeros, or as the input of the same name. */
function leavesAlone(form: Form, { inputs, outputs }: Ran, name: string): boolean {
  const before = inputs[Object.keys(form.inputs).indexOf(name)] ?? (() => 0);
  const values = outputs?.[Object.keys(form.outputs).indexOf(name)]?.values ?? [];
  return [...values].every(([index, value]) => Number.isNaN(value) || value === before(index));
}

function unwrittenOutputs(form: Form, plain: Ran[]): Problem[] {
  const byVariant = Object.values(groupBy(plain, ({ variant }) => variant));
  return Object.keys(form.outputs).flatMap((name): Problem[] => {
    const [trial] = byVariant.find((runs) => runs.every((ran) => leavesAlone(form, ran, name))) ?? [];
    return trial ? [{ key: 'writesNothing', trial, values: { name } }] : [];
  });
}

/** A large result comes back as a sample, so only the elements that both runs have are compared. */
function differ(first: Ran, second: Ran): boolean {
  return (first.outputs ?? []).some(({ values }, position) => {
    const others = second.outputs?.[position]?.values;
    return !others || [...values].some(([index, value]) => others.has(index) && !Object.is(value, others.get(index)));
  });
}

/** One variant may rightly do without an input, so an input counts as ignored only if no trial depends on it. */
async function ignoredInputs(taskForm: TaskForm, plain: Ran[]): Promise<Problem[]> {
  const { inputs, scalars } = taskForm.form;
  let ignored = Object.keys({ ...inputs, ...scalars });
  for (const ran of plain) {
    if (ignored.length === 0) break;
    const changed = await runTrials(
      taskForm,
      ignored.map((name) => ({ ...ran, changed: name })),
    );
    ignored = changed.filter((other) => !differ(ran, other)).flatMap((other) => other.changed ?? []);
  }
  return ignored.map((name) => ({ key: 'ignoresInput', values: { name } }));
}

async function problemsOf(taskForm: TaskForm, source: string, said: string[]): Promise<Problem[]> {
  const { form } = taskForm;
  const all = plainTrialsOf(form);
  const possible = all.filter((trial) => isPossible(form, trial.values));
  if (possible.length === 0) return [{ key: 'noUsableSize', trial: all[0] }];

  const plain = await runTrials(taskForm, possible);
  const failed = plain.find(({ outputs }) => outputs === null);
  if (failed) return [whyFailed(failed, said)];
  const unwritten = unwrittenOutputs(form, plain);
  if (unwritten.length > 0) return unwritten;

  // The grader takes any NaN for `anything`, so one that the author did not mean would go unchecked.
  const withGaps = plain.find(({ outputs }) => outputs?.some(({ hasFreeElements }) => hasFreeElements));
  const isUnmeant = withGaps && !/\b(anything|untouched)\b/.test(source);
  const ignored = await ignoredInputs(taskForm, plain);
  return isUnmeant ? [...ignored, { key: 'notFinite', trial: withGaps }] : ignored;
}

/** Compiles the pack's references, and runs each form and variant at the awkward sizes. */
export async function checkReferences(pack: Pack, sandbox: Sandbox, cache: string, lang: Lang): Promise<Remarks> {
  const remarks: Remarks = { mistakes: [], warnings: [] };
  const said: string[] = [];
  const runner = referenceRunner(sandbox, cache, pack.tasks, (line) => said.push(line));
  try {
    for (const definition of pack.tasks.filter((task) => task.description !== null)) {
      const task = describedTask(definition, runner);
      const { description, references } = definition;
      for (const [position, form] of formsOf(description).entries()) {
        const { path = '', source = '' } = references[position] ?? {};
        const firstLine = source.split('\n').findIndex((line) => /\breference\s*\(/.test(line)) + 1 || 1;
        said.length = 0;
        const taskForm = { task, form, position, tolerance: description.tolerance, runner };
        for (const { key, trial, line = firstLine, values } of await problemsOf(taskForm, source, said)) {
          const filled = { ...values, place: `${path}:${line}`, values: valuesInWords(form, trial) };
          remarks[onlyWarnings.includes(key) ? 'warnings' : 'mistakes'].push(authoringMessage(key, lang, filled));
        }
      }
    }
  } catch (error) {
    if (!(error instanceof BrokenReference)) throw error;
    remarks.mistakes.push(...error.message.split('\n'));
  }
  // Several forms may share one reference, and with it their mistakes.
  return { mistakes: uniq(remarks.mistakes), warnings: uniq(remarks.warnings) };
}
