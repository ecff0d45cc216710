import { expect, it } from 'vitest';
import type { Layout } from './layouts/class-hand-in.ts';
import { matchSenders } from './match-senders.ts';

const students = [
  { name: 'Ana Ríos Gil', lmsId: '71' },
  { name: 'Peña, Íñigo', gitUser: 'Inigo-P', team: 'Los Warps' },
  { name: 'Eva Sanz' },
  { name: 'Eva Sanz', lmsId: '74' },
].map((given, id) => ({ id, login: `u${id}`, lmsId: null, gitUser: null, team: null, ...given }));

const match = (layout: Layout, ...senders: [name: string, id?: string][]) =>
  matchSenders(
    layout,
    senders.map(([name, id = null]) => ({ key: name, name, id, feedbackName: null, late: false })),
    students,
    true,
  );

it.each<[Layout, string, string | undefined, number | string]>([
  ['moodle', 'INIGO PENA', '71', 1],
  ['moodle', 'Ana Gil Ríos', '5', 'stranger'],
  ['moodle', 'Ana Ríos', '5', 'stranger'],
  ['moodle', 'Eva Sanz', '74', 'doubt'],
  ['moodle', 'Los Warps', '5', 1],
  ['canvas', 'sanzeva', '74', 3],
  ['canvas', 'peñaíñigo', '90', 1],
  ['canvas', 'peñaíñigo', '71', 'doubt'],
  ['canvas', 'ríosgilana', '90', 'doubt'],
  ['classroom', 'inigo-p', undefined, 1],
  ['folders', 'U2', undefined, 2],
])('matches %s sender %s with id %s as %s', (layout, name, id, expected) => {
  expect(match(layout, [name, id])).toEqual([expected]);
});

it('gives a student neither of two hand-ins that bear their name', () => {
  expect(match('moodle', ['Íñigo Peña', '1'], ['Iñigo Peña', '2'])).toEqual(['doubt', 'doubt']);
});
