import assert from 'node:assert/strict';
import type { Grade } from '../../core/grade/grade.ts';

/** Throws unless this is what `examples/model` earns on the cpu lane. Returns a line that sums it up. */
export function assertModelGrade({ lane, tasks, rubrics, report, total }: Grade): string {
  assert.equal(lane, 'cpu');
  assert.deepEqual(
    tasks.map(({ status }) => status),
    Array(5).fill('correct'),
  );
  assert.equal(rubrics.find(({ id }) => id === 'code')?.points, 100);
  assert.equal(rubrics.find(({ id }) => id === 'profiling')?.basis, 'report', JSON.stringify(report));
  const points = rubrics.map(({ id, points }) => `${id} ${points}`).join(', ');
  return `        five tasks correct; ${points}; ${total.points} of ${total.outOf}`;
}
