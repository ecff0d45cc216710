import type { HostGpu, Sandbox } from './job/sandbox.ts';

/** Reads the text of `nvidia-smi -q`, which lists the GPUs in the order of their indexes. */
export function parseGpus(report: string): HostGpu[] {
  return [...report.matchAll(/^ +GPU UUID +: (GPU-[\w-]+)$.*?^ +Minor Number +: (\d+)?/gms)].map(
    ([, uuid = '', minor]) => ({ uuid, minor: minor ? Number(minor) : null }),
  );
}

/** The GPUs of this host. Empty where nvidia-smi is missing or fails. */
export async function hostGpus(sandbox: Sandbox): Promise<HostGpu[]> {
  const outcome = await sandbox.run({ command: ['nvidia-smi', '-q'], gpu: 'compute' }).catch(() => null);
  return parseGpus(outcome?.stdout ?? '');
}

/** The GPUs that `WARPGRADE_GPUS` names, by index or UUID. */
export function chooseGpus(gpus: HostGpu[], names: string[]): HostGpu[] {
  const chosen = names.map((name) => {
    const gpu = gpus.find(({ uuid }, index) => [String(index), uuid.toLowerCase()].includes(name.toLowerCase()));
    if (gpu) return gpu;
    const listed = gpus.map(({ uuid }, index) => `${index} (${uuid})`).join(', ') || 'none';
    throw new Error(`WARPGRADE_GPUS names ${name}, but nvidia-smi lists ${listed}.`);
  });
  return [...new Set(chosen)];
}

/** A sandbox whose jobs get this GPU and no other. */
export const onlyOn = (sandbox: Sandbox, device: HostGpu): Sandbox => ({
  ...sandbox,
  run: (job) => sandbox.run({ ...job, device, env: { ...job.env, CUDA_VISIBLE_DEVICES: device.uuid } }),
});
