import type { Grade, TaskStatus } from '../../grade/grade.ts';
import type { Localised } from '../../language.ts';

/** The fixed words around a grade, wherever it is shown. */
export const labels = {
  undecided: { es: 'Sin decidir: pendiente de revisión', en: 'Undecided: waiting for review' },
  notHandedIn: { es: 'No entregado', en: 'Not handed in' },
  tasks: { es: 'Tareas', en: 'Tasks' },
  repository: { es: 'Repositorio', en: 'Repository' },
  costly: { es: 'Lo que resta puntos', en: 'What costs points' },
  costless: { es: 'Observaciones que no restan puntos', en: 'Remarks that cost nothing' },
  notes: { es: 'Lo que no pudimos decidir', en: 'What we could not settle' },
  level: { es: 'nivel', en: 'level' },
  atMost: { es: 'como máximo', en: 'at most' },
  alsoAt: { es: 'También en', en: 'Also at' },
  ifResolved: { es: 'tras la revisión, hasta', en: 'after review, up to' },
  ofCourse: { es: 'de la nota del curso', en: 'of the course grade' },
  estimate: {
    es: 'Estimación a partir de nuestras mediciones: no suma al total hasta que haya un informe o tu docente la confirme. El nivel 4 requiere tu propio informe.',
    en: 'An estimate from our measurements: it is not in the total until there is a report or your instructor confirms it. Level 4 takes your own report.',
  },
  notFinal: {
    es: 'La nota no es definitiva: tu docente debe revisar los criterios marcados.',
    en: 'The grade is not final: your instructor needs to review the marked criteria.',
  },
  estimateForStaff: {
    es: 'Estimación a partir de nuestras mediciones: no suma al total hasta que haya un informe o un docente la acepte.',
    en: 'An estimate from our measurements: it is not in the total until there is a report or an instructor accepts it.',
  },
  notFinalForStaff: {
    es: 'La nota no es definitiva: falta revisar los criterios marcados.',
    en: 'The grade is not final: the marked criteria have yet to be reviewed.',
  },
  provisional: {
    es: 'Nota provisional: los kernels se ejecutaron en la CPU.',
    en: 'Provisional grade: the kernels ran on the CPU.',
  },
  provisionalMark: { es: 'provisional', en: 'provisional' },
  notMeasured: { es: 'sin medir', en: 'not measured' },
  measurements: { es: 'Mediciones', en: 'Measurements' },
  time: { es: 'Tiempo', en: 'Time' },
  theoretical: { es: 'Ocup. teórica', en: 'Theor. occ.' },
  achieved: { es: 'Alcanzada', en: 'Achieved' },
  limiter: { es: 'Límite', en: 'Limit' },
  registers: { es: 'Registros', en: 'Registers' },
  coalescing: { es: 'Coalescing', en: 'Coalescing' },
  filled: { es: 'con la GPU llena', en: 'with the GPU full' },
  branch: { es: 'rama', en: 'branch' },
  refNeedsUrl: {
    es: '--ref solo se aplica a una URL de Git. Una carpeta se califica tal como está.',
    en: '--ref applies only to a Git URL. A folder is graded as it is.',
  },
} satisfies Record<string, Localised>;

export const statusLabels: Record<TaskStatus, Localised> = {
  correct: { es: 'correcto', en: 'correct' },
  imprecise: { es: 'impreciso', en: 'imprecise' },
  wrong: { es: 'incorrecto', en: 'wrong' },
  crashed: { es: 'falla', en: 'crashed' },
  unrecognised: { es: 'sin reconocer', en: 'unrecognised' },
  missing: { es: 'no entregado', en: 'not handed in' },
};

export const limiterLabels = {
  warps: { es: 'warps', en: 'warps' },
  blocks: { es: 'bloques', en: 'blocks' },
  registers: { es: 'registros', en: 'registers' },
  'shared-memory': { es: 'mem. compartida', en: 'shared memory' },
} satisfies Record<string, Localised>;

export const stageLabels = {
  checkout: { es: 'Obteniendo el código', en: 'Fetching the code' },
  build: { es: 'Compilando', en: 'Building' },
  observe: { es: 'Ejecutando los programas', en: 'Running the programs' },
  recognise: { es: 'Reconociendo los kernels', en: 'Recognising the kernels' },
  validate: { es: 'Probando los kernels con datos nuevos', en: 'Testing the kernels on fresh data' },
  experiment: { es: 'Probando el código del host', en: 'Testing the host code' },
  profile: { es: 'Perfilando', en: 'Profiling' },
  report: { es: 'Leyendo el informe', en: 'Reading the report' },
  score: { es: 'Calculando la nota', en: 'Scoring' },
} satisfies Record<string, Localised>;

/** What a grade's total is called. The word is the same in both languages. */
export const totalTitle = ({ ec4 }: Pick<Grade, 'ec4'>): string => (ec4 ? 'EC4' : 'Total');
