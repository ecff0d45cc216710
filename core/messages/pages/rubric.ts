import type { Localised } from '../../language.ts';

/** The words of the rubric's editor. */
export const rubricWords = {
  weights: { es: 'Puntos y pesos', en: 'Points and weights' },
  share: { es: '% de EC4', en: '% of EC4' },
  addUp: { es: '{rubric}: los criterios deben sumar 100', en: '{rubric}: the criteria must add up to 100' },
  taskWeights: { es: 'Peso de cada tarea (0 la descarta)', en: 'Weight of each task (0 drops it)' },
  courseShare: { es: 'EC4 en la nota del curso (%)', en: 'EC4 in the course grade (%)' },
  thresholds: { es: 'Umbrales', en: 'Thresholds' },
  blockSizes: { es: 'Tamaños de bloque aceptados', en: 'Accepted block sizes' },
  commas: { es: 'Separados por comas', en: 'Separated by commas' },
  sharedReuse: { es: 'Reutilización de mosaicos (veces)', en: 'Reuse of tiles (times)' },
  storeLanes: { es: 'Hilos activos por escritura (%)', en: 'Active lanes per store (%)' },
  loadLanes: { es: 'Hilos activos por lectura (%)', en: 'Active lanes per load (%)' },
  theoreticalOccupancy: { es: 'Ocupancia teórica (%)', en: 'Theoretical occupancy (%)' },
  achievedOccupancy: { es: 'Alcanzada, de la teórica (%)', en: 'Achieved, of the theoretical (%)' },
  resourceOccupancy: { es: 'Ocupancia por recursos (%)', en: 'Occupancy by resources (%)' },
  loadEfficiency: { es: 'Eficiencia de lectura (%)', en: 'Load efficiency (%)' },
  options: { es: 'Opciones', en: 'Options' },
  acceptCmake: { es: 'Aceptar CMake en lugar de un Makefile', en: 'Accept CMake in place of a Makefile' },
  acceptTunedBlockSize: {
    es: 'Aceptar otro tamaño de bloque si viene de la API de ocupancia o de medir varios',
    en: 'Accept another block size that came from the occupancy API or from timing several',
  },
  countEveryKernel: {
    es: 'Contar los fallos de todos los kernels lanzados, no solo los del mejor',
    en: 'Count faults in every launched kernel, not only in the best one',
  },
  mostPages: { es: 'Páginas del informe, como máximo', en: 'Most pages in a report' },
  pointsPerExtraPage: { es: 'Descuento por página de más', en: 'Points off for each extra page' },
  help: {
    es: 'Las notas se recalculan con la evidencia guardada, sin usar la GPU. Antes verás a quién afecta.',
    en: 'Grades are scored again from stored evidence, with no GPU. First you see who moves.',
  },
  asFile: { es: 'Editar como archivo', en: 'Edit as a file' },
  asForm: { es: 'Editar como formulario', en: 'Edit as a form' },
  file: { es: 'Rúbrica en YAML', en: 'The rubric as YAML' },
  fileHelp: {
    es: 'Aquí también se cambian los descriptores y el tope de cada hallazgo.',
    en: "The descriptors and each finding's cap can be changed here too.",
  },
  preview: { es: 'Ver a quién afecta', en: 'See who moves' },
  whoMoves: { es: 'Notas que cambian: {count} de {total}', en: 'Grades that move: {count} of {total}' },
  nobodyMoves: { es: 'Ninguna nota cambia con esta rúbrica.', en: 'No grade moves under this rubric.' },
  apply: { es: 'Aplicar la rúbrica', en: 'Apply the rubric' },
  restore: { es: 'Restaurar la original', en: 'Restore the built-in one' },
  withdrawn: { es: 'la nota nueva pide revisión', en: 'the new grade asks for review' },
} satisfies Record<string, Localised>;
