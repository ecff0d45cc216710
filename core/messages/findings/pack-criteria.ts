import type { Wordings } from './wording.ts';

const regrade = {
  es: 'Tu docente debe volver a calificar la entrega. Esto no te resta puntos.',
  en: 'Your instructor needs to regrade the submission. This costs you nothing.',
};

/** Why a criterion that a pack sets could not be decided. */
export const packReasons = {
  'needs-regrade/task': {
    es: { message: 'La tarea {task} se añadió o cambió después de examinar esta entrega.', hint: regrade.es },
    en: { message: 'The task {task} was added or changed after this submission was examined.', hint: regrade.en },
  },
} satisfies Wordings;
