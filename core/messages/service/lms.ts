import type { Localised } from '../../language.ts';

/** The comment that goes to an LMS with a grade. */
export const feedbackWords = {
  total: { es: 'Total', en: 'Total' },
  penalty: { es: 'Entrega tardía', en: 'Handed in late' },
  details: { es: 'Detalle', en: 'Details' },
  reference: { es: 'Ref.', en: 'Ref.' },
} satisfies Record<string, Localised>;

export const columnWords = {
  code: { es: 'Código', en: 'Code' },
  profiling: { es: 'Perfilado', en: 'Profiling' },
  total: { es: 'Nota combinada', en: 'Combined grade' },
} satisfies Record<string, Localised>;

/** The description of a commit status. A status can be public, so it never mentions the grade. */
export const statusWords = {
  pending: { es: 'Entrega recibida; en corrección', en: 'Submission received; being graded' },
  graded: { es: 'Corrección terminada; abre el enlace para verla', en: 'Graded; follow the link for the result' },
  failed: {
    es: 'No se pudo corregir; abre el enlace para ver por qué',
    en: 'Could not be graded; follow the link to see why',
  },
  superseded: {
    es: 'Sustituida por una entrega más reciente, que se corrige en su lugar',
    en: 'Superseded by a newer submission, which is graded in its place',
  },
  declined: {
    es: 'No se aceptó como entrega; revisa el plazo y tus intentos',
    en: 'Not taken as a submission; check the deadline and your attempts',
  },
} satisfies Record<string, Localised>;

