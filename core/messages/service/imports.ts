import type { Localised } from '../../language.ts';

/** What an instructor is told about a CSV file. `{0}` and `{1}` are values from it. */
const importMessages = {
  encoding: {
    es: 'El archivo no es texto en {0}. Guárdalo como «CSV UTF-8», o elige otra codificación (Excel suele usar windows-1252).',
    en: 'The file is not {0} text. Save it as "CSV UTF-8", or choose another encoding (Excel often uses windows-1252).',
  },
  'too-large': { es: 'El archivo supera los {0} MiB o las {1} filas.', en: 'The file is over {0} MiB or {1} rows.' },
  malformed: { es: 'No se puede leer como CSV: {0}', en: 'It cannot be read as CSV: {0}' },
  'no-login-column': {
    es: 'Ninguna columna identifica al estudiante. Indica cuál es, o titúlala «login».',
    en: 'No column identifies the student. Say which one does, or head it "login".',
  },
  'no-mark-column': {
    es: 'No está claro qué columna tiene las notas. Indica cuál es.',
    en: 'It is not clear which column has the marks. Say which one does.',
  },
  'no-such-column': { es: 'No hay una columna «{0}».', en: 'There is no column "{0}".' },
  'repeated-column': { es: 'Hay dos columnas «{0}». Renombra una.', en: 'There are two columns "{0}". Rename one.' },
  'no-rows': { es: 'El archivo no tiene estudiantes.', en: 'The file has no students.' },
  'extra-cells': {
    es: 'La fila tiene más celdas que el encabezado. Pon entre comillas las que contengan el separador.',
    en: 'The row has more cells than the header. Put quotes around those that hold the separator.',
  },
  'no-login': { es: 'La columna «{0}» está vacía.', en: 'The column "{0}" is empty.' },
  'mangled-id': {
    es: 'La hoja de cálculo convirtió «{0}» en un número. Da formato de texto a la columna y expórtala de nuevo.',
    en: 'The spreadsheet has turned "{0}" into a number. Format the column as text, and export it again.',
  },
  'near-login': {
    es: '«{0}» se parece a «{1}», que ya está en la lista. Escríbelo igual si es la misma persona; si no, añádela a mano.',
    en: '"{0}" is very like "{1}", who is already listed. Spell it the same if they are one person; if not, add them by hand.',
  },
  'same-email': {
    es: '«{0}» tiene el correo de «{1}», que ya está en la lista. Elige la columna con la que se les identificó antes.',
    en: '"{0}" has the email of "{1}", who is already listed. Choose the column that identified them before.',
  },
  repeated: { es: '«{0}» ya aparece en la línea {1}.', en: '"{0}" is already on line {1}.' },
  invalid: { es: 'El valor «{1}» no sirve para «{0}».', en: 'The value "{1}" will not do for "{0}".' },
  'not-a-student': { es: 'No es un estudiante: «{0}».', en: 'Not a student: "{0}".' },
  'not-enrolled': { es: '«{0}» no es estudiante del curso.', en: '"{0}" is not a student of the course.' },
  'no-mark': { es: '«{0}» no tiene nota; se deja como está.', en: '"{0}" has no mark, and is left as they are.' },
  'bad-mark': { es: '«{0}» no es un número entre 0 y {1}.', en: '"{0}" is not a number from 0 to {1}.' },
  refused: { es: 'No se importó nada. Línea {0}: {1}', en: 'Nothing was imported. Line {0}: {1}' },
} satisfies Record<string, Localised>;

export type ImportMessage = keyof typeof importMessages;

export const importMessage = (lang: keyof Localised, key: ImportMessage, ...values: (string | number)[]): string =>
  importMessages[key][lang].replace(/\{(\d)\}/g, (_, index: string) => String(values[Number(index)]).slice(0, 300));
