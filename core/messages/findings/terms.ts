import type { Localised } from '../../language.ts';

/** Values that stages record as identifiers and a sentence needs in words, keyed by `name:value`. */
export const terms: Record<string, Localised> = {
  'access:read': { es: 'lee', en: 'reads' },
  'access:write': { es: 'escribe', en: 'writes' },
  'call:<<<>>>': { es: 'el lanzamiento del kernel', en: 'the kernel launch' },
  // The grader records a dash for an element that has no value to show.
  'got:—': { es: '«sin escribir»', en: '"never written"' },
  'limiter:warps': { es: 'el número de warps por SM', en: 'the number of warps an SM holds' },
  'limiter:blocks': { es: 'el número de bloques por SM', en: 'the number of blocks an SM holds' },
  'limiter:registers': { es: 'los registros', en: 'registers' },
  'limiter:shared-memory': { es: 'la memoria compartida', en: 'shared memory' },
};
