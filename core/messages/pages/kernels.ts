import type { Localised } from '../../language.ts';

/** The words around a kernel's figures and charts. */
export const kernelWords = {
  launch: { es: 'Lanzamiento', en: 'Launch' },
  ownLaunch: { es: 'El tuyo', en: 'Your own' },
  filledLaunch: { es: 'Con la GPU llena', en: 'With the GPU full' },
  gridAndBlock: { es: 'Grilla · bloque', en: 'Grid · block' },
  shared: { es: 'Mem. compartida', en: 'Shared memory' },
  smallGrid: {
    es: 'Tu grilla tiene menos bloques de los que caben en la GPU, y eso limita la ocupancia alcanzada.',
    en: 'Your grid has fewer blocks than the GPU can hold, which limits achieved occupancy.',
  },
  spills: {
    es: 'El compilador desborda {bytes} bytes por hilo a memoria local.',
    en: 'The compiler spills {bytes} bytes a thread to local memory.',
  },
  noKernel: {
    es: 'Sin medir: no hay un kernel calificado para esta tarea.',
    en: 'Not measured: no kernel was graded for this task.',
  },
  notProfiled: {
    es: 'Sin medir: el kernel no llegó a perfilarse.',
    en: 'Not measured: the kernel was never profiled.',
  },
  cpuLane: {
    es: 'Los tiempos, la ocupancia alcanzada y el Roofline requieren una GPU, y estos kernels se ejecutaron en la CPU.',
    en: 'Times, achieved occupancy and the Roofline take a GPU, and these kernels ran on the CPU.',
  },
  notTimed: { es: 'Tiempos sin medir.', en: 'Times not measured.' },
  studyFailed: {
    es: 'El barrido de bloques y el Roofline no se midieron por un fallo del calificador: {cause}',
    en: 'The block-size sweep and the Roofline were not measured, because the grader failed: {cause}',
  },
  studying: { es: 'Midiendo los kernels para la página', en: 'Measuring the kernels for the page' },
  saved: { es: 'Guardado:', en: 'Saved:' },
  profile: { es: 'Perfil completo, para abrir en Nsight Compute:', en: 'The full profile, to open in Nsight Compute:' },
  noProfile: {
    es: 'No hay archivo .ncu-rep: el perfil completo requiere una GPU y que Nsight Compute pueda leer sus contadores.',
    en: 'There is no .ncu-rep file: the full profile takes a GPU whose counters Nsight Compute may read.',
  },
  occupancy: { es: 'Ocupancia teórica (%)', en: 'Theoretical occupancy (%)' },
  byThreads: { es: 'Ocupancia y tamaño de bloque', en: 'Occupancy by block size' },
  byRegisters: { es: 'Ocupancia y registros', en: 'Occupancy by registers' },
  byShared: { es: 'Ocupancia y mem. compartida', en: 'Occupancy by shared memory' },
  threads: { es: 'Hilos por bloque', en: 'Threads per block' },
  registers: { es: 'Registros por hilo', en: 'Registers per thread' },
  sharedKib: { es: 'KiB por bloque', en: 'KiB per block' },
  yours: { es: 'Tu kernel', en: 'Your kernel' },
  yourPoint: { es: 'Tu kernel: {value} → {occupancy}.', en: 'Your kernel: {value} → {occupancy}.' },
  best: { es: 'El máximo de la curva es {occupancy}.', en: 'The curve peaks at {occupancy}.' },
  bounds: {
    es: 'Con `__launch_bounds__({threads}, {blocks})` los registros pasan de {before} a {after} y la ocupancia, de {from} a {to}.',
    en: 'With `__launch_bounds__({threads}, {blocks})` registers go from {before} to {after}, and occupancy from {from} to {to}.',
  },
  boundsSpill: {
    es: 'A cambio se desbordan {bytes} bytes por hilo: mide antes de adoptarlo.',
    en: 'In exchange {bytes} bytes a thread spill: time it before you adopt it.',
  },
  boundsNoSpill: { es: 'No se desborda nada.', en: 'Nothing spills.' },
  boundsIdle: {
    es: '`__launch_bounds__` no cambiaría la ocupancia: los registros no son el límite.',
    en: '`__launch_bounds__` would not change occupancy: registers are not the limit.',
  },
  boundsUnknown: {
    es: 'Los registros son el límite, pero no se midió el efecto de `__launch_bounds__`.',
    en: 'Registers are the limit, but the effect of `__launch_bounds__` was not measured.',
  },
  sweep: { es: 'Tiempo según el bloque', en: 'Time by block size' },
  block: { es: 'Bloque', en: 'Block' },
  microseconds: { es: 'Tiempo (µs)', en: 'Time (µs)' },
  fastest: {
    es: 'Mediana y cuartiles con tamaño {size}. El más rápido: {block}, {time}.',
    en: 'Median and quartiles at size {size}. Fastest: {block}, {time}.',
  },
  wrongAt: {
    es: 'Sin medir (×), porque el resultado deja de ser correcto: {blocks}.',
    en: 'Not timed (×), because the result is no longer right: {blocks}.',
  },
  roofline: { es: 'Roofline', en: 'Roofline' },
  intensity: { es: 'Intensidad (FLOP/byte)', en: 'Intensity (FLOP/byte)' },
  memoryBound: {
    es: '{rate} GFLOP/s, el {share} de lo que permite la memoria ({bandwidth} GB/s medidos).',
    en: '{rate} GFLOP/s, {share} of what memory allows ({bandwidth} GB/s measured).',
  },
  computeBound: {
    es: '{rate} GFLOP/s, el {share} de lo que permite el cómputo ({peak} GFLOP/s medidos).',
    en: '{rate} GFLOP/s, {share} of what the arithmetic units allow ({peak} GFLOP/s measured).',
  },
  noRoofline: {
    es: 'Sin medir: faltan los picos de este dispositivo.',
    en: "Not measured: this device's peaks are missing.",
  },
  againstTuned: { es: 'Frente a nuestro kernel optimizado', en: 'Against our tuned kernel' },
  tuned: { es: 'Optimizado', en: 'Tuned' },
  ratio: {
    es: 'Con tamaño {size}, tu kernel tarda {ratio} veces lo que el nuestro. Esto no afecta a la nota.',
    en: 'At size {size}, your kernel takes {ratio} times as long as ours. This does not affect the grade.',
  },
  noTuned: {
    es: 'Sin medir: no tenemos un kernel optimizado para esta variante de la tarea.',
    en: 'Not measured: we have no tuned kernel for this form of the task.',
  },
} satisfies Record<string, Localised>;
