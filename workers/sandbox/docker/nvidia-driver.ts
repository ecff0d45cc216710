import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';

/** Whether the driver keeps performance counters from processes without `CAP_SYS_ADMIN`. */
export async function countersNeedAdmin(driverFolder: string): Promise<boolean> {
  const params = await readFile(join(driverFolder, 'params'), 'utf8').catch(() => '');
  return /^RmProfilingAdminOnly: 1$/m.test(params);
}

const libraryFolders = [
  '/usr/local/nvidia/lib64',
  '/usr/lib/x86_64-linux-gnu',
  '/usr/lib/aarch64-linux-gnu',
  '/usr/lib64',
];
const binFolders = ['/usr/local/nvidia/bin', '/usr/bin'];

async function matching(folders: string[], pattern: RegExp, into: string) {
  for (const folder of folders) {
    const names = (await readdir(folder).catch(() => [])).filter((name) => pattern.test(name));
    if (names.length > 0) return names.map((name) => ({ source: join(folder, name), target: join(into, name) }));
  }
  return [];
}

/** The driver's user-space half, placed where nvidia/cuda images look for it. The Container Toolkit does this itself. */
export async function driverFiles(): Promise<{ source: string; target: string }[]> {
  return [
    ...(await matching(
      libraryFolders,
      /^lib(cuda|cudadebugger|nvidia-(ml|nvvm\d*|ptxjitcompiler|gpucomp))\.so/,
      '/usr/local/nvidia/lib64',
    )),
    ...(await matching(binFolders, /^nvidia-smi$/, '/usr/local/nvidia/bin')),
  ];
}
