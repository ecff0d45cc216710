import type { Evidence, Fact, TaskId } from '../evidence/evidence.ts';
import { hasProof, witnessOf } from '../evidence/witness.ts';
import { refOf } from '../grade/dismissal.ts';
import type { Finding, Note, Remark } from '../grade/grade.ts';
import type { Lang } from '../language.ts';
import { renderFact } from '../messages/findings/render.ts';
import { failingCaseHeadings } from '../messages/grade/failing-case.ts';
import type { TaskWork } from './code/task-work.ts';
import type { Tally } from './sheets/tally.ts';

function remark(fact: Fact, task: TaskId | null, lang: Lang): Remark {
  const { code, variant = null, file, line } = fact;
  return { code, variant, task, file, line, ...renderFact(fact, lang) };
}

const identity = ({ code, file, line, message }: Remark): string => JSON.stringify([code, file, line, message]);

function failingCaseOf(fact: Fact, kernel: string | null, lang: Lang): Finding['failingCase'] {
  const { failingCase } = fact;
  if (failingCase === undefined) return null;
  const name = `failing-${kernel?.replace(/\W/g, '_').slice(0, 60)}.cu`;
  const culprit = witnessOf(fact).kind === 'difference' ? 'kernel' : 'host';
  const heading = failingCaseHeadings[culprit][lang].map((line) => `// ${line}\n`).join('');
  return { name, source: heading + failingCase.replace('{name}', name) };
}

function costsByFact(tallies: Tally[]): Map<Fact, Finding['costs']> {
  const costs = new Map<Fact, Finding['costs']>();
  for (const { rubric, grade, rows } of tallies) {
    for (const { fact, cap } of rows.flatMap((row) => row.causes)) {
      costs.set(fact, [...(costs.get(fact) ?? []), { rubric, criterion: grade.id, cap }]);
    }
  }
  return costs;
}

/** Each task's findings, the graded kernel's first, and then the repository's. */
export function listFindings(works: TaskWork[], repository: Fact[], tallies: Tally[], lang: Lang): Finding[] {
  const costs = costsByFact(tallies);
  const finding = (fact: Fact, task: TaskId | null, kernel: string | null): Finding => ({
    ...remark(fact, task, lang),
    ...refOf(fact, task),
    kernel,
    costs: costs.get(fact) ?? [],
    witness: costs.has(fact) || hasProof(fact) ? witnessOf(fact) : null,
    failingCase: failingCaseOf(fact, kernel, lang),
  });

  // Kernels of one program share its host code, and so repeat its faults.
  const unique = new Map<string, Finding>();
  for (const { id, graded, others } of works) {
    for (const { facts, kernel } of graded ? [graded, ...others] : []) {
      for (const next of facts.map((fact) => finding(fact, id, kernel))) {
        const key = id + identity(next);
        if (!unique.has(key)) unique.set(key, next);
      }
    }
  }
  const fromCriteria = tallies.flatMap(({ rows }) =>
    rows.flatMap(({ task, findings = [] }) => findings.map((fact) => finding(fact, task, null))),
  );
  for (const next of fromCriteria) {
    // Two criteria may find the same thing, which is then listed once with the costs of both.
    const key = next.task + identity(next);
    unique.set(key, { ...next, costs: [...(unique.get(key)?.costs ?? []), ...next.costs] });
  }
  const onTasks = [...unique.values()];
  const told = new Set(onTasks.map(identity));
  const onRepository = repository
    .map((fact) => finding(fact, null, null))
    .filter((next) => next.costs.length > 0 || !told.has(identity(next)));
  return [...onTasks, ...onRepository];
}

/** Each thing that could not be decided, once, with the criteria that wait on it. */
export function listNotes(evidence: Evidence, tallies: Tally[], lang: Lang): Note[] {
  const general = new Set([...evidence.unaccounted, ...evidence.doubts].map(({ why }) => why));
  const notes = new Map<string, Note>();
  const noteFor = (fact: Fact, task: TaskId | null): Note => {
    const next = remark(fact, general.has(fact) ? null : task, lang);
    const key = next.task + identity(next);
    const note = notes.get(key) ?? { ...next, affects: [] };
    notes.set(key, note);
    return note;
  };

  for (const { why } of evidence.unaccounted) noteFor(why, null);
  for (const { rubric, grade, rows } of tallies) {
    const waiting = new Set(rows.flatMap((row) => row.reasons.map((fact) => noteFor(fact, row.task))));
    for (const note of waiting) note.affects.push({ rubric, criterion: grade.id });
  }
  return [...notes.values()];
}
