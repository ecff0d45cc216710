import { describe, expect, it } from 'vitest';
import { readMarks } from '../../grades/gradebook/read-marks.ts';
import { noStandings } from '../../grades/stored-standings.ts';
import type { Member } from './members.ts';
import { readRoster } from './read-roster.ts';

const blank = {
  name: null,
  email: 'e7@example.edu',
  section: null,
  lmsId: null,
  gitUser: null,
  repoUrl: null,
  team: null,
};
const enrolled: Member = { ...blank, id: 1, login: '007', role: 'student', hasPassword: false, revision: '' };
const roster = (text: string) => readRoster(text, [enrolled], { lang: 'en' });

describe('a roster', () => {
  it.each([
    [
      "Moodle's participants in Spanish, through Excel",
      'sep=;\r\nLista del curso;;;\r\n\r\nNombre;Apellido(s);Número de ID;Dirección de correo;Grupos\r\nEstudiante;Uno;0042;e1@example.edu;A\r\n;;;;\r\n',
      { login: '0042', name: 'Estudiante Uno', email: 'e1@example.edu', section: 'A', line: 5 },
    ],
    [
      "Moodle's with no ID numbers",
      '"First name","Last name","ID number","Email address"\nEstudiante,Uno,,e1@example.edu\n',
      { login: 'e1@example.edu' },
    ],
    [
      "Canvas's gradebook",
      'Student,ID,SIS User ID,SIS Login ID,Section,Lab (4)\n,,,,,Manual Posting\n    Points Possible,,,,,20\n"Uno, Estudiante",12340000000000057,42,e1,A,\n"Student, Test",9,,abc,A,\n',
      { login: '42', name: 'Uno, Estudiante', lmsId: '12340000000000057', section: 'A' },
    ],
    [
      "GitHub Classroom's",
      '"identifier","github_username","github_id","name"\n"e1","octo","5",""\n',
      { login: 'e1', gitUser: 'octo' },
    ],
    [
      'a list with a teacher and teams',
      'login\trol\tequipo\nd1\tProfesor\t\ne1\tEstudiante\tT1\n',
      { login: 'e1', team: 'T1' },
    ],
  ])('reads %s', (_, text, row) => {
    expect(roster(text)).toMatchObject({ problems: [], rows: [{ ...row, action: 'add' }], absent: [{ login: '007' }] });
  });

  it.each([
    ['login\n2.03E+07', 2, /into a number/],
    ['login\n7', 2, /very like "007"/],
    ['login,email\ne7,E7@example.edu', 2, /email of "007"/],
    ['login,name\ne1,A\nE1,B', 3, /already on line 2/],
    ['login,name\ne1,Uno, Estudiante', 2, /more cells/],
    ['login,name\ne1,"Uno\ne2,Dos', 2, /never closed in "e1,"Uno"/],
    ['login,name\ne1,PeÃ±a', 2, /"PeÃ±a" has damaged letters/],
    ['Nombre;Usuario\nAna Ríos;\nEva;e2', 2, /"Usuario" is empty in "Ana Ríos"/],
    ['e1,Uno\ne2,Dos', 1, /No column identifies/],
  ])('stops at %j', (text, line, message) => {
    expect(roster(text).problems).toEqual([{ line, message: expect.stringMatching(message) }]);
  });

  it.each([
    ['N.º de matrícula;Nombre del alumno', '1;Ana Ríos Paz'],
    ['Código:Apellidos, Nombres', '1:Ana Ríos Paz'],
    ['DNI|Apellido 1|Apellido 2|Nombre(s)', '1|Ríos|Paz|Ana'],
    ['Carné,Primer nombre,Segundo nombre,Apellido paterno', '1,Ana,Ríos,Paz'],
    ['Nº de cuenta,Nombre completo,Apellidos', '1,Ana Ríos Paz,Ríos Paz'],
    ['Expediente,Alumno/a', '1,Ana Ríos Paz'],
    ['Estudiante,ID,ID de usuario del SIS,Sección', 'Puntos posibles,,,\nAna Ríos Paz,57,1,A'],
  ])('finds the login and the name under %s', (header, row) => {
    expect(roster(`${header}\n${row}`)).toMatchObject({ problems: [], rows: [{ login: '1', name: 'Ana Ríos Paz' }] });
  });

  it('names the columns that it leaves unused, and reads those that are chosen', () => {
    const text = 'Clave;Quién;Grupo\nk1;Ana;A';
    const chosen = { lang: 'en', loginColumn: 'Clave' } as const;
    expect(readRoster(text, [], chosen).unused).toEqual(['Quién']);
    expect(readRoster(text, [], { ...chosen, nameColumn: 'Quién', teamColumn: 'Grupo' })).toMatchObject({
      unused: [],
      rows: [{ login: 'k1', name: 'Ana', team: 'A', section: undefined }],
    });
    expect(readRoster(text, [], { ...chosen, sectionColumn: '-' }).unused).toEqual(['Quién', 'Grupo']);
  });

  it("does not take a student's row for the header", () => {
    const { problems } = readRoster('20260001,Ana\n20260002,Eva', [], { lang: 'es', loginColumn: '20260001' });
    expect(problems).toEqual([{ line: 1, message: expect.stringContaining('«20260001» parece un estudiante') }]);
  });
});

describe("a row of Moodle's list", () => {
  const header = 'Nombre,Apellido(s),Número de ID,Dirección de correo\n';
  const read = (row: string, member: Partial<Member>) =>
    readRoster(header + row, [{ ...enrolled, email: null, ...member }], { lang: 'en' });

  it.each([
    ['Ana,Ríos,,ana@example.edu', { login: '42', email: 'ANA@example.edu' }],
    ['Ana,Ríos,42,ana@example.edu', { login: 'ana@example.edu' }],
    ['Ana,Ríos,42,ana@example.edu', { login: 'ana' }],
    ['Ana,Ríos,42,ana@example.edu', { login: 'arios', name: 'Rios, Ana', email: 'ana@example.edu' }],
    ['Ana,Ríos,42,ana@example.edu', { login: '0042', name: 'Ana Ríos' }],
  ])('%s is the member %j', (row, member) => {
    expect(read(row, member)).toMatchObject({
      problems: [],
      rows: [{ login: member.login, action: 'update' }],
      absent: [],
    });
  });

  it.each([
    ['Ana,Ríos,,ana@example.edu', { login: '42', name: 'Ana Ríos' }, /has the name of "42"/],
    ['Ana,Ríos,42,ana@example.edu', { login: 'ana', name: 'Ana Soto' }, /very like "ana"/],
    ['Ana,Ríos,,ana@a.example\nAna,Paz,,ana@b.example', { login: 'ana' }, /already on line 2/],
  ])('%j is in doubt beside %j', (row, member, message) => {
    expect(read(row, member).problems).toMatchObject([{ message: expect.stringMatching(message) }]);
  });

  it('is a new person when a namesake has another id', () => {
    expect(read('Ana,Ríos,43,', { login: '42', name: 'Ana Ríos' }).rows).toMatchObject([{ action: 'add' }]);
  });
});

describe('marks', () => {
  const students = [{ ...blank, ...noStandings, student: enrolled, other: null, ec4: null }];
  const marks = (text: string) => readMarks(text, students, { lang: 'en', outOf: 20 });

  it.each([
    'login;Examen\n007;17,5',
    'correo,nota\nE7@example.edu,17.5',
    'login,nota\n007,87.5%\n008,',
    'login,nota\n7,17.5\n7,17.5',
  ])('are read from %j', (text) => {
    expect(marks(text)).toMatchObject({ problems: [], rows: [{ student: { id: 1 }, after: 87.5 }] });
  });

  it.each([
    ['Dirección de correo,Estado,"Calificación/10,00"\ne7@example.edu,Finalizado,"8,75"', 87.5],
    ['Student,ID,SIS User ID,Section,Exam (4)\nPoints Possible,,,,40\nUno,57,007,A,35', 87.5],
    ['Usuario,Institución,Nota (sobre 20)\n007,U,17.5', 87.5],
    ['Usuario,Examen 12/3\n007,2', 2],
  ])('take their scale from %j', (text, after) => {
    expect(readMarks(text, students, { lang: 'en' })).toMatchObject({ problems: [], rows: [{ after }] });
  });

  it.each([
    ['login,nota\n007,17,5', /more cells/],
    ['login,nota\n007,21', /from 0 to 20/],
    ['login,nota\n8,10', /not a student/],
    ['login,nota\n007,1\n007,2', /already on line 2/],
    ['login,Examen 1,Examen 2\n007,1,2', /which column/],
  ])('are refused from %j', (text, message) =>
    expect(marks(text).problems).toMatchObject([{ message: expect.stringMatching(message) }]),
  );
});
