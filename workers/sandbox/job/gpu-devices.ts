import { readdir, stat } from 'node:fs/promises';
import type { HostGpu } from './sandbox.ts';

export interface GpuDevices {
  nodes: string[];
  /** Groups that a job needs on hosts that keep the nodes from ordinary users. */
  groups: number[];
}

export const noGpuDevices: GpuDevices = { nodes: [], groups: [] };

/** A program can unset CUDA_VISIBLE_DEVICES, so the other GPUs' nodes are withheld too. WSL2 has only `dxg`. */
export function isNodeFor(name: string, device: HostGpu | undefined): boolean {
  const isAnothers = typeof device?.minor === 'number' && /^nvidia\d+$/.test(name) && name !== `nvidia${device.minor}`;
  return /^(nvidia|dxg$)/.test(name) && !isAnothers;
}

/** The driver's device nodes. They are listed for every job, because `nvidia-uvm` appears only after its first use. */
export async function gpuDevices(device?: HostGpu): Promise<GpuDevices> {
  const entries = await readdir('/dev', { withFileTypes: true });
  const nodes = entries
    .filter((entry) => isNodeFor(entry.name, device) && entry.isCharacterDevice())
    .map((entry) => `/dev/${entry.name}`);
  const owners = await Promise.all(nodes.map((node) => stat(node)));
  const groups = owners.filter(({ mode, gid }) => (mode & 0o006) !== 0o006 && gid !== 0).map(({ gid }) => gid);
  return { nodes, groups: [...new Set(groups)] };
}
