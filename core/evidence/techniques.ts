/** What a kernel's own instructions show. */
const deviceTechniques = [
  'shared-memory',
  'constant-memory',
  'atomics',
  'shuffles',
  'textures',
  'tensor-cores',
] as const;
export type DeviceTechnique = (typeof deviceTechniques)[number];

/** What belongs to a program as a whole. */
const programTechniques = [
  'streams',
  'events',
  'graphs',
  'async-copies',
  'managed-memory',
  'pinned-memory',
  'cooperative-groups',
  'thrust',
  'cub',
  'cublas',
  'cusparse',
  'cufft',
  'curand',
  'cudnn',
] as const;
export type ProgramTechnique = (typeof programTechniques)[number];

/** The techniques and libraries that a pack can require or forbid. */
export const techniques = [...deviceTechniques, ...programTechniques] as const;
