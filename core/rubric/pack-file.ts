import { isPlainObject, mapValues } from 'es-toolkit';
import type { Lang } from '../language.ts';
import type { TaskDefinition } from '../tasks/definition.ts';
import { namesAsTable, tableOf } from './raw-values.ts';
import { type Checked, readYaml } from './read-yaml.ts';
import { type Rubric, rubricSchema } from './rubric-schema.ts';
import { readTask, type Surroundings } from './task-entries.ts';
import { withDefaults } from './with-defaults.ts';

/** What a pack.yml says: the rubric for scoring, and the tasks for the grader in the rubric's order. */
export interface PackFile {
  rubric: Rubric;
  tasks: TaskDefinition[];
}

/** Completes and validates the values of a pack.yml. */
export function readValues(values: unknown, surroundings: Surroundings): Checked<PackFile> {
  const listed = namesAsTable(tableOf(values).tasks);
  const tasks = mapValues(tableOf(listed), (value, id) => readTask(id, value, surroundings));
  const entries = isPlainObject(listed) ? mapValues(tasks, ({ entry }) => entry) : listed;
  const { versions = tableOf(values).versions ?? {} } = surroundings;
  const whole = isPlainObject(values) ? withDefaults({ ...values, tasks: entries, versions }) : values;
  const parsed = rubricSchema.safeParse(whole, surroundings.wording && { error: surroundings.wording });

  const inTasks = Object.entries(tasks).flatMap(([id, { issues }]) =>
    issues.map((issue) => ({ ...issue, path: ['tasks', id, ...issue.path] })),
  );
  const issues = [...inTasks, ...(parsed.error?.issues ?? [])];
  if (!parsed.success || issues.length > 0) return { read: null, issues };
  const definitions = Object.keys(parsed.data.tasks).flatMap((id) => tasks[id]?.definition ?? []);
  return { read: { rubric: parsed.data, tasks: definitions }, issues };
}

/** Throws a `RubricError` that gives the line of each mistake. */
export const parsePackFile = (saved: string, surroundings: Surroundings, lang: Lang): PackFile =>
  readYaml(saved, lang, (values, wording) => readValues(values, { ...surroundings, wording }));
