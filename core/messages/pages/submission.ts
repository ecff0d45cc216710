import type { Localised } from '../../language.ts';

/** The words of handing work in and of following it. */
export const submissionWords = {
  submission: { es: 'Entrega', en: 'Submission' },
  submissions: { es: 'Todas las entregas', en: 'Every submission' },
  handInCode: { es: 'Entregar el código', en: 'Submit code' },
  handInReport: { es: 'Entregar el informe', en: 'Submit the report' },
  handInForReport: { es: 'Entregar código solo para el informe', en: 'Submit code for the report only' },
  granted: { es: 'Concedida', en: 'Granted' },
  zoom: { es: 'Ampliar', en: 'Zoom' },
  fit: { es: 'Ajustar', en: 'Fit' },
  send: { es: 'Entregar', en: 'Submit' },
  repoUrl: { es: 'URL del repositorio', en: 'Repository URL' },
  ref: { es: 'Rama, etiqueta o commit (opcional)', en: 'Branch, tag or commit (optional)' },
  refHelp: {
    es: 'Si queda vacío, se califica la rama que indique la URL o, si no indica ninguna, la principal.',
    en: 'If this is empty, the branch in the URL is graded, or else the default branch.',
  },
  pdf: { es: 'Informe en PDF', en: 'Report as PDF' },
  optionalPdf: { es: 'Informe en PDF (opcional)', en: 'Report as PDF (optional)' },
  laterHelp: {
    es: 'Se puede entregar después: no gasta un intento del código ni lo retrasa.',
    en: 'It can be handed in later: it spends no attempt at the code and does not make it late.',
  },
  reportHelp: {
    es: 'Sus cifras se comprueban contra el código de esta entrega:',
    en: 'Its figures are checked against the code of this submission:',
  },
  reportOnly: { es: 'Solo informe', en: 'Report only' },
  reportOnlyHelp: {
    es: 'Sirve cuando el código cambió para el informe y la nota del código debe quedar como está.',
    en: 'This is for code that changed for the report, when the grade of the code should be left alone.',
  },
  codeFirst: {
    es: 'El código se entrega primero: el informe se comprueba contra él.',
    en: 'The code comes first: the report is checked against it.',
  },
  closed: { es: 'No se admiten más intentos.', en: 'No more attempts are taken.' },
  due: { es: 'Plazo', en: 'Due' },
  closes: { es: 'Cierre', en: 'Closes' },
  attempts: { es: 'Intentos', en: 'Attempts' },
  used: { es: '{used} de {allowed}', en: '{used} of {allowed}' },
  unlimited: { es: '{used}, sin límite', en: '{used}, no limit' },
  penalty: { es: 'Retraso', en: 'Lateness' },
  perDay: { es: '−{percent} % por día', en: '−{percent} % a day' },
  feedback: { es: 'Ver los comentarios', en: 'See the feedback' },
  counts: { es: 'Cuenta', en: 'Counts' },
  choose: { es: 'Que cuente este', en: 'Make this count' },
  unchoose: { es: 'Volver a la regla', en: 'Back to the rule' },
  extend: { es: 'Prórroga', en: 'Extension' },
  newDue: { es: 'Nuevo plazo', en: 'New deadline' },
  extendHelp: {
    es: 'El cierre se mueve lo mismo. Vacío retira la prórroga.',
    en: 'The closing time moves by as much. Empty takes it back.',
  },
  extraAttempts: { es: 'Intentos adicionales', en: 'Extra attempts' },
  otherMark: { es: 'Nota sobre 100', en: 'Mark out of 100' },
  received: { es: 'Recibida', en: 'Received' },
  repository: { es: 'Repositorio', en: 'Repository' },
  branch: { es: 'Rama', en: 'Branch' },
  askedRef: { es: 'Referencia indicada', en: 'Ref asked for' },
  notFetched: { es: 'Repositorio por corregir', en: 'Repository to be corrected' },
  willBeLate: {
    es: 'El plazo ya venció. Días de retraso: {days}. Descuento: {percent} %.',
    en: 'The deadline has passed. Days late: {days}. Penalty: {percent} %.',
  },
  willBeLast: { es: 'Este es el último intento.', en: 'This is the last attempt.' },
  willReplace: {
    es: 'Este intento sustituirá al que cuenta ahora ({points} puntos), aunque su nota sea menor.',
    en: 'This attempt will replace the one that counts now ({points} points), even if its grade is lower.',
  },
  willReplaceUnseen: {
    es: 'Este intento sustituirá al anterior, aunque su nota sea menor.',
    en: 'This attempt will replace the earlier one, even if its grade is lower.',
  },
  commit: { es: 'Commit', en: 'Commit' },
  acceptedBy: { es: 'Aceptada por', en: 'Accepted by' },
  queued: { es: 'En cola', en: 'Queued' },
  running: { es: 'Calificando', en: 'Being graded' },
  pending: { es: 'Calificando', en: 'Being graded' },
  graded: { es: 'Calificada', en: 'Graded' },
  failed: { es: 'No se pudo calificar', en: 'Could not be graded' },
  superseded: { es: 'Sustituida', en: 'Superseded' },
  unreadable: { es: 'PDF ilegible', en: 'Unreadable PDF' },
  'grader-fault': { es: 'Fallo del calificador', en: 'Grader fault' },
  readingReport: { es: 'Leyendo el informe', en: 'Reading the report' },
  position: { es: 'Puesto {position} en la cola', en: 'Number {position} in the queue' },
  waitMinutes: { es: 'Espera estimada: {count} min.', en: 'Estimated wait: {count} min.' },
  waitSeconds: { es: 'Espera estimada: {count} s.', en: 'Estimated wait: {count} s.' },
  mayLeave: {
    es: 'Esta página se actualiza sola. Se puede cerrar: cuenta la hora en que recibimos la entrega.',
    en: 'This page updates itself. It can be closed: what counts is when we received the submission.',
  },
  beforePenalty: {
    es: 'Las notas de esta página son anteriores al descuento.',
    en: 'The grades on this page are before the penalty.',
  },
  regrade: { es: 'Recalificar', en: 'Regrade' },
  studentIsTold: { es: 'El estudiante ve este mensaje:', en: 'The student sees this message:' },
  revokeLink: {
    es: 'Revocar el enlace de estado',
    en: 'Revoke the status link',
  },
  revokeLinkHelp: {
    es: 'El enlace que abre esta entrega sin cuenta dejará de funcionar, también si ya se envió al LMS. Recibirás uno nuevo.',
    en: 'The link that opens this submission with no account will stop working, even if it was sent to the LMS. You will get a new one.',
  },
  newLink: {
    es: 'Enlace nuevo',
    en: 'New link',
  },
  files: { es: 'Archivos', en: 'Files' },
  notText: {
    es: 'Este archivo es binario o demasiado grande para mostrarlo.',
    en: 'This file is binary, or too large to show.',
  },
  pageOf: { es: 'Página {page} de {pages}', en: 'Page {page} of {pages}' },
  previousPage: { es: 'Página anterior', en: 'Previous page' },
  nextPage: { es: 'Página siguiente', en: 'Next page' },
  noPages: {
    es: 'No hay imágenes de sus páginas. Descarga el PDF para verlo.',
    en: 'There are no pictures of its pages. Download the PDF to see it.',
  },
} satisfies Record<string, Localised>;

/** Why there is no study yet. */
export const studyWords = {
  none: {
    es: 'El barrido de bloques, el Roofline y el perfil completo no se midieron para esta entrega.',
    en: 'The block-size sweep, the Roofline and the full profile were not measured for this submission.',
  },
  queued: {
    es: 'El barrido de bloques y el Roofline se medirán cuando la GPU quede libre. No afectan a la nota.',
    en: 'The block-size sweep and the Roofline will be measured when the GPU is free. They do not affect the grade.',
  },
  failed: {
    es: 'El barrido de bloques y el Roofline no se midieron por un fallo del calificador. No afectan a la nota.',
    en: 'The block-size sweep and the Roofline were not measured, because the grader failed. They do not affect the grade.',
  },
  withheld: {
    es: 'El barrido de bloques, el Roofline y el perfil completo se mostrarán cuando venza el plazo del informe.',
    en: 'The block-size sweep, the Roofline and the full profile are shown once the report is due.',
  },
} satisfies Record<string, Localised>;
