import { Temporal } from '@js-temporal/polyfill';
import type { RubricRules, Rules } from '../../../core/course/rules.ts';
import { invalidField } from '../../http/errors.ts';

/** Wall-clock time in a zone, with its offset: 2027-03-01T23:59-06:00. */
export function inZone(epochMs: number, timeZone: string): string {
  const zoned = Temporal.Instant.fromEpochMilliseconds(epochMs).toZonedDateTimeISO(timeZone);
  return zoned.toString({ smallestUnit: 'minute', timeZoneName: 'never' });
}

/**
 * Parses a time, in the course's zone if it has no offset. A time that a change of clocks skips or repeats is refused.
 */
export function instantOf(moment: string, timeZone: string, field: string): Date {
  let wallClock: Temporal.PlainDateTime;
  try {
    if (/(Z|[+-]\d\d:\d\d)$/.test(moment)) return new Date(Temporal.Instant.from(moment).epochMilliseconds);
    wallClock = Temporal.PlainDateTime.from(moment);
  } catch {
    throw invalidField(field, {
      es: `${moment} no es una fecha y hora que exista.`,
      en: `${moment} is not a date and time that exists.`,
    });
  }
  const at = (disambiguation: 'earlier' | 'later') => wallClock.toZonedDateTime(timeZone, { disambiguation });
  if (at('earlier').equals(at('later'))) return new Date(at('earlier').epochMilliseconds);
  const offsets = [at('earlier').offset, at('later').offset];
  throw invalidField(field, {
    es: `los relojes de ${timeZone} saltan o repiten ${moment}. Elige otra hora, o añade ${offsets.join(' o ')}.`,
    en: `the clocks in ${timeZone} skip or repeat ${moment}. Choose another time, or add ${offsets.join(' or ')}.`,
  });
}

function withMoments(rules: Rules, convert: (moment: string, field: string) => string): Rules {
  const converted = (rubric: 'code' | 'profiling'): RubricRules => {
    const at = (field: 'dueAt' | 'closesAt' | 'releaseAt') =>
      rules[rubric][field] && convert(rules[rubric][field], `${rubric}.${field}`);
    return { ...rules[rubric], dueAt: at('dueAt'), closesAt: at('closesAt'), releaseAt: at('releaseAt') };
  };
  return { ...rules, code: converted('code'), profiling: converted('profiling') };
}

/** The instant at which the clocks of the zone `to` show what those of `from` show at this one, `days` later. */
export function atSameClockTime(instant: Date, from: string, to: string, days = 0): Date {
  const wallClock = Temporal.Instant.fromEpochMilliseconds(instant.getTime())
    .toZonedDateTimeISO(from)
    .toPlainDateTime()
    .add({ days });
  // A time that the new zone skips or repeats takes the later reading, which makes nobody late.
  return new Date(wallClock.toZonedDateTime(to, { disambiguation: 'later' }).epochMilliseconds);
}

export const rulesAtSameClockTime = (rules: Rules, from: string, to: string, days = 0): Rules =>
  withMoments(rules, (moment) => atSameClockTime(new Date(moment), from, to, days).toISOString());

export const rulesToShow = (rules: Rules, timeZone: string): Rules =>
  withMoments(rules, (moment) => inZone(Date.parse(moment), timeZone));

export function rulesToStore(given: Rules, timeZone: string): Rules {
  const rules = withMoments(given, (moment, field) => instantOf(moment, timeZone, field).toISOString());
  for (const rubric of ['code', 'profiling'] as const) {
    const { dueAt, closesAt } = rules[rubric];
    if (dueAt && closesAt && closesAt < dueAt) {
      throw invalidField(`${rubric}.closesAt`, { es: 'es anterior a la fecha límite.', en: 'is before dueAt.' });
    }
  }
  return rules;
}
