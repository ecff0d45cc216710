import type { Localised } from '../../language.ts';

/** Moodle's own words, which its import compares letter by letter. Only the English has a space before the number. */
export const moodleSheetWords: Localised<{ participant: string; columns: string[] }> = {
  es: {
    participant: 'Participante',
    columns: [
      'Identificador',
      'Nombre completo',
      'Calificación',
      'Calificación máxima',
      'Última modificación (calificación)',
    ],
  },
  en: {
    participant: 'Participant ',
    columns: ['Identifier', 'Full name', 'Grade', 'Maximum grade', 'Last modified (grade)'],
  },
};

/** Why a hand-in of a class upload waits for an instructor. */
export const obstacleWords = {
  stranger: { es: 'No coincide con nadie de la lista.', en: 'It matches nobody on the roster.' },
  doubt: {
    es: 'Coincide con más de una persona, o con la misma que otra entrega.',
    en: 'It matches more than one person, or the same one as another hand-in.',
  },
} satisfies Record<string, Localised>;

/** What `warpgrade batch` prints and writes. */
const batchCommandWords = {
  found: { es: '{count} entregas ({layout})', en: '{count} hand-ins ({layout})' },
  stray: {
    es: '{name} no es la entrega de nadie, y no se califica',
    en: "{name} is nobody's hand-in, and is not graded",
  },
  graded: { es: 'calificada', en: 'graded' },
  provisional: { es: 'provisional', en: 'provisional' },
  review: { es: 'por revisar', en: 'needs review' },
  refused: { es: 'sin nota', en: 'no grade' },
  fault: { es: 'fallo del calificador', en: 'grader fault' },
  pending: { es: 'pendiente', en: 'pending' },
  ourFault: {
    es: 'El fallo no es de la entrega. Repite la orden para intentarlo de nuevo. ({detail})',
    en: "The fault is not the hand-in's. Run the command again to retry it. ({detail})",
  },
  summary: {
    es: '{graded} con nota, {review} por revisar y {none} sin nota. Todo está en {file}',
    en: '{graded} graded, {review} to review and {none} with no grade. It is all in {file}',
  },
  waitsFor: { es: 'Esperan a una persona: {criteria}.', en: 'These wait for a person: {criteria}.' },
  sheet: {
    es: 'Notas en {file}: {count}, sobre {outOf}. No incluye las que están por revisar. Repite con --out-of para otra escala, o con --part code para enviar solo el código.',
    en: 'Grades in {file}: {count}, out of {outOf}. Those to review are left out. Repeat with --out-of for another scale, or with --part code to send only the code.',
  },
  outInside: {
    es: 'La carpeta de --out no puede estar dentro de la carpeta de las entregas.',
    en: 'The folder for --out cannot be inside the folder of hand-ins.',
  },
  useBatch: {
    es: 'Para calificar a cada estudiante: warpgrade batch {target} --out CARPETA. Si todo es de una sola persona, añade --one-student.',
    en: "To grade each student: warpgrade batch {target} --out FOLDER. If it is all one person's, add --one-student.",
  },
  mayBeClass: {
    es: 'Las carpetas {names} se califican como un solo trabajo. Si son de distintos estudiantes, usa warpgrade batch.',
    en: "The folders {names} are graded as one piece of work. If they are different students', use warpgrade batch.",
  },
} satisfies Record<string, Localised>;

export function batchMessage(
  key: keyof typeof batchCommandWords,
  lang: keyof Localised,
  values: Record<string, string | number> = {},
): string {
  return batchCommandWords[key][lang].replace(/\{(\w+)\}/g, (_, name: string) => String(values[name]));
}
