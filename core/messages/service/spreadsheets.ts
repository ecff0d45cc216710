import type { Localised } from '../../language.ts';

/** What an instructor is told about a roster or a mark sheet. `{0}`, `{1}` and `{2}` are values from it. */
const importMessages = {
  'not-text': {
    es: 'El archivo no es texto que se pueda leer. Guárdalo como «CSV UTF-8».',
    en: 'The file is not text that can be read. Save it as "CSV UTF-8".',
  },
  'bad-workbook': {
    es: 'El archivo está dañado, tiene contraseña o no es una hoja de cálculo. Guárdalo como .xlsx, sin contraseña.',
    en: 'The file is damaged, has a password or is not a spreadsheet. Save it as .xlsx, with no password.',
  },
  'too-large': { es: 'El archivo supera los {0} MiB o las {1} filas.', en: 'The file is over {0} MiB or {1} rows.' },
  'too-large-unpacked': {
    es: 'El libro es demasiado grande al descomprimirlo (el límite es de {0} MiB). Guarda como CSV solo la hoja que necesitas.',
    en: 'The workbook is too large once unpacked (the limit is {0} MiB). Save only the sheet that you need, as CSV.',
  },
  'open-quote': {
    es: 'Unas comillas se abren y no se cierran en «{0}». Ciérralas o quítalas.',
    en: 'A quotation mark is opened and never closed in "{0}". Close it or remove it.',
  },
  garbled: {
    es: '«{0}» tiene letras dañadas, como pasa al mezclar codificaciones. Escríbelo de nuevo y guarda el archivo como .xlsx.',
    en: '"{0}" has damaged letters, as happens when encodings are mixed. Type it again, and save the file as .xlsx.',
  },
  'several-sheets': {
    es: 'Varias hojas tienen estudiantes: {0}. Elige una.',
    en: 'Several sheets have students: {0}. Choose one.',
  },
  'no-such-sheet': { es: 'No hay una hoja «{0}». Elige otra.', en: 'There is no sheet "{0}". Choose another.' },
  'no-header': {
    es: '«{0}» parece un estudiante y no un encabezado. Añade encima una fila con el título de cada columna, como «usuario».',
    en: '"{0}" looks like a student and not a header. Add a row above it with a title for each column, such as "login".',
  },
  'no-login-column': {
    es: 'Ninguna columna identifica al estudiante ({0}). Indica cuál es, o titúlala «usuario».',
    en: 'No column identifies the student ({0}). Say which one does, or head it "login".',
  },
  'no-mark-column': {
    es: 'No está claro qué columna tiene las notas ({0}). Indica cuál es.',
    en: 'It is not clear which column has the marks ({0}). Say which one does.',
  },
  'no-such-column': { es: 'No hay una columna «{0}». Elige otra.', en: 'There is no column "{0}". Choose another.' },
  'repeated-column': { es: 'Hay dos columnas «{0}». Renombra una.', en: 'There are two columns "{0}". Rename one.' },
  'no-rows': { es: 'El archivo no tiene estudiantes.', en: 'The file has no students.' },
  'extra-cells': {
    es: 'La fila tiene más celdas que el encabezado: sobra «{0}». Pon entre comillas las que contengan el separador, o da título a esa columna.',
    en: 'The row has more cells than the header: "{0}" is left over. Put quotes around those that hold the separator, or give that column a title.',
  },
  'no-login': {
    es: 'La columna «{0}» está vacía en «{1}». Complétala, o elige otra columna.',
    en: 'The column "{0}" is empty in "{1}". Fill it in, or choose another column.',
  },
  'mangled-id': {
    es: 'La hoja de cálculo convirtió «{0}» en un número. Da formato de texto a la columna y expórtala de nuevo.',
    en: 'The spreadsheet has turned "{0}" into a number. Format the column as text, and export it again.',
  },
  'near-login': {
    es: '«{0}» se parece a «{1}», que ya está en la lista. Escríbelo igual si es la misma persona; si no, añádela a mano.',
    en: '"{0}" is very like "{1}", who is already listed. Spell it the same if they are one person; if not, add them by hand.',
  },
  'same-email': {
    es: '«{0}» tiene el correo de «{1}», que ya está en la lista. Escribe «{1}» si es la misma persona; si no, corrige el correo.',
    en: '"{0}" has the email of "{1}", who is already listed. Write "{1}" if they are one person; if not, correct the email.',
  },
  'same-name': {
    es: '«{0}» se llama igual que «{1}», que ya está en la lista. Escribe «{1}» si es la misma persona; si no, añádela a mano.',
    en: '"{0}" has the name of "{1}", who is already listed. Write "{1}" if they are one person; if not, add them by hand.',
  },
  repeated: {
    es: '«{0}» ya aparece en la línea {1}, con otros datos. Deja una sola fila.',
    en: '"{0}" is already on line {1}, with other values. Keep only one row.',
  },
  copy: { es: '«{0}» repite la línea {1}.', en: '"{0}" repeats line {1}.' },
  invalid: {
    es: 'El valor «{1}» no sirve para «{0}». Corrígelo, o no uses esa columna.',
    en: 'The value "{1}" will not do for "{0}". Correct it, or do not use that column.',
  },
  'not-a-student': { es: 'No es un estudiante: «{0}».', en: 'Not a student: "{0}".' },
  staff: {
    es: '«{0}» es docente o ayudante del curso, y se deja como está.',
    en: '"{0}" is on the staff of the course, and is left as they are.',
  },
  'not-enrolled': {
    es: '«{0}» no es estudiante del curso. Corrige el usuario, quita la fila o añádelo a la lista.',
    en: '"{0}" is not a student of the course. Correct the login, remove the row or add them to the roster.',
  },
  'no-mark': { es: '«{0}» no tiene nota; se deja como está.', en: '"{0}" has no mark, and is left as they are.' },
  'bad-mark': {
    es: '«{0}» no es un número entre 0 y {1}. Corrígelo, deja la celda vacía o cambia la escala.',
    en: '"{0}" is not a number from 0 to {1}. Correct it, empty the cell or change the scale.',
  },
  refused: { es: 'No se importó nada. Línea {0}: {1}', en: 'Nothing was imported. Line {0}: {1}' },
} satisfies Record<string, Localised>;

