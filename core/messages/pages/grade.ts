import type { LineTraffic } from '../../evidence/evidence.ts';
import type { Verdict } from '../../grade/report-grade.ts';
import type { Localised } from '../../language.ts';

/** The words of a grade shown as a page. */
export const gradeWords = {
  title: { es: 'Calificación', en: 'Grade' },
  namedTitle: { es: 'Calificación de {name}', en: '{name} grade' },
  contents: { es: 'Contenido', en: 'Contents' },
  levels: { es: 'Niveles', en: 'Levels' },
  findings: { es: 'Hallazgos', en: 'Findings' },
  source: { es: 'Código fuente', en: 'Source' },
  report: { es: 'Informe', en: 'Report' },
  gradedOn: { es: 'Calificado en {device}', en: 'Graded on {device}' },
  outOf: { es: 'de {outOf}', en: 'of {outOf}' },
  upTo: { es: 'Tras la revisión, hasta {points}', en: 'After review, up to {points}' },
  estimated: { es: 'Estimación', en: 'Estimate' },
  needsReview: { es: 'Por revisar', en: 'Needs review' },
  task: { es: 'Tarea', en: 'Task' },
  status: { es: 'Resultado', en: 'Result' },
  kernel: { es: 'Kernel', en: 'Kernel' },
  place: { es: 'Ubicación', en: 'Place' },
  evidence: { es: 'Evidencia', en: 'Evidence' },
  nextLevel: { es: 'Para llegar al nivel {level}', en: 'To reach level {level}' },
  handIn: { es: 'Entrega lo que falta: {tasks}.', en: 'Hand in what is missing: {tasks}.' },
  takesReport: { es: 'Muéstralo en tu informe.', en: 'Show it in your report.' },
  occupancyFigures: { es: 'Medido, teórica / alcanzada:', en: 'Measured, theoretical / achieved:' },
  resourcesFigures: { es: 'Medido, registros / memoria compartida:', en: 'Measured, registers / shared memory:' },
  coalescingFigures: { es: 'Medido, eficiencia de lectura:', en: 'Measured, load efficiency:' },
  overridden: { es: 'Nivel fijado por el docente:', en: 'Level set by the instructor:' },
  nothingAgainst: { es: 'Ninguna de nuestras pruebas encontró un fallo.', en: 'None of our checks found a fault.' },
  noFindings: { es: 'No hay hallazgos: todas las pruebas pasaron.', en: 'No findings: every check passed.' },
  failingCase: {
    es: 'Descargar {name}, un programa pequeño que muestra este fallo',
    en: 'Download {name}, a small program that shows this failure',
  },
  cap: { es: '{criterion}: como máximo {cap}', en: '{criterion}: at most {cap}' },
  noSource: { es: 'No hay código fuente que mostrar.', en: 'There is no source to show.' },
  leftOut: {
    es: 'Archivos omitidos por su tamaño o su número: {files}.',
    en: 'Left out for their size or number: {files}.',
  },
  remarkCount: { es: 'Observaciones: {count}', en: 'Remarks: {count}' },
  trafficKey: {
    es: 'Bajo cada acceso a memoria se indica lo que cuesta en promedio una petición de un warp: hilos activos, y sectores de 32 bytes (memoria global) o pasadas por los bancos (memoria compartida).',
    en: "Under each memory access is what one warp's request costs on average: active lanes, and 32-byte sectors (global memory) or passes through the banks (shared memory).",
  },
  noTraffic: {
    es: 'Esta calificación no incluye mediciones por línea.',
    en: 'This grade holds no measurements by line.',
  },
  lanes: { es: '{lanes}/32 hilos', en: '{lanes}/32 lanes' },
  sectors: { es: 'sectores: {count}', en: 'sectors: {count}' },
  passes: { es: 'pasadas: {count}', en: 'bank passes: {count}' },
  fewest: { es: 'mínimo {count}', en: 'fewest {count}' },
  noReport: { es: 'No se entregó un informe.', en: 'No report was handed in.' },
  unreadable: {
    es: 'No se pudo leer el PDF; la causa está entre los hallazgos.',
    en: 'The PDF could not be read; the cause is among the findings.',
  },
  pages: { es: 'Páginas: {pages}', en: 'Pages: {pages}' },
  page: { es: 'pág. {page}', en: 'p. {page}' },
  gpus: { es: 'GPU que menciona: {gpus}', en: 'GPUs that it names: {gpus}' },
  penalty: { es: 'Puntos descontados por extensión: {points}', en: 'Points taken off for length: {points}' },
  noClaims: {
    es: 'No encontramos en el informe cifras ni afirmaciones que comprobar.',
    en: 'We found no figures or claims to check in the report.',
  },
  otherClaims: {
    es: 'Sin contradicción: {total} (confirmadas: {confirmed})',
    en: 'Not contradicted: {total} ({confirmed} confirmed)',
  },
  stated: { es: 'El informe', en: 'The report' },
  ours: { es: 'Nuestra cifra', en: 'Our figure' },
  met: { es: 'Cumplido', en: 'Met' },
  unmet: { es: 'Falta', en: 'Missing' },
} satisfies Record<string, Localised>;

export const levelNames: Record<number, Localised> = {
  4: { es: 'Destacado', en: 'Outstanding' },
  3: { es: 'Competente', en: 'Competent' },
  2: { es: 'En proceso', en: 'Developing' },
  1: { es: 'No logrado', en: 'Not achieved' },
  0: { es: 'No entregado', en: 'Not handed in' },
};

export const verdictWords: Record<Verdict, Localised> = {
  contradicted: { es: 'No coincide', en: 'Contradicted' },
  confirmed: { es: 'Confirmado', en: 'Confirmed' },
  'not-checkable': { es: 'No comprobable', en: 'Not checkable' },
};

export const accessWords: Record<LineTraffic['access'], Localised> = {
  'global-load': { es: 'Lectura global', en: 'Global load' },
  'global-store': { es: 'Escritura global', en: 'Global store' },
  'shared-load': { es: 'Lectura compartida', en: 'Shared load' },
  'shared-store': { es: 'Escritura compartida', en: 'Shared store' },
};
