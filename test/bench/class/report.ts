import type { Evidence } from '../../../core/evidence/evidence.ts';
import { median, sum } from '../speed/figures.ts';
import type { Result } from './classroom.ts';
import { type Labels, rowsAgainstLabels } from './labels.ts';
import { countTasks, type TaskCounts } from './undecided.ts';
import type { Utilisation } from './utilisation.ts';

export interface Round {
  title: string;
  seconds: number;
  results: Result[];
  evidence: Evidence[];
  utilisation: Utilisation;
}

const stages = ['build', 'observe', 'recognise', 'validate', 'experiment', 'profile'];

/** One line about one repository. */
export function lineOf({ name, seconds, grade, failure }: Result): string {
  const statuses = grade?.tasks.map(({ status }) => status).join(' ');
  const counts = grade && countTasks(grade);
  const undecided = counts ? counts.levelUndecided + counts.onlyUnreached : 0;
  return `${seconds.toFixed(1).padStart(7)} s  ${name}: ${failure ?? statuses}${undecided > 0 ? `; ${undecided} undecided` : ''}`;
}

/** Markdown, with totals only. Stages overlap, so their times add up to more than an examination's. */
export function tableOf({ title, seconds, results, evidence, utilisation }: Round, labels?: Labels): string {
  const times = results.map((result) => result.seconds);
  const grades = results.flatMap(({ grade }) => grade ?? []);
  const total = (count: keyof TaskCounts): number => sum(grades.map((grade) => countTasks(grade)[count]));
  const undecided = total('levelUndecided') + total('onlyUnreached');
  const meanSeconds = (stage: string): number =>
    sum(evidence.map(({ timings }) => timings[stage] ?? 0)) / 1000 / evidence.length;
  const rows = [
    ['Graded', `${grades.length} of ${results.length}, in ${seconds.toFixed(0)} s`],
    ['Repositories an hour', ((3600 * grades.length) / seconds).toFixed(0)],
    ['Seconds to a grade: median, slowest', `${median(times).toFixed(1)}, ${Math.max(...times).toFixed(1)}`],
    ['GPU utilisation', utilisation.gpu === null ? 'no GPU' : `${utilisation.gpu.toFixed(0)} %`],
    ['Cores busy', `${utilisation.cores.toFixed(0)} %`],
    ...stages.map((stage) => [`Mean seconds in ${stage}`, meanSeconds(stage).toFixed(1)]),
    ['Programs built', sum(evidence.map(({ programs }) => programs.length))],
    [
      'Programs watched in a smaller copy',
      evidence.flatMap(({ facts }) => facts).filter(({ code }) => code === 'smaller-copy').length,
    ],
    ['Tasks with a solution', `${total('solved')} of ${total('tasks')}`],
    ['Tasks left undecided by our limits', `${undecided}, or ${((100 * undecided) / total('tasks')).toFixed(1)} %`],
    ['- a solution with a level undecided', total('levelUndecided')],
    ['- no solution, and kernels not reached', total('onlyUnreached')],
    ['Tasks in review for another reason, with kernels not reached too', total('alsoUnreached')],
    ...(labels ? rowsAgainstLabels(results, labels) : []),
  ];
  return [`| ${title} | |`, '|---|---|', ...rows.map((row) => `| ${row.join(' | ')} |`)].join('\n');
}