export type ImportMessage = keyof typeof importMessages;

export const importMessage = (lang: keyof Localised, key: ImportMessage, ...values: (string | number)[]): string =>
  importMessages[key][lang].replace(/\{(\d)\}/g, (_, index: string) => String(values[Number(index)]).slice(0, 300));

/** The headers of the grades as a spreadsheet for people. */
export const gradeSheetWords = {
  sheet: { es: 'Notas', en: 'Grades' },
  login: { es: 'Usuario', en: 'Login' },
  name: { es: 'Nombre', en: 'Name' },
  email: { es: 'Correo', en: 'Email' },
  section: { es: 'Grupo', en: 'Section' },
  team: { es: 'Equipo', en: 'Team' },
  code: { es: 'Código (sobre 100)', en: 'Code (out of 100)' },
  codeState: { es: 'Estado del código', en: 'State of the code' },
  codePenalty: { es: 'Descuento del código (%)', en: 'Penalty on the code (%)' },
  profiling: { es: 'Perfilado (sobre 100)', en: 'Profiling (out of 100)' },
  profilingState: { es: 'Estado del perfilado', en: 'State of the profiling' },
  profilingPenalty: { es: 'Descuento del perfilado (%)', en: 'Penalty on the profiling (%)' },
  other: { es: 'Resto de {whole} (sobre 100)', en: 'Rest of {whole} (out of 100)' },
  whole: { es: 'la nota', en: 'the grade' },
  total: { es: 'Total', en: 'Total' },
  outOf: { es: 'Total sobre', en: 'Total out of' },
  coursePercent: { es: 'Porcentaje del curso', en: 'Percent of the course' },
  totalState: { es: 'Estado del total', en: 'State of the total' },
  zero: { es: 'Sin entrega: cuenta como 0', en: 'Not handed in: counts as 0' },
  notDue: { es: 'Sin entrega, aún en plazo', en: 'Not handed in, and not due yet' },
  notFinal: { es: 'Incompleto o sin publicar', en: 'Incomplete or not released' },
} satisfies Record<string, Localised>;
