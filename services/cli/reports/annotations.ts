import { createHash } from 'node:crypto';
import { uniqBy } from 'es-toolkit';
import type { Grade, Remark } from '../../../core/grade/grade.ts';
import { checkWords } from '../../../core/messages/service/student-check.ts';
import { codeRemarksOf } from '../display/format-check.ts';
import type { SourceLines } from '../display/source-lines.ts';

/** A remark as a forge shows it, on a line of a file that the repository has. */
export interface Annotation {
  rule: string;
  level: 'error' | 'warning' | 'note';
  text: string;
  path: string;
  line: number;
  /** The length of the line, or 0 if it is not known. */
  columns: number;
  /** Tells the annotation from the others, and stays the same when its line moves or the data changes. */
  fingerprint: string;
}

export interface Repository {
  /** The path that the forge knows a file of the work by. Null for one that it lacks, such as a notebook's cell. */
  pathOf(file: string): string | null;
  /** The file that takes the remarks which have no other. */
  fallback: string;
  source: SourceLines;
}

/** A task that has no solution has no finding either, and would otherwise not be seen. */
function tasksThatAre(wanted: 'missing' | 'unrecognised', { tasks, lang }: Grade): Remark[] {
  const message = checkWords[`${wanted}Task`][lang];
  return tasks
    .filter(({ status }) => status === wanted)
    .map(({ id, file, line }) => ({ code: `${wanted}-task`, variant: null, task: id, file, line, message, hint: '' }));
}

export function annotationsOf(grade: Grade, { pathOf, fallback, source }: Repository): Annotation[] {
  const { toFix, advice, undecided } = codeRemarksOf(grade);
  const at = (level: Annotation['level'], remarks: Remark[]) => remarks.map((remark) => ({ ...remark, level }));
  const all = [
    ...at('error', [...tasksThatAre('missing', grade), ...toFix]),
    ...at('warning', [...tasksThatAre('unrecognised', grade), ...undecided]),
    ...at('note', advice),
  ];
  // The tasks of one program share its host code, whose faults are annotated once.
  const distinct = uniqBy(all, ({ file, line, message, task }) => JSON.stringify([file ?? task, line, message]));

  const seen = new Map<string, number>();
  return distinct.map((remark) => {
    const { code, level, file, line, message, hint } = remark;
    const path = file === null ? null : pathOf(file);
    const title = grade.tasks.find(({ id }) => id === remark.task)?.title;
    const elsewhere = path === null && file !== null && [file, line].filter(Boolean).join(':');
    const subject = [elsewhere, title].filter(Boolean).map((part) => `${part}: `);
    const quoted = path === null ? '' : (source(remark) ?? '');
    const identity = JSON.stringify([code, file, remark.task, quoted.trim()]);
    const repeat = (seen.get(identity) ?? 0) + 1;
    seen.set(identity, repeat);
    return {
      rule: code,
      level,
      text: `${subject.join('')}${message} ${hint}`.trim(),
      path: path ?? fallback,
      line: path === null ? 1 : Math.max(1, line ?? 1),
      columns: quoted.length,
      fingerprint: createHash('sha256').update(`${identity}${repeat}`).digest('hex').slice(0, 32),
    };
  });
}
