import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { z } from 'zod';
import type { Mark, ReportState } from './attempts.ts';
import { rubricRulesSchema } from './rules.ts';
import { type Choice, standingsOf } from './standing.ts';
import { type PinnedHandIn, supersededAmong } from './superseding.ts';
import { termsFor } from './terms.ts';

const hour = 3_600_000;
const start = Date.parse('2027-03-01T00:00Z');
const now = start + 100 * hour;
const atHour = (hours: number) => `${new Date(start + hours * hour).toISOString().slice(0, 16)}Z`;
type Given = z.input<typeof rubricRulesSchema>;

const studentRulesFor = (code: Given = {}, profiling: Given = {}, choice: Choice | null = null) => ({
  code: { terms: termsFor(rubricRulesSchema.parse(code)), choice },
  profiling: { terms: termsFor(rubricRulesSchema.parse(profiling)), choice: null },
});

/** Submissions an hour apart, named 0, 1, 2 and so on. Each is pinned and queued unless said otherwise. */
const history = (...each: Partial<PinnedHandIn>[]): PinnedHandIn[] =>
  each.map((given, index) => ({
    id: String(index),
    receivedAt: start + index * hour,
    reportOnly: false,
    codeDigest: String(index),
    pdfDigest: null,
    progress: 'pending',
    pinned: true,
    uploads: [],
    grades: [],
    ...given,
  }));

const displaced = (handIns: PinnedHandIn[], ...rules: Parameters<typeof studentRulesFor>) =>
  Object.fromEntries(supersededAmong(handIns, studentRulesFor(...rules), now));

it('displaces all but the last, and only where the last counts', () => {
  const three = history({}, {}, {});
  expect(displaced(three)).toEqual({ 0: '2', 1: '2' });
  expect(displaced(three, { counts: 'best' })).toEqual({});
  expect(displaced(three, { counts: 'chosen' })).toEqual({});
  expect(displaced(three, {}, {}, { submission: 'earlier', report: 0, byStaff: true })).toEqual({});
});

it.each<Partial<PinnedHandIn>>([
  { pinned: false },
  { pinned: false, progress: 'refused' },
  { progress: 'our-fault' },
  { reportOnly: true },
])('does not rely on a newer one with %j', (newer) => {
  expect(displaced(history({}, newer))).toEqual({});
});

it('lets a late one displace an earlier one, unless it came after closing', () => {
  expect(displaced(history({}, {}), { dueAt: atHour(0), latePercentPerDay: 10 })).toEqual({ 0: '1' });
  expect(displaced(history({}, {}), { closesAt: atHour(0) })).toEqual({});
});

it('keeps one that is not pinned, or has an upload, or has the PDF that counts', () => {
  expect(displaced(history({ pinned: false }, {}))).toEqual({});
  expect(displaced(history({ uploads: [{ number: 1, receivedAt: start }] }, { pdfDigest: 'b' }))).toEqual({});
  expect(displaced(history({ pdfDigest: 'a' }, { pdfDigest: 'a' }, { pdfDigest: 'a' }))).toEqual({ 1: '2' });
  const rewritten = history({ pdfDigest: 'a' }, { pdfDigest: 'b' });
  expect(displaced(rewritten)).toEqual({ 0: '1' });
  expect(displaced(rewritten, {}, { counts: 'best' })).toEqual({});
  expect(displaced(rewritten, {}, { closesAt: atHour(0) })).toEqual({});
});

const readAs: Record<string, ReportState> = { a: 'read', b: 'read', blank: 'unreadable', slides: 'none' };

function graded(handIn: PinnedHandIn, points: number): PinnedHandIn {
  const grades = [0, ...handIn.uploads.map(({ number }) => number)].map((reportNumber) => {
    const reportState = reportNumber > 0 ? 'read' : (readAs[handIn.pdfDigest ?? ''] ?? 'none');
    const flags = { provisional: false, needsReview: false, accepted: false };
    const mark: Mark = { ...flags, gradeId: Number(handIn.id), points, pointsIfResolved: points, reportState };
    return { reportNumber, code: mark, profiling: mark };
  });
  return { ...handIn, progress: 'graded', grades };
}

const anyRules = fc.record({
  counts: fc.constantFrom('last', 'last', 'last', 'best', 'chosen'),
  dueAt: fc.option(fc.nat(5).map(atHour), { freq: 2 }),
  closesAt: fc.option(fc.nat(5).map(atHour), { freq: 2 }),
  latePercentPerDay: fc.constant(10),
});
const anySubmission = fc.record({
  pdfDigest: fc.constantFrom(null, null, ...Object.keys(readAs)),
  reportOnly: fc.constantFrom(false, false, false, true),
  uploadAfter: fc.constantFrom(null, null, null, 0, 1.5 * hour),
  fails: fc.constantFrom(false, false, false, true),
  points: fc.nat(100),
  order: fc.nat(),
});

it('ends with the standings of grading everything, whatever fails and in whatever order they are graded', () => {
  let skipped = 0;
  const property = fc.property(fc.array(anySubmission, { maxLength: 6 }), anyRules, anyRules, (fates, ...rules) => {
    const studentRules = studentRulesFor(...rules);
    const queued = history(
      ...fates.map(({ pdfDigest, reportOnly, uploadAfter }, index) => ({
        pdfDigest,
        reportOnly,
        uploads: uploadAfter === null ? [] : [{ number: 1, receivedAt: start + index * hour + uploadAfter }],
      })),
    );
    const fateOf = ({ id }: PinnedHandIn) => fates[Number(id)] ?? { fails: false, points: 0, order: 0 };
    const end = (each: PinnedHandIn): PinnedHandIn =>
      fateOf(each).fails ? { ...each, progress: 'our-fault' } : graded(each, fateOf(each).points);

    let handIns = queued;
    for (;;) {
      const skip = supersededAmong(handIns, studentRules, now);
      const isOpen = ({ progress }: PinnedHandIn) => progress === 'pending' || progress === 'superseded';
      handIns = handIns.map((each) =>
        isOpen(each) ? { ...each, progress: skip.has(each.id) ? 'superseded' : 'pending' } : each,
      );
      const waiting = handIns.filter(({ progress }) => progress === 'pending');
      const [next] = waiting.sort((a, b) => fateOf(a).order - fateOf(b).order);
      if (!next) break;
      handIns = handIns.map((each) => (each === next ? end(each) : each));
    }
    skipped += handIns.filter(({ progress }) => progress === 'superseded').length;

    const unskipped = handIns.map((each) =>
      each.progress === 'superseded' ? graded(each, fateOf(each).points) : each,
    );
    const [actual, expected] = [handIns, unskipped].map((each) => standingsOf(each, studentRules, now));
    for (const rubric of ['code', 'profiling'] as const) {
      expect(actual?.[rubric].counted).toEqual(expected?.[rubric].counted);
      expect(actual?.[rubric].attemptsUsed).toBeLessThanOrEqual(expected?.[rubric].attemptsUsed ?? 0);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
  expect(skipped).toBeGreaterThan(200);
});