export const faultWords = {
  'bad-address': {
    es: 'La dirección debe ser http:// o https://, sin usuario ni contraseña.',
    en: 'The address must be http:// or https://, with no user or password.',
  },
  'private-host': {
    es: 'Es un servidor privado, y no figura en WARPGRADE_LMS_HOSTS.',
    en: 'The server is private, and is not listed in WARPGRADE_LMS_HOSTS.',
  },
  'host-not-listed': {
    es: 'El servidor no figura en WARPGRADE_LMS_HOSTS.',
    en: 'The server is not listed in WARPGRADE_LMS_HOSTS.',
  },
  'plain-http': {
    es: 'Hace falta HTTPS, salvo que el servidor figure en WARPGRADE_LMS_HOSTS.',
    en: 'HTTPS is required, unless the server is listed in WARPGRADE_LMS_HOSTS.',
  },
  'foreign-origin': {
    es: 'Señala a un servidor distinto del de la conexión, y no se le envía la credencial.',
    en: "It points at a server other than the connection's, which is not sent the credential.",
  },
  redirected: {
    es: 'El servidor redirige. Conecta con la dirección final.',
    en: 'The server redirects. Connect to the final address.',
  },
  unreachable: {
    es: 'El servidor rechaza o corta la conexión. Revisa la dirección y el puerto.',
    en: 'The server refuses or drops the connection. Check the address and the port.',
  },
  'unknown-host': {
    es: 'No existe un servidor con ese nombre. Revisa la dirección.',
    en: 'There is no server of that name. Check the address.',
  },
  'bad-certificate': {
    es: 'El servidor no ofrece HTTPS con un certificado válido para ese nombre.',
    en: 'The server does not offer HTTPS with a certificate that is valid for that name.',
  },
  'timed-out': { es: 'El servidor no respondió a tiempo.', en: 'The server did not answer in time.' },
  busy: { es: 'El servidor falló o está saturado.', en: 'The server failed or is overloaded.' },
  'too-large': { es: 'La respuesta es demasiado grande.', en: 'The answer is too large.' },
  'bad-answer': {
    es: 'La respuesta no es la esperada. Revisa la dirección.',
    en: 'The answer is not what was expected. Check the address.',
  },
  unauthorised: {
    es: 'El servidor rechaza la credencial. Puede estar mal copiada, caducada o revocada.',
    en: 'The server rejects the credential. It may be mistyped, expired or revoked.',
  },
  'not-found': {
    es: 'El curso, la tarea o el repositorio no existe allí.',
    en: 'The course, activity or repository does not exist there.',
  },
  refused: { es: 'El servidor rechazó la petición.', en: 'The server refused the request.' },
  'missing-permission': { es: 'A la credencial le falta un permiso.', en: 'The credential lacks a permission.' },
  'missing-function': {
    es: 'Moodle no deja usar esta función con el token. Quien lo administra debe añadirla al servicio, dar al dueño del token el permiso webservice/rest:use, o renovar el token.',
    en: 'Moodle does not let the token use this function. Its administrator must add it to the service, give its user the capability webservice/rest:use, or renew the token.',
  },
  'not-moodle': {
    es: 'No hay un Moodle en esa dirección. Usa la de su página de inicio, con su carpeta si la tiene.',
    en: 'There is no Moodle at that address. Use that of its home page, with its folder if it has one.',
  },
  'services-off': {
    es: 'Moodle tiene desactivados los servicios web o el protocolo REST, o un cortafuegos los bloquea.',
    en: 'Moodle has web services or the REST protocol turned off, or a firewall blocks them.',
  },
  'unknown-course': {
    es: 'El LMS no tiene un curso con este id, o el dueño del token no está matriculado en él:',
    en: "The LMS has no course with this id, or the token's owner is not enrolled in it:",
  },
  'unknown-activity': {
    es: 'El curso del LMS ya no tiene la tarea con este id:',
    en: "The LMS's course no longer has the activity with this id:",
  },
  'not-points': {
    es: 'La tarea del LMS no se califica con puntos. Dale una puntuación máxima.',
    en: 'The activity is not graded in points. Give it a maximum score.',
  },
  'grades-group': {
    es: 'Canvas copiaría la nota a todo el grupo. Marca en la tarea que se califique a cada estudiante por separado.',
    en: 'Canvas would copy the grade to the whole group. Set the assignment to grade each student individually.',
  },
  'grading-form': {
    es: 'La tarea de Moodle usa una rúbrica o una guía de evaluación, y enviarle una nota borraría la que tiene. Cámbiala a calificación simple directa.',
    en: 'The Moodle activity uses a rubric or a marking guide, and sending it a grade would erase the one that it has. Set it to simple direct grading.',
  },
  'cell-frozen': {
    es: 'La celda está bloqueada o anulada en el libro de calificaciones de Moodle. Desbloquéala o quita allí la anulación.',
    en: "The cell is locked or overridden in Moodle's gradebook. Unlock it or clear its override there.",
  },
  'not-stored': {
    es: 'El LMS no guardó la nota. La celda puede estar bloqueada o anulada, o la tarea usa una rúbrica de Moodle.',
    en: 'The LMS did not keep the grade. The cell may be locked or overridden, or the activity uses a Moodle rubric.',
  },
  'changed-there': {
    es: 'Alguien puso, cambió o está revisando esta nota en el LMS. No se ha sustituido.',
    en: 'Someone set, changed or is reviewing this grade in the LMS. It has not been replaced.',
  },
  excused: {
    es: 'El estudiante está eximido en Canvas. Quita allí la exención si debe recibir la nota.',
    en: 'The student is excused in Canvas. Remove the excuse there if they should get the grade.',
  },
  'would-reopen': {
    es: 'Moodle gastaría un intento del estudiante al guardar la nota. Haz que la tarea conceda los intentos manualmente.',
    en: "Moodle would spend one of the student's attempts on saving the grade. Set the activity to grant attempts manually.",
  },
  'unknown-there': {
    es: 'No se sabe quién es este estudiante en el LMS. Indica su id.',
    en: 'It is not known who this student is in the LMS. Give their id.',
  },
  'not-registered': {
    es: 'Registra la herramienta, ábrela desde el curso del LMS y aprueba ese curso aquí.',
    en: "Register the tool, open it from the LMS's course, and approve that course here.",
  },
  'no-access-token': {
    es: 'El LMS no dio un token de acceso. Moodle responde así cuando no puede descargar las claves de Warpgrade: elige «Clave RSA» en los ajustes de la herramienta y pega la clave pública. Si no, revisa la URL del token de acceso.',
    en: 'The LMS gave no access token. Moodle answers so when it cannot fetch the keys of Warpgrade: choose "RSA key" in the settings of the tool and paste the public key. Otherwise, check the access token URL.',
  },
  'secret-key': {
    es: 'La credencial guardada no se puede descifrar. Quien administra Warpgrade debe restaurar WARPGRADE_SECRET_KEY.',
    en: "The stored credential cannot be decrypted. Warpgrade's administrator must restore WARPGRADE_SECRET_KEY.",
  },
  internal: {
    es: 'Falló este servicio. La causa está en su registro.',
    en: 'This service failed. Its log has the cause.',
  },
} satisfies Record<string, Localised>;

export const launchWords = {
  refused: { es: 'No se pudo abrir Warpgrade', en: 'Warpgrade could not be opened' },
  framed: { es: 'Warpgrade se abre en su propia ventana', en: 'Warpgrade opens in a window of its own' },
  open: { es: 'Abrir Warpgrade', en: 'Open Warpgrade' },
  choose: {
    es: 'Elige la actividad de Warpgrade y la nota que recibirá esta tarea',
    en: 'Choose the assignment and the grade that this activity gets',
  },
  registered: {
    es: 'Warpgrade quedó registrado. Activa la herramienta en el LMS.',
    en: 'Warpgrade is registered. Activate the tool in the LMS.',
  },
} satisfies Record<string, Localised>;

