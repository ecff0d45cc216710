import { isPlainObject, mapValues, omit, xor } from 'es-toolkit';
import { defaultPackName, defaultPackValues, defaults } from './built-in-files.ts';
import { completed, inEachLanguage, inOrder, namesAsTable, over, type Table, tableOf } from './raw-values.ts';

const usualCriteria = (rubric: string): Table => tableOf(tableOf(defaultPackValues[rubric]).criteria);
const usualTasks = Object.keys(tableOf(defaultPackValues.tasks));
const usualReportShare = tableOf(defaultPackValues.profiling).share;

/** What a criterion that judges this gets unless it says otherwise. */
function standardCriterion(judges: unknown): Table {
  const ofDefaultPack = { ...usualCriteria('code'), ...usualCriteria('profiling') }[String(judges)];
  return omit({ ...tableOf(ofDefaultPack), ...tableOf(tableOf(defaults.criteria)[String(judges)]) }, ['points']);
}

/** The default caps go with the default levels. A criterion that has both of its own takes neither. */
function capsOf(id: string, given: Table, standard: Table, judges: unknown): Table {
  if (!standard.caps) return {};
  if (given.levels && given.caps) return id === judges ? {} : { mentions: given.mentions ?? given.caps };
  return {
    ...(standard.mentions !== undefined && !given.levels && { mentions: given.mentions ?? standard.mentions }),
    ...(standard.statusCaps !== undefined && { statusCaps: over(standard.statusCaps, given.statusCaps) }),
    caps: over(standard.caps, given.caps),
  };
}

const textsOf = (levels: unknown): unknown => completed(levels, (table) => mapValues(table, inEachLanguage));

function completeCriterion(id: string, value: unknown, evenPoints: number | undefined): unknown {
  const isJustPoints = typeof value === 'number' || typeof value === 'string';
  return completed(isJustPoints ? { points: value } : value, (given) => {
    const judges = given.judges ?? id;
    const standard = standardCriterion(judges);
    return {
      ...omit(standard, ['caps', 'statusCaps', 'mentions']),
      points: evenPoints,
      ...given,
      ...capsOf(id, given, standard, judges),
      judges,
      title: inEachLanguage(given.title ?? (id === judges ? standard.title : undefined) ?? id),
      levels: textsOf(over(standard.levels, given.levels)),
      ...(standard.estimates !== undefined && { estimates: textsOf(over(standard.estimates, given.estimates)) }),
    };
  });
}

/** Where no criterion has points, they all get the same. */
function completeCriteria(given: unknown, usualOrder: string[]): unknown {
  return completed(namesAsTable(given), (table) => {
    const all = Object.values(table);
    const hasPoints = all.some((one) => (isPlainObject(one) ? 'points' in one : one !== null));
    const evenPoints = hasPoints ? undefined : 100 / all.length;
    return inOrder(
      mapValues(table, (value, id) => completeCriterion(id, value, evenPoints)),
      usualOrder,
    );
  });
}

/** A file that sets the tasks of `ec4` with a report and a share of the course is a rubric for `ec4`. */
function isForDefaultPack({ tasks, courseShare, profiling }: Table): boolean {
  const hasUsualTasks = xor(Object.keys(tableOf(tasks)), usualTasks).length === 0;
  return hasUsualTasks && Boolean(courseShare) && Object.keys(tableOf(tableOf(profiling).criteria)).length > 0;
}

const needsSharedMemory = (tasks: unknown): boolean =>
  Object.values(tableOf(tasks))
    .map(tableOf)
    .some(({ sharedMemory, weight }) => sharedMemory !== 'none' && weight !== 0);

/** Fills in what a pack.yml leaves out, apart from its tasks' entries, which are complete already. */
export function withDefaults(given: Table): Table {
  const isUsual = isForDefaultPack(given);
  const orderOf = (rubric: string) => (isUsual ? Object.keys(usualCriteria(rubric)) : []);
  const titleOf = (rubric: string, { title }: Table) => inEachLanguage(title ?? tableOf(defaults.titles)[rubric]);
  const hasReport = given.profiling !== undefined;
  const codeShare = tableOf(given.code).share;
  const restAfterCode = typeof codeShare === 'number' ? 100 - codeShare : usualReportShare;
  const reportShare = hasReport ? (tableOf(given.profiling).share ?? restAfterCode) : 0;
  const usualPoints = tableOf(defaults.points)[needsSharedMemory(given.tasks) ? 'withSharedMemory' : 'plain'];
  const reportPoints = mapValues(usualCriteria('profiling'), (criterion) => tableOf(criterion).points);

  return {
    version: 1,
    courseShare: 0,
    ...(isUsual && { name: defaultPackName }),
    ...given,
    ...(given.title !== undefined && { title: inEachLanguage(given.title) }),
    settings: over(defaults.settings, given.settings),
    report: over(defaults.report, given.report),
    thresholds: over(defaults.thresholds, given.thresholds),
    tasks: isPlainObject(given.tasks) ? inOrder(given.tasks, isUsual ? usualTasks : []) : given.tasks,
    code: completed(given.code, (code) => ({
      share: typeof reportShare === 'number' ? 100 - reportShare : 0,
      ...code,
      title: titleOf('code', code),
      criteria: completeCriteria(code.criteria ?? usualPoints, orderOf('code')),
    })),
    profiling: completed(given.profiling, (profiling) => ({
      ...profiling,
      share: reportShare,
      title: titleOf('profiling', profiling),
      criteria: completeCriteria(profiling.criteria ?? (hasReport ? reportPoints : {}), orderOf('profiling')),
    })),
  };
}
