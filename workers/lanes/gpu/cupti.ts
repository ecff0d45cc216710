import type { Sandbox } from '../../sandbox/job/sandbox.ts';
import type { Recipes } from '../native-tools.ts';

/** Where the sandbox has CUPTI, the toolkit's library through which the recorder listens to the driver. */
export interface Cupti {
  headers: string;
  library: string;
}

/** NVIDIA's installer, its packages, conda and Debian each put CUPTI in a different place. */
const search = `
toolkit=$(nvcc --dryrun -E -x cu /dev/null 2>&1 | sed -n 's/^#\\$ _HERE_=//p')/..
first() { for path; do [[ -e $path ]] && realpath -- "$path" && return; done; exit 1; }
first "$toolkit"/{include,targets/*/include,extras/CUPTI/include}/cupti.h /usr/include/cupti.h
first "$toolkit"/{lib64,lib,targets/*/lib,extras/CUPTI/lib64}/libcupti.so* /usr/lib/*/libcupti.so*`;

export const cuptiAdvice = 'CUPTI is not installed. It comes with the full CUDA toolkit, or as `cuda-cupti-dev`.';

export async function findCupti(sandbox: Sandbox): Promise<Cupti | null> {
  const { stdout } = await sandbox.run({ command: ['bash', '-c', search] });
  const [, headers, library] = /^([\w./+-]+)\/cupti\.h\n([\w./+-]+)\n/.exec(stdout) ?? [];
  return headers && library ? { headers, library } : null;
}

export const recorderWith = ({ headers, library }: Cupti): Recipes => ({
  'recorder.so': `-O1 -shared -fPIC -I${headers} '-DWARPGRADE_CUPTI_LIBRARY="${library}"' /native/recorder/recorder.cpp -ldl`,
});