export const launchRefusals = {
  'unknown-connection': {
    es: 'Esta conexión no existe o aún no está registrada.',
    en: 'This connection does not exist, or is not registered yet.',
  },
  'bad-request': {
    es: 'La petición del LMS está incompleta o no corresponde a esta conexión.',
    en: "The LMS's request is incomplete, or is not for this connection.",
  },
  'platform-error': {
    es: 'El LMS rechazó el acceso. Vuelve al curso y abre la tarea de nuevo.',
    en: 'The LMS refused the sign-in. Go back to the course and open the activity again.',
  },
  stale: {
    es: 'Este acceso caducó o ya se usó. Vuelve al curso y abre la tarea de nuevo.',
    en: 'This sign-in has expired or was used. Go back to the course and open the activity again.',
  },
  'no-cookie': {
    es: 'El acceso empezó en otro navegador, o este bloquea las cookies. Abre la tarea en una ventana nueva.',
    en: 'The sign-in began in another browser, or this one blocks cookies. Open the activity in a new window.',
  },
  'bad-token': { es: 'No se pudo verificar el mensaje del LMS.', en: "The LMS's message could not be verified." },
  'no-role': {
    es: 'No eres estudiante ni docente de este curso en el LMS.',
    en: 'You are neither a student nor a teacher of this course in the LMS.',
  },
  'not-approved': {
    es: 'Un docente debe aprobar este curso en Warpgrade, en Conexiones.',
    en: 'An instructor has to approve this course in Warpgrade, under Connections.',
  },
  'teachers-only': {
    es: 'Solo un docente puede añadir una tarea al LMS.',
    en: 'Only an instructor can add an activity.',
  },
  doubt: {
    es: 'Tus datos no señalan a una sola persona del curso. Da a tu docente este id del LMS:',
    en: 'Your details do not point at one person in the course. Give your instructor this LMS id:',
  },
  'other-courses': {
    es: 'Tu cuenta abre otros cursos. Entra con tu contraseña, o pide a quien administra Warpgrade que guarde esta conexión.',
    en: "Your account opens other courses. Sign in with your password, or ask Warpgrade's administrator to save this connection.",
  },
  'unknown-activity': {
    es: 'La tarea del LMS nombra una actividad o una nota que este curso no tiene.',
    en: 'The activity names an assignment or a grade that this course does not have.',
  },
  'not-available': {
    es: 'Este curso o esta actividad no está disponible ahora en Warpgrade. Pregunta a tu docente.',
    en: 'This course or assignment is not available in Warpgrade now. Ask your instructor.',
  },
  'column-taken': {
    es: 'La columna de esta tarea ya recibe otra nota. Un docente debe quitar ese vínculo en Warpgrade.',
    en: "This activity's column already gets another grade. An instructor has to remove that link in Warpgrade.",
  },
  'invitation-used': {
    es: 'Esta dirección de registro no es válida o ya se usó.',
    en: 'This registration address is not valid, or was used.',
  },
} satisfies Record<string, Localised>;
export type LaunchRefusalCode = keyof typeof launchRefusals;

export const worksheetFaults = {
  'missing-column': {
    es: 'Sube la hoja de calificaciones tal como la descarga Moodle, en español o inglés. En su primera fila falta la columna',
    en: 'Upload the grading worksheet as Moodle downloads it, in English or Spanish. Its first row lacks the column',
  },
  'repeated-column': { es: 'La hoja repite la columna', en: 'The worksheet repeats the column' },
  malformed: {
    es: 'El archivo no es un CSV válido. Descarga la hoja de nuevo.',
    en: 'The file is not valid CSV. Download the worksheet again.',
  },
  'bad-maximum': {
    es: 'La calificación máxima debe ser un número como 20,00, sin separador de miles. Fila',
    en: 'The maximum grade must be a number like 20.00, with no thousands mark. Row',
  },
} satisfies Record<string, Localised>;
export type WorksheetFaultCode = keyof typeof worksheetFaults;

/** Why something waits in the inbox. */
export const waitWords = {
  'unknown-student': {
    es: 'No se sabe a qué estudiante de la lista corresponde.',
    en: 'It is not known which student on the roster this is.',
  },
  'unknown-repository': {
    es: 'El repositorio no está registrado a nombre de un solo estudiante o equipo.',
    en: 'The repository is not registered to one student or team.',
  },
  'several-assignments': { es: 'Podría ser de más de una actividad.', en: 'It could be for more than one assignment.' },
  'no-url': { es: 'No trae la URL de un repositorio.', en: 'It has no repository URL.' },
  'several-urls': { es: 'Trae más de una URL.', en: 'It has more than one URL.' },
  'unusable-url': { es: 'La URL no sirve.', en: 'The URL cannot be used.' },
  'several-reports': {
    es: 'Trae más de un PDF. Si la aceptas, entra sin informe.',
    en: 'It has more than one PDF. If you take it, it goes in with no report.',
  },
  'unusable-report': {
    es: 'El PDF no sirve. Si la aceptas, entra sin informe.',
    en: 'The PDF cannot be used. If you take it, it goes in with no report.',
  },
  'pushed-by-staff': { es: 'El push lo hizo un docente o un bot.', en: 'It was pushed by a member of staff or a bot.' },
  outdated: {
    es: 'Llegó fuera de orden, y no consta que la rama siga en este commit.',
    en: 'It came out of order, and the branch is not known to be at this commit.',
  },
  declined: { es: 'Las reglas de la actividad no la admiten.', en: "The assignment's rules do not admit it." },
  'our-fault': {
    es: 'Falló este servicio. Acéptala para intentarlo de nuevo.',
    en: 'This service failed. Take it to try again.',
  },
} satisfies Record<string, Localised>;
