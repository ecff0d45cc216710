/** Without accents, case, spaces or punctuation. */
export const keyOf = (header: string): string =>
  header
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^a-z0-9]/g, '');

const words = (list: string): string[] => list.split(' ');

/** As Moodle, Canvas, GitHub Classroom and people head their columns, in Spanish and English. The earlier wins. */
export const headerKeys = {
  login: words(
    'login studentid matricula carne carnet codigo numerodecontrol nodecontrol expediente legajo cedula rut dni ' +
      'idnumber numerodeid sisuserid sisloginid username nombredeusuario usuario user id',
  ),
  /** A login, unless it is the only column that could be a name. */
  student: words('student estudiante alumno alumna'),
  /** A login of last resort: in a Moodle worksheet it holds a number that means nothing elsewhere. */
  identifier: words('identifier identificador'),
  name: words(
    'fullname nombrecompleto name studentname apellidosynombre apellidosynombres nombreyapellidos nombre nombres',
  ),
  firstName: words('firstname givenname nombre nombres'),
  lastName: words('lastname surname familyname apellidos apellido apellidopaterno primerapellido'),
  secondLastName: words('apellidomaterno segundoapellido'),
  email: words('email emailaddress mail correo correoelectronico direcciondecorreo direccionemail correoinstitucional'),
  section: words('section seccion groups grupos group grupo'),
  team: words('team equipo'),
  lmsId: words('lmsid canvasuserid'),
  gitUser: words('gituser githubusername github gitlab gitlabusername usuariogithub usuariodegithub'),
  repoUrl: words('repourl repo repository repositorio studentrepositoryurl'),
  role: words('role roles rol'),
  mark: words('other otros resto mark grade score points nota calificacion puntos puntaje'),
};
export type Field = keyof typeof headerKeys;

export const knownKeys = new Set(Object.values(headerKeys).flat());
