/** The words of a text, without accents, case or punctuation. */
export const wordsOf = (text: string): string[] =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}|\(s\)/gu, (match) => (match === '(s)' ? 's' : ''))
    .match(/[\p{L}\d]+/gu) ?? [];

const isFiller = (word: string): boolean => /^(de|del|el|la|y|en|of|the|and)$/.test(word);

/** A header reduced to what matters, so that "N.º de matrícula del alumno" is "numeromatricula". */
export function keyOf(header: string): string {
  return wordsOf(header.replace(/^n\.? ?[º°]/i, 'no ').replace(/\/a\b|\(a\)/gi, ''))
    .filter((word) => !isFiller(word))
    .map((word, index) => (index === 0 && /^(n|no|nro|num)$/.test(word) ? 'numero' : word))
    .join('')
    .replace(/(?<=.)(?<!^numero)(alumno|alumna|estudiante)$/, '');
}

const words = (list: string): string[] => list.split(' ');

/** The headers that Moodle, Canvas, GitHub Classroom and people use for each field. Earlier names are preferred. */
export const headerKeys = {
  login: words(
    'login studentid studentnumber matricula numeromatricula carne carnet codigo numerocontrol numerocuenta ' +
      'numeroalumno numeroestudiante expediente numeroexpediente legajo cedula rut dni nia niu boleta idnumber ' +
      'numeroid numeroidentificacion identificacion sisuserid idusuariosis sisloginid idiniciosesionsis username ' +
      'nombreusuario usuario user id',
  ),
  /** These hold a login, unless no other column could hold the name. */
  student: words('student estudiante alumno alumna'),
  /** These are the last choice for a login, because a Moodle worksheet puts an id of its own there. */
  identifier: words('identifier identificador'),
  name: words(
    'fullname nombrecompleto name studentname apellidosnombre apellidosnombres apellidonombre apellidonombres ' +
      'nombreapellidos nombresapellidos nombreapellido firstnamelastname firstnamesurname nombre nombres',
  ),
  firstName: words('firstname firstnames givenname nombre nombres primernombre nombrepila name'),
  middleName: words('middlename segundonombre'),
  lastName: words(
    'lastname lastnames surname surnames familyname apellidos apellido apellidopaterno paterno primerapellido ' +
      'apellido1 1erapellido 1apellido',
  ),
  secondLastName: words('apellidomaterno materno segundoapellido apellido2 2oapellido 2doapellido 2apellido'),
  email: words(
    'email emailaddress mail correo correoelectronico correoe direccioncorreo direccioncorreoelectronico ' +
      'direccionemail correoinstitucional correoelectronicoinstitucional emailinstitucional studentemail',
  ),
  section: words('section seccion secciones groups grupos group grupo paralelo comision'),
  team: words('team equipo'),
  lmsId: words('lmsid canvasuserid'),
  gitUser: words('gituser githubusername github gitlab gitlabusername usuariogithub usuariogitlab usuariogit'),
  repoUrl: words('repourl repo repository repositorio urlrepositorio studentrepositoryurl'),
  role: words('role roles rol'),
  mark: words(
    'other otros resto restoec4 restec4 mark grade score points nota notafinal calificacion calificacionfinal ' +
      'puntos puntaje puntuacion',
  ),
  /** These hold nothing that is imported. Knowing them keeps them from being taken for a column of marks. */
  aside: words(
    'institution institucion department departamento lastdownloadedfromthiscourse ultimadescargaestecurso ' +
      'integrationid numero comments comentarios observaciones feedback status estado',
  ),
};
export type Field = keyof typeof headerKeys;

export const knownKeys = new Set(Object.values(headerKeys).flat());

/** The fields that can say which student a row is about. */
export const identifyingFields = ['login', 'student', 'email', 'identifier'] as const satisfies Field[];
export const identifyingKeys = new Set(identifyingFields.flatMap((field) => headerKeys[field]));
