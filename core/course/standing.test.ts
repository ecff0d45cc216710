import { describe, expect, it } from 'vitest';
import type { z } from 'zod';
import { defaultRubric } from '../rubric/rubric.ts';
import type { HandIn, Mark } from './attempts.ts';
import { rubricRulesSchema } from './rules.ts';
import { type Choice, standingsOf } from './standing.ts';
import { type Extension, lateness, termsFor } from './terms.ts';
import { totalOf } from './total.ts';

const minute = 60_000;
const day = 86_400_000;
const dueAt = '2027-03-01T23:59Z';
const due = Date.parse(dueAt);
type Given = z.input<typeof rubricRulesSchema>;

const mark = (points: number, more: Partial<Mark> = {}): Mark => ({
  gradeId: 1,
  points,
  pointsIfResolved: points,
  provisional: false,
  needsReview: false,
  accepted: false,
  reportState: 'none',
  ...more,
});
const estimate = mark(60, { needsReview: true });
const read = (points: number) => mark(points, { reportState: 'read' });

/** Handed in `days` after the deadline. */
function handIn(id: string, days: number, code: Mark | null, more: Partial<HandIn> = {}, profiling = estimate): HandIn {
  const grades = code ? [{ reportNumber: 0, code, profiling }] : [];
  return {
    id,
    receivedAt: due + days * day,
    reportOnly: false,
    codeDigest: null,
    pdfDigest: null,
    progress: 'graded',
    uploads: [],
    grades,
    ...more,
  };
}

function withUploads(base: HandIn, ...uploads: [days: number, mark: Mark | null][]): HandIn {
  const grades = uploads.flatMap(([, profiling], index) =>
    profiling ? { reportNumber: index + 1, code: mark(100), profiling } : [],
  );
  return {
    ...base,
    uploads: uploads.map(([days], index) => ({ number: index + 1, receivedAt: due + days * day })),
    grades: [...base.grades, ...grades],
  };
}

function stand(
  handIns: HandIn[],
  rules: Given = {},
  { choice = null, days = 30 }: { choice?: Choice | null; days?: number } = {},
) {
  const ownRules = { terms: termsFor(rubricRulesSchema.parse(rules)), choice };
  return standingsOf(handIns, { code: ownRules, profiling: ownRules }, due + days * day);
}

describe('lateness', () => {
  const at = (offset: number, rules: Given = {}, extension?: Extension) =>
    lateness(termsFor(rubricRulesSchema.parse({ dueAt, latePercentPerDay: 10, ...rules }), extension), due + offset);

  it("starts after the deadline's last millisecond, and grows with each day begun", () => {
    expect([minute - 1, minute, minute + day - 1, minute + day].map((offset) => at(offset).daysLate)).toEqual([
      0, 1, 1, 2,
    ]);
    expect(at(9 * day, { latePercentAtMost: 50 })).toEqual({ daysLate: 9, penaltyPercent: 50 });
    expect([15, 16].map((minutes) => at(minutes * minute, { graceMinutes: 15 }).daysLate)).toEqual([0, 1]);
  });

  it('follows an extension, which never shortens a deadline', () => {
    expect(at(2 * day, {}, { dueAt: new Date(due + 2 * day), extraAttempts: 0 }).daysLate).toBe(0);
    expect(at(0, {}, { dueAt: new Date(due - day), extraAttempts: 0 }).daysLate).toBe(0);
  });
});

describe('the attempt that counts', () => {
  const three = [handIn('a', -2, mark(90)), handIn('b', -1, mark(70)), handIn('c', 1.5, mark(100))];
  const late = { dueAt, latePercentPerDay: 10 };
  const choice = (byStaff: boolean) => ({ choice: { submission: 'b', report: 0, byStaff } });

  it('is the last, the best after penalties, or the chosen one', () => {
    expect(stand(three, late).code.counted).toMatchObject({ submission: 'c', earned: 100, points: 80 });
    expect(stand(three, { ...late, counts: 'best' }).code.counted).toMatchObject({ submission: 'a', points: 90 });
    expect(stand(three, { counts: 'chosen' }, choice(false)).code.counted?.submission).toBe('b');
    expect(stand(three, {}, choice(false)).code.counted?.submission).toBe('c');
    expect(stand(three, {}, choice(true)).code.counted?.submission).toBe('b');
    expect(stand(three, { closesAt: dueAt }).code.counted?.submission).toBe('b');
  });

  it('is held while our own fault or an undecided level might change it, and neither costs an attempt', () => {
    const first = handIn('a', -2, mark(80));
    expect(stand([first, handIn('b', -1, null, { progress: 'our-fault' })]).code).toMatchObject({
      state: 'needs-review',
      attemptsUsed: 1,
      review: { submission: 'b', reason: 'grader-fault' },
    });
    expect(stand([first, handIn('b', -1, null, { progress: 'refused' })]).code).toMatchObject({
      state: 'released',
      attemptsUsed: 1,
    });
    const undecided = handIn('b', -1, mark(70, { needsReview: true, pointsIfResolved: 95 }));
    expect(stand([first, undecided], { counts: 'best' }).code.review).toMatchObject({
      submission: 'b',
      reason: 'could-be-best',
    });
  });

  it.each<[Partial<Mark>, Given, string]>([
    [{ provisional: true }, {}, 'needs-review'],
    [{ provisional: true, accepted: true }, {}, 'released'],
    [{ needsReview: true }, { release: 'automatic' }, 'released'],
    [{}, { release: 'held' }, 'held'],
    [{}, { releaseAt: '2030-01-01T00:00Z' }, 'held'],
    [{}, { releaseAt: dueAt }, 'released'],
  ])('with %j under %j is %s', (flags, rules, state) => {
    expect(stand([handIn('a', -1, mark(80, flags))], rules).code.state).toBe(state);
  });
});

