import type { Grade } from '../../core/grade/grade.ts';
import type { Pack } from '../../core/pack/pack.ts';
import { score } from '../../core/scoring/score.ts';
import type { Grader } from '../../workers/grader/grader.ts';
import { withScratch } from '../../workers/system/scratch.ts';
import { writeCase } from './corpus.ts';
import { cpuGrader } from './cpu-grader.ts';

/** Builds these files for a pack, and grades them on the cpu lane. */
export async function examineWith(pack: Pack, files: Record<string, string>, given?: Grader): Promise<Grade> {
  const grader = given ?? (await cpuGrader());
  const evidence = await withScratch((source) =>
    withScratch(async (built) => {
      writeCase({ files }, source);
      await grader.build(source, built, { pack });
      return grader.examine(built, 'test', { pack });
    }),
  );
  return score(evidence, pack.rubric, [], 'en');
}

export const statusesOf = ({ tasks }: Grade) => Object.fromEntries(tasks.map(({ id, status }) => [id, status]));
