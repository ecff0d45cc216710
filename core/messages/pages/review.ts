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
  everyTask: { es: 'Todas las tareas entregadas', en: 'Every task that was handed in' },
  notHandedIn: { es: '{task} (no entregada)', en: '{task} (not handed in)' },
  needsReport: {
    es: 'Esta entrega no tiene informe, así que sus niveles de perfilado no se pueden fijar.',
    en: 'This submission has no report, so its profiling levels cannot be set.',
  },
  overrideOf: { es: '{scope}: nivel {level} fijado a mano', en: '{scope}: level {level} set by hand' },
  takeBack: { es: 'Retirar', en: 'Take back' },
  takeBackHelp: {
    es: 'La nota se recalcula como si este nivel no se hubiera fijado. El historial conserva ambos pasos.',
    en: 'The grade is scored as if this level had never been set. The audit trail keeps both steps.',
  },
  acceptedBy: { es: 'Aceptada por {by}', en: 'Accepted by {by}' },
  takeBackAcceptance: { es: 'Retirar la aceptación', en: 'Take the acceptance back' },
  takeBackAcceptanceWarning: {
    es: 'La nota vuelve a esperar una revisión y deja de estar publicada, salvo con publicación automática. Lo que ya se envió al LMS se queda allí.',
    en: 'The grade waits for review again and is no longer released, unless release is automatic. What was already sent to the LMS stays there.',
  },
  dismiss: { es: 'Descartar', en: 'Dismiss' },
  dismissTitle: { es: 'Descartar el hallazgo', en: 'Dismiss the finding' },
  dismissHelp: {
    es: 'La nota se recalcula sin él, y el estudiante deja de verlo. El motivo queda en el historial.',
    en: 'The grade is scored again without it, and the student no longer sees it. The reason goes into the audit trail.',
  },
  dismissed: { es: 'Hallazgos descartados', en: 'Dismissed findings' },
  otherFindings: { es: 'Otros hallazgos', en: 'Other findings' },
  restore: { es: 'Restaurar', en: 'Restore' },
  attempt: { es: 'intento {at} de {total}', en: 'attempt {at} of {total}' },
  counts: { es: 'Cuenta', en: 'Counts' },
  doesNotCount: { es: 'No cuenta', en: 'Does not count' },
  onTime: { es: 'A tiempo', en: 'On time' },
  afterPenalty: { es: '{points} tras el descuento', en: '{points} after the penalty' },
  openCounting: { es: 'Abrir el que cuenta', en: 'Open the one that counts' },
  noReportHere: { es: 'sin informe en esta entrega', en: 'no report in this submission' },
  noAttemptHere: { es: 'esta entrega no es un intento', en: 'this submission is not an attempt' },
  keyTask: { es: 'tarea', en: 'task' },
  keyComment: { es: 'comentar', en: 'comment' },
  reasonHelp: { es: 'El estudiante lo verá. Enter guarda.', en: 'The student will see it. Enter saves.' },
  levelSet: { es: 'Nivel guardado.', en: 'Level saved.' },
  file: { es: 'Archivo', en: 'File' },
  keys: { es: 'Atajos de teclado', en: 'Keyboard shortcuts' },
  keyCriterion: { es: 'criterio', en: 'criterion' },
  markHelp: {
    es: 'Opcional. El estudiante lo verá. Enter guarda.',
    en: 'Optional. The student will see it. Enter saves.',
  },
  markComment: { es: 'Comentario', en: 'Comment' },
  markedByHand: { es: 'Calificado a mano', en: 'Marked by hand' },
  toMark: { es: 'por calificar', en: 'to mark' },
  keyLevel: { es: 'nivel', en: 'level' },
  keyEvidence: { es: 'siguiente evidencia', en: 'next evidence' },
  keyPage: { es: 'página del PDF', en: 'PDF page' },
  keySubmission: { es: 'entrega', en: 'submission' },
  keyAccept: { es: 'aceptar y seguir', en: 'accept and go on' },
  keyLeave: { es: 'salir del campo', en: 'leave a field' },
} satisfies Record<string, Localised>;

/** The words of reviewers' comments. */
export const commentWords = {
  comments: { es: 'Comentarios del docente', en: "Instructor's comments" },
  commentOnLine: { es: 'Comentar una línea', en: 'Comment on a line' },
  commentOnThisLine: { es: 'Comentar la línea {line}', en: 'Comment on line {line}' },
  commentOnPage: { es: 'Comentar la página', en: 'Comment on the page' },
  comment: { es: 'Comentario', en: 'Comment' },
  help: {
    es: 'El estudiante lo verá cuando se publique la nota. No cambia los puntos.',
    en: 'The student sees it once the grade is released. It changes no points.',
  },
  line: { es: 'Línea', en: 'Line' },
  reuse: { es: 'Reutilizar un comentario', en: 'Reuse a comment' },
  writeNew: { es: 'Escribir uno nuevo', en: 'Write a new one' },
  editTitle: { es: 'Editar el comentario', en: 'Edit the comment' },
  delete: { es: 'Eliminar', en: 'Delete' },
  deleteWarning: {
    es: 'El comentario se elimina de esta entrega. El historial conserva su texto.',
    en: 'The comment is deleted from this submission. The audit trail keeps its text.',
  },
} satisfies Record<string, Localised>;

/** The words of the form that corrects what was recognised. */
export const correctionWords = {
  help: {
    es: 'El mismo commit se compila y se prueba de nuevo. Si se tomó un kernel equivocado para una tarea, o ninguno, elige el correcto.',
    en: 'The same commit is built and tested again. If the wrong kernel was taken for a task, or none, choose the right one.',
  },
  automatic: { es: 'Que lo decida Warpgrade', en: 'Let Warpgrade decide' },
  taken: { es: 'Ahora se califica {kernel}.', en: '{kernel} is graded now.' },
  roles: {
    es: 'Papel de cada argumento de {kernel} (opcional)',
    en: 'The role of each argument of {kernel} (optional)',
  },
  commands: { es: 'Cómo ejecutar los programas (opcional)', en: 'How to run the programs (optional)' },
  commandsHelp: {
    es: 'Una orden por línea, por ejemplo ./bin/matrices 128 16',
    en: 'One command to a line, such as ./bin/matrices 128 16',
  },
  clear: { es: 'Quitar la corrección anterior', en: 'Remove the earlier correction' },
  clearHelp: {
    es: 'Vuelve a valer el warpgrade.yml del repositorio, si lo hay.',
    en: "The repository's own warpgrade.yml applies again, if it has one.",
  },
} satisfies Record<string, Localised>;

/** The roles that a kernel's argument can have, by their names in warpgrade.yml. */
export const roleWords = {
  input: { es: 'Entrada', en: 'Input' },
  output: { es: 'Salida', en: 'Output' },
  'in-out': { es: 'Entrada y salida', en: 'Input and output' },
  mask: { es: 'Máscara', en: 'Mask' },
  scratch: { es: 'Espacio de trabajo', en: 'Scratch space' },
  length: { es: 'Longitud', en: 'Length' },
  rows: { es: 'Filas', en: 'Rows' },
  columns: { es: 'Columnas', en: 'Columns' },
  inner: { es: 'Dimensión interior', en: 'Inner dimension' },
  channels: { es: 'Canales', en: 'Channels' },
  'mask-size': { es: 'Tamaño de la máscara', en: 'Size of the mask' },
  other: { es: 'Otro: dejarlo como está', en: 'Other: leave it as it is' },
} satisfies Record<string, Localised>;
