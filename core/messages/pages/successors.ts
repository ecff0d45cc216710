import type { Localised } from '../../language.ts';

/** New grades that wait to replace released ones. */
export const successorWords = {
  title: {
    es: 'Notas nuevas sin publicar: {count}',
    en: 'New grades not yet released: {count}',
  },
  help: {
    es: 'La nota publicada sigue vigente para el estudiante, las exportaciones y el LMS hasta que un docente publique la nueva. Los puntos no incluyen la penalización por retraso.',
    en: 'The released grade stands for the student, the exports and the LMS until an instructor releases the new one. Points are before any late penalty.',
  },
  release: {
    es: 'Publicar',
    en: 'Release',
  },
  releaseAll: {
    es: 'Publicar todas',
    en: 'Release all',
  },
  releaseAllWarning: {
    es: 'Notas que cambian: {count}. Bajan: {lower}. Provisionales o por revisar, que quedarán aceptadas: {doubtful}.',
    en: 'Grades that change: {count}. Going down: {lower}. Provisional or to be reviewed, which this accepts: {doubtful}.',
  },
  provisional: {
    es: 'provisional',
    en: 'provisional',
  },
  needsReview: {
    es: 'pide revisión',
    en: 'asks for review',
  },
} satisfies Record<string, Localised>;
