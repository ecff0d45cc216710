// npm run bench chaos [seed] [real]: 300 replayed submissions, or with `real` 6 on the cpu lane. See docs/operations.md.
import { fileURLToPath } from 'node:url';
import { planFaults } from '../chaos/faults.ts';
// This import makes tsc compile the process that the benchmark starts.
import type {} from '../chaos/process.ts';
import { runChaos } from '../chaos/run-chaos.ts';

const [seed = '1', lane] = process.argv.slice(2);
if (lane !== undefined && lane !== 'real') throw new Error('Usage: npm run bench chaos [seed] [real]');
const grader = lane ?? 'replaying';
const [submissions, faults] =
  grader === 'real'
    ? [6, planFaults(seed, 2, 6000).filter(({ kind }) => kind !== 'gpu')]
    : [300, planFaults(seed, 6, 3000)];

const program = fileURLToPath(new URL('../chaos/process.js', import.meta.url));
const outcome = await runChaos({ program, seed, submissions, grader, faults, patienceMs: 15 * 60_000 });
const { problems, unacknowledged, seconds, logged } = outcome;

const kinds = [...new Set(faults.map(({ kind }) => kind))].sort();
const struck = kinds.map((kind) => `${kind} ${faults.filter((fault) => fault.kind === kind).length}`);
const inBoth = (msg: string) => `${logged.disturbed.get(msg) ?? 0} (undisturbed ${logged.undisturbed.get(msg) ?? 0})`;
console.log(`seed ${seed}, ${grader} grader, ${submissions} acknowledged submissions, 3 workers
faults               ${struck.join(', ')}
requests sent again  ${unacknowledged}
steps begun          ${inBoth('step started')}
jobs given back      ${inBoth('job given back')}
failed self-checks   ${inBoth('self-check failed: leaving the pool')}
attempts spent       ${inBoth('step failed')}
seconds              ${Object.entries(seconds)
  .map(([name, value]) => `${name} ${value.toFixed(0)}`)
  .join(', ')}
problems             ${problems.length}`);
for (const problem of problems) console.log(problem.slice(0, 4000));
if (problems.length > 0) process.exitCode = 1;
