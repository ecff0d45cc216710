import type { Localised } from '../../language.ts';

/** The words of the review queue and of the review screen. */
export const reviewWords = {
  queue: { es: 'Cola de revisión', en: 'Review queue' },
  queueHelp: { es: 'Solo lo que necesita a una persona.', en: 'Only what needs a person.' },
  start: { es: 'Empezar a revisar', en: 'Start reviewing' },
  review: { es: 'Revisar', en: 'Review' },
  why: { es: 'Por qué', en: 'Why' },
  nothing: { es: 'No hay nada por revisar', en: 'Nothing to review' },
  nothingHelp: {
    es: 'Aquí aparecen las notas provisionales y las que el calificador no pudo decidir.',
    en: 'Provisional grades, and those that the grader could not settle, appear here.',
  },
  acceptAll: { es: 'Aceptar todas', en: 'Accept all' },
  acceptAllWarning: {
    es: 'Las notas de la cola quedarán como definitivas tal como están. Un nivel sin decidir no suma puntos.',
    en: 'The grades in the queue become final as they stand. An undecided level adds no points.',
  },
  rerun: { es: 'Repetir en una GPU', en: 'Redo on a GPU' },
  rerunWarning: {
    es: 'Las notas provisionales se repetirán cuando haya un worker con GPU. Mientras tanto se mantienen.',
    en: 'Provisional grades are redone when there is a worker with a GPU. They stand meanwhile.',
  },
  position: { es: '{at} de {total}', en: '{at} of {total}' },
  accept: { es: 'Aceptar y seguir', en: 'Accept and go on' },
  fullView: { es: 'Ver la entrega', en: 'Open the submission' },
  setLevel: { es: 'Fijar el nivel', en: 'Set the level' },
  appliesTo: { es: 'Se aplica a', en: 'Applies to' },
  whole: { es: 'Todo el criterio', en: 'The whole criterion' },
  reasonHelp: { es: 'El estudiante lo verá. Enter guarda.', en: 'The student will see it. Enter saves.' },
  levelSet: { es: 'Nivel guardado.', en: 'Level saved.' },
  file: { es: 'Archivo', en: 'File' },
  keys: { es: 'Atajos de teclado', en: 'Keyboard shortcuts' },
  keyCriterion: { es: 'criterio', en: 'criterion' },
  keyLevel: { es: 'nivel', en: 'level' },
  keyEvidence: { es: 'siguiente evidencia', en: 'next evidence' },
  keyPage: { es: 'página del PDF', en: 'PDF page' },
  keySubmission: { es: 'entrega', en: 'submission' },
  keyAccept: { es: 'aceptar y seguir', en: 'accept and go on' },
  keyLeave: { es: 'salir del campo', en: 'leave a field' },
} satisfies Record<string, Localised>;
