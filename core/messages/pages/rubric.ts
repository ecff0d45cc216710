import type { Localised } from '../../language.ts';

/** The words of the rubric's editor. */
export const rubricWords = {
  weights: { es: 'Puntos y pesos', en: 'Points and weights' },
  share: { es: '% de {whole}', en: '% of {whole}' },
  addUp: { es: '{rubric}: los criterios deben sumar 100', en: '{rubric}: the criteria must add up to 100' },
  taskWeights: { es: 'Peso de cada tarea (0 la descarta)', en: 'Weight of each task (0 drops it)' },
  courseShare: { es: 'Peso en la nota del curso (%)', en: 'Share of the course grade (%)' },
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
  file: { es: 'pack.yml', en: 'pack.yml' },
  fileHelp: {
    es: 'Aquí también se cambian las tareas, los criterios, los descriptores y el tope de cada hallazgo.',
    en: "The tasks, the criteria, the descriptors and each finding's cap can be changed here too.",
  },
  preview: { es: 'Ver a quién afecta', en: 'See who moves' },
  whoMoves: { es: 'Notas que cambian: {count} de {total}', en: 'Grades that move: {count} of {total}' },
  nobodyMoves: { es: 'Ninguna nota cambia con esta rúbrica.', en: 'No grade moves under this rubric.' },
  apply: { es: 'Aplicar la rúbrica', en: 'Apply the rubric' },
  restore: { es: 'Restaurar la original', en: 'Restore the built-in one' },
  withdrawn: { es: 'la nota nueva pide revisión', en: 'the new grade asks for review' },
} satisfies Record<string, Localised>;

/** The words for choosing, trying and saving an assignment's pack. */
export const packWords = {
  source: { es: 'Tareas y criterios', en: 'Tasks and criteria' },
  builtIn: { es: 'Un paquete incluido', en: 'A built-in pack' },
  tasks: { es: 'Elegir tareas de la biblioteca', en: 'Pick tasks from the library' },
  yaml: { es: 'Escribir pack.yml', en: 'Write pack.yml' },
  file: { es: 'Subir un paquete', en: 'Upload a pack' },
  pack: { es: 'Paquete', en: 'Pack' },
  report: { es: 'Pedir un informe de perfilado', en: 'Ask for a profiling report' },
  archive: { es: 'La carpeta del paquete, en un zip', en: "The pack's folder, as a zip" },
  archiveHelp: {
    es: 'Con pack.yml y, si las tiene, las carpetas tasks, starter, tests y solution. Hasta 16 MiB.',
    en: 'With pack.yml, and the folders tasks, starter, tests and solution if it has them. Up to 16 MiB.',
  },
  replace: { es: 'Cambiar de paquete', en: 'Change the pack' },
  replaceHelp: {
    es: 'Sustituye las tareas, los criterios y los archivos actuales. Antes de guardar podrás probarlo.',
    en: 'This replaces the present tasks, criteria and files. You can try it before you save.',
  },
  download: { es: 'Descargar el paquete', en: 'Download the pack' },
  downloadPublic: { es: 'Archivos de la actividad', en: "The assignment's files" },
  files: { es: 'Archivos del paquete: {count}', en: 'Files in the pack: {count}' },
  needsRegradeTitle: { es: 'Este cambio requiere recalificar', en: 'This change needs a regrade' },
  needsRegrade: {
    es: 'Cambia lo que hay que ejecutar o leer, así que la evidencia guardada no basta. Las notas publicadas siguen vigentes hasta que publiques las nuevas. Después de aplicarlo podrás recalificar.',
    en: 'It changes what has to be run or read, so the stored evidence is not enough. Released grades stand until you release the new ones. Once it is applied, you can regrade.',
  },
  outdated: {
    es: 'Entregas que se ejecutaron con otra versión del paquete: {count}.',
    en: 'Submissions that were run with another version of the pack: {count}.',
  },
  regrade: { es: 'Recalificarlas', en: 'Regrade them' },
  fault: {
    es: 'Una referencia del paquete no compila, y las entregas esperan sin perder nada. Corrígela, sube el paquete y recalifica.',
    en: "One of the pack's references does not compile, and submissions wait at no cost. Correct it, upload the pack and regrade.",
  },
  tryOn: { es: 'Probar con una entrega', en: 'Try it on a submission' },
  tryHelp: { es: 'La prueba no cambia ninguna nota.', en: 'A trial changes no grade.' },
  try: { es: 'Probar', en: 'Try' },
  trying: { es: 'Compilando y ejecutando la entrega…', en: 'Building and running the submission…' },
  trialFailed: { es: 'La prueba no pudo terminar:', en: 'The trial could not finish:' },
  trialTotal: {
    es: 'Total ahora: {before}. Con este paquete: {after}.',
    en: 'Total now: {before}. With this pack: {after}.',
  },
  levels: { es: 'Ver los niveles', en: 'See the levels' },
} satisfies Record<string, Localised>;