describe('the report', () => {
  const code = handIn('a', -5, mark(100));
  const late = { dueAt, latePercentPerDay: 10 };

  it('is awaited until it is due, even under automatic release, and is then worth nothing', () => {
    expect(stand([code], { dueAt, release: 'automatic' }, { days: -1 }).profiling.state).toBe('awaiting-report');
    expect(stand([code], { dueAt }).profiling).toMatchObject({
      state: 'released',
      counted: { basis: 'overdue', points: 0 },
    });
    expect(stand([], { dueAt }).profiling).toMatchObject({ state: 'missing', counted: null });
    const beingRead = withUploads({ ...code, progress: 'pending' }, [0, null]);
    expect(stand([beingRead], { dueAt }).profiling).toMatchObject({ state: 'pending', counted: null });
  });

  it('has an estimate that is in no total, and is not released, until an instructor confirms it', () => {
    const outcome = (profiling: Mark, rules: Parameters<typeof stand>[1]) => {
      const standings = stand([handIn('a', -5, mark(100), {}, profiling)], rules, { days: -1 });
      return [standings.profiling.state, totalOf(standings, null, defaultRubric)?.points];
    };
    expect(outcome(estimate, { dueAt })).toEqual(['awaiting-report', 40]);
    expect(outcome(estimate, { dueAt: null })).toEqual(['needs-review', 40]);
    expect(outcome(estimate, { dueAt: null, release: 'automatic' })).toEqual(['awaiting-report', 40]);
    expect(outcome({ ...estimate, accepted: true }, { dueAt: null })).toEqual(['released', 58]);
    expect(outcome({ ...estimate, needsReview: false }, { dueAt: null })).toEqual(['released', 58]);
  });

  it('is late by itself, and keeps an earlier upload where that is best', () => {
    const twice = withUploads(code, [-1, read(80)], [2.5, read(90)]);
    expect(stand([twice], late)).toMatchObject({
      code: { attemptsUsed: 1, counted: { points: 100 } },
      profiling: { attemptsUsed: 2, counted: { report: 2, points: 63 } },
    });
    expect(stand([twice], { ...late, counts: 'best' }).profiling.counted).toMatchObject({ report: 1, points: 80 });
  });

  it('is not displaced by an unreadable upload, and one that stands alone is never released unseen', () => {
    const unreadable = mark(0, { reportState: 'unreadable', needsReview: true });
    expect(stand([withUploads(code, [-2, read(80)], [-1, unreadable])]).profiling).toMatchObject({
      attemptsUsed: 1,
      counted: { report: 1 },
    });
    expect(stand([withUploads(code, [-1, unreadable])], { release: 'automatic' }).profiling.review?.reason).toBe(
      'unreadable-report',
    );
  });

  it('is not displaced by an old draft that is still in the repository', () => {
    const withDraft = (id: string, days: number) => handIn(id, days, mark(100), { pdfDigest: 'draft' }, read(30));
    const handIns = [withUploads(withDraft('a', -5), [-3, read(90)]), withDraft('b', 1)];
    expect(stand(handIns, late).profiling.counted).toMatchObject({ submission: 'a', report: 1, points: 90 });
  });
});

describe('the code that a report is checked against', () => {
  const toReview = (points: number): Mark => mark(points, { reportState: 'read', needsReview: true });
  const first = handIn('first', -2, mark(90), { codeDigest: 'one', pdfDigest: 'pdf' }, read(80));
  const second = handIn('second', 1, mark(70), { codeDigest: 'two', pdfDigest: 'pdf' }, read(50));

  it('is the code that counts, for a PDF that stayed in the repository, and the report is still on time', () => {
    expect(stand([first, second], { dueAt, latePercentPerDay: 10 }).profiling.counted).toMatchObject({
      submission: 'second',
      points: 50,
      daysLate: 0,
    });
    expect(stand([first, second], { counts: 'best' }).profiling.counted).toMatchObject({
      submission: 'first',
      points: 80,
    });
  });

  it('stays the same, with its review, when the same code is sent again', () => {
    expect(stand([first, { ...second, codeDigest: 'one' }]).profiling.counted?.submission).toBe('first');
  });

  it('is pointed out to the reviewer where an upload went with code that does not count', () => {
    const best = handIn('best', -2, mark(100), { codeDigest: 'one' });
    const newest = withUploads(handIn('newest', -1, mark(40), { codeDigest: 'two' }), [-1, toReview(80)]);
    const grades = newest.grades.map((grade) => ({ ...grade, code: mark(40) }));
    const handIns = [best, { ...newest, grades }];
    expect(stand(handIns, { counts: 'best' }).profiling.review?.reason).toBe('other-code');
    expect(stand(handIns, { counts: 'last' }).profiling.review?.reason).toBe('needs-review');
  });
});
