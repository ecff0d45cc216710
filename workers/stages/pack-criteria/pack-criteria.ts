import type { Evidence } from '../../../core/evidence/evidence.ts';
import { tasksJudgedFor } from '../../../core/rubric/rubric-schema.ts';
import { type BudgetLimits, withBudget } from '../../budget/budget.ts';
import type { Built } from '../../programs/built.ts';
import { runTests, type Testing } from '../instructor-tests/run-tests.ts';
import type { Host } from '../observe/program-job.ts';
import { findTechniques } from '../techniques/techniques.ts';

/** Adds what the pack's own criteria need to the evidence. A pack that has none of them costs no time here. */
export async function withPackCriteria(
  evidence: Evidence,
  built: Built,
  host: Host,
  { pack, limits }: Pick<Testing, 'pack'> & { limits: BudgetLimits },
): Promise<Evidence> {
  const { rubric } = pack;
  const { visibleTests, hiddenTests } = rubric.versions ?? {};
  const whole: Evidence = { ...evidence, ...(built.starterFiles && { starterFiles: built.starterFiles }) };
  if (tasksJudgedFor('techniques', rubric).length > 0) {
    const files = evidence.solutions.flatMap(({ file }) => file ?? []);
    whole.techniques = await findTechniques(built, host.folder, files);
  }
  if (tasksJudgedFor('tests', rubric).length > 0) {
    // The tests have a budget of their own, so that a slow examination cannot use up their time.
    whole.tests = await withBudget(limits, 0, ({ ends }) =>
      runTests({ pack, built, host, evidence, budgetEnds: ends }),
    );
    whole.versions = { visibleTests, hiddenTests };
  }
  return whole;
}
