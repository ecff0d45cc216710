import { describe, expect, it } from 'vitest';
import { textOfCsv } from '../../csv/csv-upload.ts';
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
const enrolled: Member = { ...blank, id: 1, login: '007', role: 'student', hasPassword: false };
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
    ['login,name\ne1,"Uno\ne2,Dos', 3, /cannot be read as CSV/],
    ['e1,Uno\ne2,Dos', 1, /No column identifies/],
  ])('stops at %j', (text, line, message) => {
    expect(roster(text).problems).toEqual([{ line, message: expect.stringMatching(message) }]);
  });

  it('is read in the encoding given, and never guessed at', async () => {
    const file = new File([Buffer.from('Pe\xf1a O\x92Dos', 'latin1')], 'a.csv');
    await expect(textOfCsv({ file, encoding: 'utf-8' }, 'en')).rejects.toThrow(/windows-1252/);
    expect(await textOfCsv({ file, encoding: 'windows-1252' }, 'en')).toBe('Peña O’Dos');
  });
});

describe('marks', () => {
  const students = [{ ...blank, ...noStandings, student: enrolled, other: null, ec4: null }];
  const marks = (text: string) => readMarks(text, students, { lang: 'en', outOf: 20 });

  it.each(['login;Examen\n007;17,5', 'correo,nota\nE7@example.edu,17.5', 'login,nota\n007,87.5%\n008,'])(
    'are read from %j',
    (text) => {
      expect(marks(text)).toMatchObject({ problems: [], rows: [{ student: { id: 1 }, after: 87.5 }] });
    },
  );

  it.each([
    ['login,nota\n007,17,5', /more cells/],
    ['login,nota\n007,21', /from 0 to 20/],
    ['login,nota\n7,10', /not a student/],
    ['login,Examen 1,Examen 2\n007,1,2', /which column/],
  ])('are refused from %j', (text, message) =>
    expect(marks(text).problems).toMatchObject([{ message: expect.stringMatching(message) }]),
  );
});
