import type { Localised } from '../../language.ts';

/** The words of the roster, of teams, and of importing and exporting spreadsheets. */
export const rosterWords = {
  empty: { es: 'Todavía no hay estudiantes', en: 'No students yet' },
  emptyHelp: {
    es: 'Importa la lista tal como la guarda Excel, Moodle o Canvas. Verás el resultado antes de aplicarlo.',
    en: 'Import the list as Excel, Moodle or Canvas saves it. You see the result before it is applied.',
  },
  add: { es: 'Añadir persona', en: 'Add a person' },
  person: { es: 'Persona', en: 'Person' },
  login: { es: 'Usuario', en: 'Login' },
  role: { es: 'Rol', en: 'Role' },
  section: { es: 'Grupo', en: 'Section' },
  lmsId: { es: 'Id en el LMS', en: 'LMS id' },
  gitUser: { es: 'Usuario de Git', en: 'Git user' },
  repoUrl: { es: 'Su repositorio', en: 'Their repository' },
  access: { es: 'Acceso', en: 'Access' },
  active: { es: 'Con contraseña', en: 'Has a password' },
  inactive: { es: 'Sin contraseña', en: 'No password' },
  twins: {
    es: 'Usuarios que solo difieren en las mayúsculas',
    en: 'Logins that differ only by case',
  },
  twinsHelp: {
    es: 'Cada cuenta conserva su trabajo. Si son la misma persona, únelas; si son dos, cambia el usuario de una.',
    en: 'Each account keeps its work. If they are one person, merge them; if they are two, change the login of one.',
  },
  mergeInto: {
    es: 'Unir con {login}',
    en: 'Merge into {login}',
  },
  mergeWarning: {
    es: 'Las entregas de {from} pasan a {into}, y {from} sale del curso. Si ambas cuentas tienen prórroga o nota del resto de la evaluación, vale la de {into}. No se puede deshacer.',
    en: 'The submissions of {from} go to {into}, and {from} leaves the course. Where both have an extension or another mark, that of {into} is kept. This cannot be undone.',
  },
  changeLogin: {
    es: 'Cambiar el usuario',
    en: 'Change the login',
  },
  removeWarning: {
    es: '{name} saldrá del curso. Su trabajo se conserva, y vuelve a contar si regresa.',
    en: '{name} leaves the course. Their work is kept, and counts again if they return.',
  },
  invite: { es: 'Invitar', en: 'Invite' },
  inviteAll: { es: 'Invitar a quienes faltan', en: 'Invite the rest' },
  inviteAllHelp: {
    es: 'Crea un enlace de un solo uso para cada persona sin contraseña, y anula los anteriores. Warpgrade no envía correos: repártelos tú.',
    en: 'Makes a single-use link for everyone with no password, and cancels earlier ones. Warpgrade sends no mail: hand them out yourself.',
  },
  inviteHelp: {
    es: 'Crea un enlace de un solo uso con el que {name} elige una contraseña nueva, y anula el anterior.',
    en: 'Makes a single-use link with which {name} chooses a new password, and cancels any earlier one.',
  },
  makeLinks: { es: 'Crear enlaces', en: 'Make links' },
  expires: { es: 'Caducan:', en: 'They expire:' },
  downloadLinks: { es: 'Descargar todos como CSV', en: 'Download them all as CSV' },
  nobodyToInvite: { es: 'Todos tienen ya contraseña.', en: 'Everyone has a password already.' },
  refused: {
    es: 'También están en un curso que no impartes; pide su enlace a quien administra el servicio: {names}',
    en: 'They are also in a course that you do not teach; ask the administrator for their links: {names}',
  },
  importRoster: { es: 'Importar CSV', en: 'Import CSV' },
  file: { es: 'Archivo', en: 'File' },
  fileHelp: {
    es: 'CSV, Excel (.xlsx, .xls) o LibreOffice (.ods), de hasta 4 MiB.',
    en: 'CSV, Excel (.xlsx, .xls) or LibreOffice (.ods), of up to 4 MiB.',
  },
  sheet: { es: 'Hoja', en: 'Sheet' },
  chooseColumns: { es: 'Elegir las columnas', en: 'Choose the columns' },
  unused: { es: 'Columnas que no se importan: {names}', en: 'Columns that are not imported: {names}' },
  automaticIs: { es: 'Automática: {choice}', en: 'Automatic: {choice}' },
  noColumn: { es: 'Ninguna', en: 'None' },
  loginInFile: { es: 'En el archivo: {login}', en: 'In the file: {login}' },
  replaces: { es: '{field}: era «{before}»', en: '{field}: was "{before}"' },
  replacing: {
    es: 'Filas que reemplazan datos guardados: {count}. Aparecen primero.',
    en: 'Rows that replace stored values: {count}. They are listed first.',
  },
  outOfHelp: { es: 'La nota máxima, como 10, 20 o 100.', en: 'The highest possible mark, such as 10, 20 or 100.' },
  outOfNeeded: {
    es: 'Ninguna nota pasa de 20. Indica la nota máxima, como 10, 20 o 100.',
    en: 'No mark is above 20. Give the highest possible mark, such as 10, 20 or 100.',
  },
  loginColumn: { es: 'Columna que identifica al estudiante', en: 'Column that identifies a student' },
  markColumn: { es: 'Columna de la nota', en: 'Column of the marks' },
  outOf: { es: 'Escala del archivo', en: "The file's scale" },
  automatic: { es: 'Automática', en: 'Automatic' },
  preview: { es: 'Vista previa', en: 'Preview' },
  apply: { es: 'Importar filas: {count}', en: 'Import rows: {count}' },
  problems: {
    es: 'Corrige estas líneas y vuelve a cargar el archivo:',
    en: 'Fix these lines and load the file again:',
  },
  skipped: { es: 'Líneas que se omiten:', en: 'Lines that are left out:' },
  line: { es: 'Línea {line}', en: 'Line {line}' },
  absent: {
    es: 'No están en el archivo, y siguen inscritos: {names}',
    en: 'Not in the file, and still enrolled: {names}',
  },
  newTeam: { es: 'Nuevo equipo', en: 'New team' },
  noTeams: { es: 'Todavía no hay equipos', en: 'No teams yet' },
  teamsHelp: {
    es: 'En una actividad por equipos, lo que entrega un integrante cuenta para todos.',
    en: 'In a team assignment, what one member hands in counts for all.',
  },
  members: { es: 'Integrantes', en: 'Members' },
  shareEarlier: {
    es: 'Lo que ya entregaron cuenta para todo el equipo',
    en: 'What they have already handed in counts for the whole team',
  },
  dissolve: { es: 'Disolver', en: 'Dissolve' },
  dissolveWarning: {
    es: 'Lo que {name} ya entregó seguirá contando para sus integrantes.',
    en: 'What {name} has handed in still counts for its members.',
  },
} satisfies Record<string, Localised>;

