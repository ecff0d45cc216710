import { expect, it } from 'vitest';
import { instantOf, inZone } from './course-time.ts';

const inMadrid = (moment: string) => instantOf(moment, 'Europe/Madrid', 'dueAt');

it("reads wall-clock time with that day's offset, and reads back what it shows", () => {
  expect(['2027-01-10T23:59', '2027-07-10T23:59'].map((moment) => inMadrid(moment).toISOString())).toEqual([
    '2027-01-10T22:59:00.000Z',
    '2027-07-10T21:59:00.000Z',
  ]);
  expect(inZone(inMadrid('2027-10-31T02:30+01:00').getTime(), 'Europe/Madrid')).toBe('2027-10-31T02:30+01:00');
});

it.each([
  ['2027-03-28T02:30', /skip or repeat/],
  ['2027-10-31T02:30', /\+02:00 or \+01:00/],
  ['2027-02-30T10:00', /dueAt: .* not a date/],
  ['2027-01-10T24:00', /not a date/],
])('refuses %s', (moment, message) => expect(() => inMadrid(moment)).toThrow(message));
