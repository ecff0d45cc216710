import type { DeviceTechnique, ProgramTechnique } from '../../../core/evidence/techniques.ts';

/** `written` matches a word of the source. */
interface Sign {
  written: RegExp;
  compiled: RegExp;
}

/** `compiled` matches a PTX instruction with its modifiers, such as `ld.shared.f32`. */
export const deviceSigns: Record<DeviceTechnique, Sign> = {
  'shared-memory': { written: /^__shared__$/, compiled: /\.shared\b/ },
  'constant-memory': { written: /^__constant__$/, compiled: /^(ld|cvta)\.const\b/ },
  atomics: { written: /^atomic([A-Z]\w+|_ref)?$/, compiled: /^(atom|red)\./ },
  shuffles: { written: /^(__)?shfl/, compiled: /^shfl\./ },
  textures: { written: /^(tex|surf)([123]D|Cubemap)/, compiled: /^(tex|tld4|suld|sust)\./ },
  'tensor-cores': { written: /^(wmma|mma_sync)$/, compiled: /^(w|wg)?mma\./ },
};

/** `compiled` matches the name of a symbol in the executable, or of a header in its line information. */
export const programSigns: Record<ProgramTechnique, Sign> = {
  streams: { written: /^cudaStreamCreate/, compiled: /cudaStreamCreate\w*/ },
  events: { written: /^cudaEventRecord/, compiled: /cudaEventRecord\w*/ },
  graphs: { written: /^cudaGraphLaunch$/, compiled: /cudaGraphLaunch/ },
  'async-copies': { written: /^cudaMemcpy\w*Async$/, compiled: /cudaMemcpy\w{0,20}Async/ },
  'managed-memory': {
    written: /^(cudaMallocManaged|__managed__)$/,
    compiled: /cudaMallocManaged|__cudaRegisterManagedVar/,
  },
  'pinned-memory': {
    written: /^cuda(MallocHost|HostAlloc|HostRegister)$/,
    compiled: /cuda(MallocHost|HostAlloc|HostRegister)/,
  },
  'cooperative-groups': {
    written: /^(this_thread_block|this_grid|tiled_partition|coalesced_threads)$/,
    compiled: /cooperative_groups/,
  },
  thrust: { written: /^thrust$/, compiled: /6thrust|\/thrust\// },
  cub: { written: /^cub$/, compiled: /N3cub|\/cub\// },
  cublas: { written: /^cublas[A-Z]/, compiled: /cublas[A-Z]\w{0,40}/ },
  cusparse: { written: /^cusparse[A-Z]/, compiled: /cusparse[A-Z]\w{0,40}/ },
  cufft: { written: /^cufft(Plan|Exec|Make|Xt)/, compiled: /cufft(Plan|Exec|Make|Xt)\w{0,40}/ },
  curand: { written: /^curand(_[a-z]|Generate|Create)/, compiled: /curand\w{0,40}/ },
  cudnn: { written: /^cudnn[A-Z]/, compiled: /cudnn[A-Z]\w{0,40}/ },
};
