import type { Localised } from '../../language.ts';

/** The words of the page where an instructor uploads the hand-ins of a whole class. */
export const classUploadWords = {
  title: { es: 'Subir las entregas de todo el grupo', en: "Upload the whole class's hand-ins" },
  help: {
    es: 'Sirve el zip de «Descargar todas las entregas» de Moodle o de Canvas, o un zip de la carpeta de GitHub Classroom. Todo cuenta como entregado a tiempo, y lo que no cambió desde la subida anterior no gasta un intento.',
    en: 'Use the zip from "Download all submissions" in Moodle or Canvas, or a zip of the GitHub Classroom folder. Everything counts as on time, and what has not changed since the last upload spends no attempt.',
  },
  file: { es: 'Archivo, de hasta 250 MiB', en: 'Archive, up to 250 MiB' },
  send: { es: 'Subir y calificar', en: 'Upload and grade' },
  progress: { es: '{finished} de {total} terminadas', en: '{finished} of {total} finished' },
  waiting: {
    es: 'Entregas que esperan tu decisión: {count}. Elige de quién es cada una, o corrige la lista y continúa.',
    en: 'Hand-ins that wait for your decision: {count}. Choose whose each one is, or correct the roster and continue.',
  },
  continue: { es: 'Continuar', en: 'Continue' },
  strays: { es: 'No son la entrega de nadie: {names}', en: "These are nobody's hand-in: {names}" },
  sender: { es: 'Nombre en el archivo', en: 'Name in the archive' },
  late: { es: 'Tarde según el LMS', en: 'Late in the LMS' },
  notSubmitted: { es: 'Sin asignar', en: 'Not assigned' },
  choose: { es: 'Elegir estudiante', en: 'Choose a student' },
  giveBack: { es: 'Devolver al LMS', en: 'Return to the LMS' },
  giveBackHelp: {
    es: 'Solo se incluyen las notas publicadas. Moodle lee la hoja únicamente si está en el mismo idioma que esta página.',
    en: 'Only released grades are included. Moodle reads the sheet only if it is in the same language as this page.',
  },
  outOf: { es: 'Calificación máxima en el LMS', en: 'Maximum grade in the LMS' },
  what: { es: 'Archivo', en: 'File' },
  sheet: { es: 'Hoja de notas', en: 'Sheet of grades' },
  feedback: { es: 'Zip de comentarios', en: 'Zip of feedback' },
  download: { es: 'Descargar', en: 'Download' },
} satisfies Record<string, Localised>;
