import { availableParallelism, homedir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { architectures } from '../../core/occupancy/architectures.ts';
import type { BudgetLimits } from '../budget/budget.ts';
import { type SandboxSettings, sandboxSettingsFromEnv } from '../sandbox/sandbox-settings.ts';

const usualProgramSeconds = 60;
const usualKernelSeconds = 10;

const settingsSchema = z.object({
  WARPGRADE_LANE: z.enum(['auto', 'gpu', 'cpu']).default('auto'),
  WARPGRADE_ARCHITECTURE: z.enum([...architectures.keys()]).default('sm_90'),
  WARPGRADE_GPUS: z
    .string()
    .regex(
      /^(all|(\d+|GPU-[\w-]+)(\s*,\s*(\d+|GPU-[\w-]+))*)$/i,
      'must be all, or indexes or UUIDs separated by commas',
    )
    .default('all'),
  WARPGRADE_CACHE: z.string().optional(),
  XDG_CACHE_HOME: z.string().optional(),
  WARPGRADE_PROGRAM_SECONDS: z.coerce.number().min(1).max(600).default(usualProgramSeconds),
  WARPGRADE_KERNEL_SECONDS: z.coerce.number().min(1).max(600).default(usualKernelSeconds),
  WARPGRADE_BUDGET_SECONDS: z.coerce.number().min(10).max(86_400).optional(),
  WARPGRADE_BUDGET_GPU_SECONDS: z.coerce.number().min(1).max(86_400).optional(),
  WARPGRADE_DEVICE_MIB: z.coerce.number().int().min(64).default(8192),
  WARPGRADE_HOST_MIB: z.coerce.number().int().min(256).default(8192),
});

/** What one of a student's programs may use. */
export interface Allowance {
  programSeconds: number;
  kernelSeconds: number;
  deviceBytes: number;
  hostBytes: number;
}

export interface GraderSettings {
  lane: 'auto' | 'gpu' | 'cpu';
  /** The architecture of the GPU that the cpu lane models. */
  architecture: string;
  /** Indexes or UUIDs, as nvidia-smi lists them. Null is all of them. */
  gpus: string[] | null;
  sandbox: SandboxSettings;
  /** The folder in which our compiled C++ tools are kept. */
  cache: string;
  allowance: Allowance;
  budget: BudgetLimits;
  /** What the GPU had free before the worker began to grade. Default: what it has free when the lane opens. */
  freeDeviceBytes?: number | undefined;
}

/**
 * Most of a large repository's time goes on compiling, so a small host gets a longer budget. The budget also grows with
 * the limits on programs and kernels.
 */
function budgetOf(settings: z.infer<typeof settingsSchema>): BudgetLimits {
  const forThisHost = availableParallelism() >= 8 ? 80 : 160;
  const stretch = Math.max(
    1,
    settings.WARPGRADE_PROGRAM_SECONDS / usualProgramSeconds,
    settings.WARPGRADE_KERNEL_SECONDS / usualKernelSeconds,
  );
  const seconds = settings.WARPGRADE_BUDGET_SECONDS ?? forThisHost * stretch;
  return { seconds, gpuSeconds: settings.WARPGRADE_BUDGET_GPU_SECONDS ?? seconds / 2 };
}

export function graderSettingsFromEnv(env: Record<string, string | undefined>): GraderSettings {
  const parsed = settingsSchema.safeParse(Object.fromEntries(Object.entries(env).filter(([, value]) => value)));
  if (!parsed.success) throw new Error(`Invalid grader settings:\n${z.prettifyError(parsed.error)}`);
  const { data } = parsed;
  return {
    lane: data.WARPGRADE_LANE,
    architecture: data.WARPGRADE_ARCHITECTURE,
    gpus: data.WARPGRADE_GPUS.toLowerCase() === 'all' ? null : data.WARPGRADE_GPUS.split(/\s*,\s*/),
    sandbox: sandboxSettingsFromEnv(env),
    cache: data.WARPGRADE_CACHE ?? join(data.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'warpgrade'),
    allowance: {
      programSeconds: data.WARPGRADE_PROGRAM_SECONDS,
      kernelSeconds: data.WARPGRADE_KERNEL_SECONDS,
      deviceBytes: data.WARPGRADE_DEVICE_MIB * 2 ** 20,
      hostBytes: data.WARPGRADE_HOST_MIB * 2 ** 20,
    },
    budget: budgetOf(data),
  };
}
