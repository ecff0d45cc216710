import { basename, join } from 'node:path';
import type { LaunchBounds } from '../../../core/evidence/study.ts';
import { type BlockDemand, occupancyOf } from '../../../core/occupancy/occupancy.ts';
import { parseResources } from '../build/binaries/kernel-resources.ts';
import type { Kernel } from '../observe/kernels.ts';
import type { Host } from '../observe/program-job.ts';

/** Assembles the kernel again as `__launch_bounds__` would have it, if its registers keep a block off the SM. */
export async function tryLaunchBounds(
  { module, symbol }: Pick<Kernel, 'module' | 'symbol'>,
  demand: BlockDemand,
  { sandbox, folder }: Pick<Host, 'sandbox' | 'folder'>,
): Promise<LaunchBounds | null> {
  const blocks = occupancyOf(demand).blocksPerMultiprocessor + 1;
  if (occupancyOf({ ...demand, registers: 1 }).blocksPerMultiprocessor < blocks) return null;
  const { threads, architecture } = demand;
  const bounds = [`--maxntid=${threads}`, `--minnctapersm=${blocks}`, '--override-directive-values'];
  const { stderr } = await sandbox.run({
    command: [
      'ptxas',
      '-v',
      `-arch=${architecture}`,
      ...bounds,
      '-o',
      '/tmp/bounded',
      `/modules/${basename(module.ptx)}`,
    ],
    mounts: [{ source: join(folder, 'modules'), target: '/modules', mode: 'read' }],
  });
  const resources = parseResources(stderr).get(symbol);
  if (!resources) return null;
  const { registers, spillBytes } = resources;
  const theoreticalOccupancy = occupancyOf({ ...demand, registers }).theoretical;
  return { threads, blocks, registers, spillBytes, theoreticalOccupancy };
}
