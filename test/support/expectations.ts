import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import type { Grade } from '../../core/grade/grade.ts';
import { packageRoot } from '../../workers/system/package-root.ts';

type OneOf<T> = T | T[];

export interface Expectation {
  path: string;
  points?: number;
  quality?: number;
  tasks: Record<string, { status: OneOf<string>; levels?: Record<string, OneOf<number | null>> }>;
  findings: { code: string; task: string | null; file?: string; line?: OneOf<number> }[];
  /** Where given, any finding whose code is neither here nor in `findings` is a departure. */
  allowed?: string[];
}

export const expectations: Record<string, Expectation> = parse(
  readFileSync(join(packageRoot, 'test/submissions/expected.yml'), 'utf8'),
);

const allows = <T>(wanted: OneOf<T> | undefined, got: T): boolean =>
  wanted === undefined || [wanted].flat().some((value) => value === got);

/** Every way in which a grade departs from its label. */
export function departures(grade: Grade, expected: Omit<Expectation, 'path'>): string[] {
  const code = grade.rubrics.find(({ id }) => id === 'code');
  const criterion = (id: string) => code?.criteria.find((one) => one.id === id);
  const found: string[] = [];
  const check = <T>(what: string, wanted: OneOf<T> | undefined, got: T): void => {
    if (!allows(wanted, got)) found.push(`${what} is ${got}, not ${wanted}`);
  };
  check('points', expected.points, code?.points);
  check<number | null | undefined>('quality', expected.quality, criterion('quality')?.level);
  for (const [task, { status, levels = {} }] of Object.entries(expected.tasks)) {
    check<string | undefined>(task, status, grade.tasks.find(({ id }) => id === task)?.status);
    for (const [id, level] of Object.entries(levels)) {
      check<number | null | undefined>(
        `${task} ${id}`,
        level,
        criterion(id)?.tasks.find((one) => one.task === task)?.level,
      );
    }
  }
  for (const { code, task, file, line } of expected.findings) {
    const like = grade.findings.filter((finding) => finding.code === code && finding.task === task);
    if (
      !like.some((finding) => allows<string | null>(file, finding.file) && allows<number | null>(line, finding.line))
    ) {
      found.push(`no ${code} for ${task} at line ${line} (seen at: ${like.map((finding) => finding.line).join(', ')})`);
    }
  }
  const known = expected.allowed && [...expected.allowed, ...expected.findings.map(({ code }) => code)];
  for (const { code, task, line } of grade.findings) {
    if (known && !known.includes(code)) found.push(`${code} for ${task} at line ${line} is not in the label`);
  }
  return found;
}
