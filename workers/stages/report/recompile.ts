import type { Evidence } from '../../../core/evidence/evidence.ts';
import type { NamedGpu, Recompiled } from '../../../core/evidence/report.ts';
import { architectures } from '../../../core/occupancy/architectures.ts';
import { parseSignature } from '../../programs/signature.ts';
import type { Sandbox } from '../../sandbox/job/sandbox.ts';
import { withScratch } from '../../system/scratch.ts';
import { build } from '../build/build.ts';

const mostArchitectures = 2;

/** The registers of the graded kernels on the architectures that a report names, where those are not ours. */
export async function recompile(
  sandbox: Sandbox,
  source: string,
  gpus: NamedGpu[],
  evidence: Evidence,
): Promise<Recompiled[]> {
  const launched = evidence.solutions.filter(({ launch }) => launch);
  const kernels = new Set(launched.map(({ kernel }) => kernel));
  const forFiles = launched.flatMap(({ file }) => file ?? []);
  const wanted = [...new Set(gpus.map(({ architecture }) => architecture))]
    .filter((architecture) => architectures.has(architecture) && architecture !== evidence.device.architecture)
    .slice(0, kernels.size > 0 ? mostArchitectures : 0);

  const recompiled: Recompiled[] = [];
  for (const architecture of wanted) {
    const { programs } = await withScratch((into) => build({ source, into, sandbox, architecture, forFiles }));
    for (const { signature, resources } of programs.flatMap(({ modules }) => modules.flatMap((unit) => unit.kernels))) {
      const kernel = parseSignature(signature).name;
      if (resources && kernels.has(kernel)) recompiled.push({ architecture, kernel, registers: resources.registers });
    }
  }
  return recompiled;
}
