// Grades the greedy programs of test/limits on this machine's lane, then a kernel that outlasts its limit, then a sound one.
import { defaultRubric } from '../../core/rubric/rubric.ts';
import { score } from '../../core/scoring/score.ts';
import { openGrader } from '../../workers/grader/open-grader.ts';
import { openSandbox } from '../../workers/sandbox/open-sandbox.ts';
import { graderSettingsFromEnv } from '../../workers/settings/grader-settings.ts';
import { greedy, greedyAllowance, keepingOutput, sumAfter } from '../limits/greedy.ts';
import { withBuiltFiles } from '../support/grade-folder.ts';

const settings = graderSettingsFromEnv({ ...process.env, ...greedyAllowance, WARPGRADE_KERNEL_SECONDS: '2' });
const { sandbox, printed } = keepingOutput(await openSandbox(settings.sandbox));
const grader = await openGrader(settings, sandbox);

/** About 20 s, so that a missing limit does not cost the GPU. */
const spin = 'for (long long start = clock64(); clock64() - start < 40000000000LL;) {}';
const submissions = {
  greedy: Object.fromEntries(Object.entries(greedy).map(([name, source]) => [`${name}.cu`, source])),
  'slow kernel': { 'slow.cu': sumAfter('').replace('if (i < n)', `${spin}\n  $&`) },
  next: { 'next.cu': sumAfter('') },
};

for (const [name, files] of Object.entries(submissions)) {
  const started = performance.now();
  const evidence = await withBuiltFiles(grader, { files }, (built) => grader.examine(built, 'benchmark'));
  const { tasks, findings } = score(evidence, defaultRubric, [], 'en');
  const seconds = ((performance.now() - started) / 1000).toFixed(1);
  console.log(`${name} on the ${grader.lane} lane: ${seconds} s, vector-add ${tasks[0]?.status}`);
  for (const { code, message } of findings) if (/^(timeout|memory-limit)$/.test(code)) console.log(`  ${message}`);
  await grader.checkHealth?.();
}
for (const [program, text] of Object.entries(printed)) {
  console.log(`${program}: ${/got \d+/.exec(text)?.[0] ?? `${text.length} characters kept`}`);
}
