import { createHash } from 'node:crypto';
import type { Grade } from '../../core/grade/grade.ts';
import type { Case } from './corpus.ts';
import { departures } from './expectations.ts';

const unsafe = ['out-of-bounds', 'shared-race', 'barrier-misuse', 'invalid-pointer', 'uninitialised-read'];
const statusesOf = ({ expected, task }: Case): string[] => [expected.tasks[task ?? '']?.status ?? 'correct'].flat();

/** Whether the case has a wrong result or an unsafe use of memory. */
export const mustBeCaught = (one: Case): boolean =>
  !statusesOf(one).includes('correct') || one.expected.findings.some(({ code }) => unsafe.includes(code));

/** Every correct submission, and of each kind of fault one variant, picked by a fixed seed. */
export function sampleOf(cases: Case[]): Case[] {
  const draw = ({ name }: Case): string => createHash('sha256').update(name).digest('hex');
  const picks = new Map(cases.toSorted((a, b) => draw(a).localeCompare(draw(b))).map((one) => [one.kind, one]));
  return cases.filter((one) => one.kind === 'correct' || picks.get(one.kind) === one);
}

export interface Accuracy {
  wrongAccept: boolean;
  wrongReject: boolean;
  unrecognised: boolean;
  /** The label's finding is there, at its line; null where the label asks for none. */
  named: boolean | null;
}

export function accuracyOf(one: Case, grade: Grade): Accuracy {
  const code = grade.rubrics.find(({ id }) => id === 'code');
  const status = grade.tasks.find(({ id }) => id === one.task)?.status ?? 'correct';
  const levels = code?.criteria.flatMap(({ tasks }) => tasks.filter(({ task }) => task === one.task)) ?? [];
  const isAllowed = statusesOf(one).includes(status);
  const { findings } = one.expected;
  return {
    wrongAccept: mustBeCaught(one) && status === 'correct' && (!isAllowed || levels.every(({ level }) => level === 4)),
    wrongReject: one.task
      ? statusesOf(one).includes('correct') && !isAllowed && status !== 'unrecognised'
      : code?.points !== 100,
    unrecognised: grade.tasks.some((task) => task.status === 'unrecognised' && (task.id === one.task || !one.task)),
    named: findings.length > 0 ? departures(grade, { tasks: {}, findings }).length === 0 : null,
  };
}
