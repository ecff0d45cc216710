/** A header without its accents, case, spaces and punctuation. */
export const keyOf = (header: string): string =>
  header
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^a-z0-9]/g, '');

const words = (list: string): string[] => list.split(' ');

/** The headers that Moodle, Canvas, GitHub Classroom and people use for each field. Earlier names are preferred. */
export const headerKeys = {
  login: words(
    'login studentid matricula carne carnet codigo numerodecontrol nodecontrol expediente legajo cedula rut dni ' +
      'idnumber numerodeid sisuserid sisloginid username nombredeusuario usuario user id',
  ),
  /** These hold a login, unless no other column could hold the name. */
  student: words('student estudiante alumno alumna'),
  /** These are the last choice for a login, because a Moodle worksheet puts an id of its own there. */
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
