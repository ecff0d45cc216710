import { isPlainObject, mapValues, omit, pickBy, sumBy } from 'es-toolkit';
import { parse, stringify } from 'yaml';
import { packFileName } from '../rubric/built-in-files.ts';
import type { CodeCriterion } from '../rubric/criterion-schema.ts';
import { plainYaml } from '../rubric/plain-yaml.ts';
import { namesAsTable, type Table, tableOf } from '../rubric/raw-values.ts';
import { filesOf, type Pack, parsePack } from './pack.ts';

/** The paths are listed by what is public, so that a new kind of file stays private until someone decides otherwise. */
function isPublic(path: string, { tasks, tests }: Pack): boolean {
  const isReference = tasks.some((task) => task.description && task.references.some((one) => one.path === path));
  const isOfVisibleTest = tests.some(
    (test) =>
      !test.isHidden && path.startsWith(test.path) && /^\.(in|out|yml|files\/.*)$/.test(path.slice(test.path.length)),
  );
  return isReference || isOfVisibleTest || path.startsWith('starter/');
}

function needsPrivateFiles(criterion: CodeCriterion, { tests }: Pack): boolean {
  if (criterion.judges === 'speed') return true;
  return criterion.judges === 'tests' && (criterion.only === 'hidden' || tests.every(({ isHidden }) => isHidden));
}

/** The criteria that remain share the 100 points in their old proportions. With none left, the defaults apply. */
function withPublicCriteria(values: Table, pack: Pack): Table {
  const { criteria } = pack.rubric.code;
  const kept = pickBy(criteria, (criterion) => !needsPrivateFiles(criterion, pack));
  const keptCount = Object.keys(kept).length;
  if (keptCount === Object.keys(criteria).length) return values;

  const code = tableOf(values.code);
  if (keptCount === 0) return { ...values, code: omit(code, ['criteria']) };
  const written = tableOf(namesAsTable(code.criteria));
  const total = sumBy(Object.values(kept), (criterion) => criterion?.points ?? 0);
  const rescaled = mapValues(kept, (criterion, id) => ({
    ...(isPlainObject(written[id]) && written[id]),
    points: total > 0 ? (100 * (criterion?.points ?? 0)) / total : 100 / keptCount,
  }));
  return { ...values, code: { ...code, criteria: rescaled } };
}

/**
 * What a student may have of a pack: its tasks with their references, its starter files and its visible tests.
 * pack.yml is written afresh from its values, which leaves out its comments.
 */
export function publicPartOf(pack: Pack): Pack {
  const all = filesOf(pack);
  const values = omit(tableOf(parse(plainYaml(String(all.get(packFileName))))), ['versions']);
  const files = new Map<string, Buffer | string>([...all].filter(([path]) => isPublic(path, pack)));
  files.set(packFileName, stringify(withPublicCriteria(values, pack), { aliasDuplicateObjects: false }));
  // The tasks are unchanged, and the original ones also know whether they come from a built-in pack.
  return { ...parsePack(files), tasks: pack.tasks };
}