export const importActionWords = {
  add: { es: 'Se añade', en: 'New' },
  update: { es: 'Se actualiza', en: 'Changed' },
  unchanged: { es: 'Sin cambios', en: 'Unchanged' },
} satisfies Record<string, Localised>;

/** What a column of a roster can hold. */
export const rosterFieldWords = {
  name: { es: 'Nombre', en: 'Name' },
  middleName: { es: 'Segundo nombre', en: 'Middle name' },
  lastName: { es: 'Apellidos', en: 'Last name' },
  secondLastName: { es: 'Segundo apellido', en: 'Second last name' },
  email: { es: 'Correo', en: 'Email' },
  section: rosterWords.section,
  team: { es: 'Equipo', en: 'Team' },
  lmsId: rosterWords.lmsId,
  gitUser: rosterWords.gitUser,
  repoUrl: rosterWords.repoUrl,
  role: { es: 'Rol (para omitir a los docentes)', en: 'Role (to leave teachers out)' },
} satisfies Record<string, Localised>;

export const exportWords = {
  zero: { es: 'Poner 0 a lo que no se entregó', en: 'Give 0 for work not handed in' },
  zeroHelp: {
    es: 'Solo cambia el archivo. Quien aún está en plazo o tiene una entrega por calificar no recibe un 0.',
    en: 'It changes only the file. Nobody gets a 0 who still has time, or whose work is yet to be graded.',
  },
  workbook: { es: 'Excel (.xlsx)', en: 'Excel (.xlsx)' },
  excelCsv: { es: 'CSV para Excel', en: 'CSV for Excel' },
  exported: { es: 'Estudiantes en el archivo: {count} de {all}.', en: 'Students in the file: {count} of {all}.' },
  zeros: { es: 'Reciben 0 por lo que no entregaron: {names}', en: 'They get 0 for what they did not hand in: {names}' },
  lackOtherMark: {
    es: 'El total no se puede exportar hasta que tengan la nota del resto de {whole}: {names}',
    en: 'The total cannot be exported until they have a mark for the rest of {whole}: {names}',
  },
  leftOut: { es: 'Quedan fuera', en: 'Left out' },
  why: { es: 'Motivo', en: 'Reason' },
  notDue: { es: 'Sin entrega, aún en plazo', en: 'Not handed in, and not due yet' },
} satisfies Record<string, Localised>;
