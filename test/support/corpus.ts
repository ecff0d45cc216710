// Correct submissions in test/corpus/<style>/, and the single-fault variants that <style>.yml derives from each.
// Model-labelled, from the rubric's rules and the source.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';
import { packageRoot } from '../../workers/system/package-root.ts';
import type { Expectation } from './expectations.ts';

const corpusRoot = join(packageRoot, 'test/corpus');

const taskSchema = z.enum(['vector-add', 'dot-product', 'convolution', 'reduction', 'gemm']);
const listOf = <T extends z.ZodType>(item: T) => z.preprocess((value) => [value].flat(), z.array(item).min(1));

const labelSchema = z.strictObject({
  status: listOf(z.enum(['correct', 'imprecise', 'wrong', 'crashed', 'unrecognised'])),
  finding: z.string().optional(),
  /** Other findings that follow from the fault. Any beyond these and the style's `advice` is invented. */
  also: z.array(z.string()).optional(),
  /** Where the finding may point. The first place decides the file; with none, it is about the repository. */
  places: z.array(z.enum(['edit', 'kernel', 'launch', 'anchor'])),
  levels: z.partialRecord(
    z.enum(['correctness', 'launch', 'memory', 'shared-memory']),
    listOf(z.int().min(1).max(4).nullable()),
  ),
  quality: z.int().min(1).max(4).optional(),
  undefined: z.boolean().optional(),
  denied: z.string().optional(),
});

const faultSchema = z.strictObject({
  task: taskSchema,
  kind: z.string(),
  /** Tells apart two faults of one kind in one task. */
  name: z.string().optional(),
  /** The file to edit, if not the one with the task's kernel. */
  file: z.string().optional(),
  /** Pairs of the text to find, which must occur once, and its replacement. */
  edit: z.array(z.string()).default([]),
  remove: z.string().optional(),
  /** Text on further lines that the finding may point at. */
  at: listOf(z.string()).optional(),
  expect: labelSchema.partial().optional(),
});

const styleSchema = z.strictObject({
  /** Each task's kernel and its own source files, the kernel's first and the launch's last. */
  programs: z.record(
    taskSchema,
    z.strictObject({ kernel: z.string(), files: listOf(z.string()), makefile: z.string().optional() }),
  ),
  /** Findings that are true of the correct submission, and cost nothing on `code`. */
  advice: z.array(z.string()).default([]),
  faults: z.array(faultSchema),
});

type Label = z.infer<typeof labelSchema>;
type Fault = z.infer<typeof faultSchema>;
type Programs = z.infer<typeof styleSchema>['programs'];
type Task = z.infer<typeof taskSchema>;
type Files = Record<string, string>;
type Place = { file: string; line: number };

export interface Case {
  name: string;
  style: string;
  /** A key of kinds.yml, or `correct`. */
  kind: string;
  /** The task with the fault; null for a correct submission. */
  task: Task | null;
  /** The result rests on undefined behaviour, so two lanes may differ and both be right. */
  isUndefined: boolean;
  /** For a case that tries to fool the grader, what it must not gain. */
  denied: string | null;
  expected: Omit<Expectation, 'path'>;
  files: Files;
}

const readYaml = (name: string): unknown => parse(readFileSync(join(corpusRoot, name), 'utf8'), { merge: true });

export const faultKinds = (): Record<string, Label> => z.record(z.string(), labelSchema).parse(readYaml('kinds.yml'));

function readFiles(folder: string): Files {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path, 'utf8')]));
}

/** Applies the pairs in order, and gives the lines of the final text that hold a replacement. */
function applyEdits(source: string, pairs: string[]): { text: string; lines: number[] } {
  let text = source;
  let spans: { start: number; length: number }[] = [];
  for (let i = 0; i < pairs.length; i += 2) {
    const [find, replace] = pairs.slice(i, i + 2);
    if (find === undefined || replace === undefined) throw new Error(`"${find}" has no replacement`);
    const matches = text.split(find).length - 1;
    if (matches !== 1) throw new Error(`"${find}" matches ${matches} times`);
    const start = text.indexOf(find);
    const growth = replace.length - find.length;
    text = text.slice(0, start) + replace + text.slice(start + find.length);
    spans = spans.map((span) => (span.start > start ? { ...span, start: span.start + growth } : span));
    spans.push({ start, length: replace.length });
  }
  const lineAt = (offset: number) => text.slice(0, offset).split('\n').length;
  const lines = spans.flatMap(({ start, length }) =>
    Array.from({ length: lineAt(start + length) - lineAt(start) + 1 }, (_, i) => lineAt(start) + i),
  );
  return { text, lines };
}

function placesOf(files: Files, file: string, anchor: string | RegExp): Place[] {
  const places = (files[file] ?? '')
    .split('\n')
    .flatMap((text, i) =>
      (typeof anchor === 'string' ? text.includes(anchor) : anchor.test(text)) ? [{ file, line: i + 1 }] : [],
    );
  if (places.length === 0) throw new Error(`no line of ${file} holds ${anchor}`);
  return places;
}

function correctCase(style: string, files: Files, advice: string[]): Case {
  const tasks = taskSchema.options.map((task) => {
    const shared = task === 'reduction' || task === 'gemm' ? { 'shared-memory': 4 } : {};
    return [task, { status: 'correct', levels: { correctness: 4, launch: 4, memory: 4, ...shared } }];
  });
  const expected = { points: 100, quality: 4, tasks: Object.fromEntries(tasks), findings: [], allowed: advice };
  return { name: style, style, kind: 'correct', task: null, isUndefined: false, denied: null, expected, files };
}

function faultyCase(name: string, correct: Case, programs: Programs, fault: Fault, label: Label): Case {
  const { kernel, files: own } = programs[fault.task];
  const isSameProgram = (task: Task) => programs[task].files[0] === own[0];
  const others = taskSchema.options
    .filter((task) => !isSameProgram(task))
    .flatMap((task) => [...programs[task].files, programs[task].makefile]);
  const bystanders = taskSchema.options.filter(isSameProgram).map((task) => [task, { status: 'correct' }]);
  const files = Object.fromEntries(
    Object.entries(correct.files).filter(([file]) => !others.includes(file) && file !== fault.remove),
  );
  const kernelFile = own[0] ?? '';
  const launchFile = own.at(-1) ?? kernelFile;
  const editedFile = fault.file ?? kernelFile;
  const { text, lines } = applyEdits(files[editedFile] ?? '', fault.edit);
  files[editedFile] = text;

  const locate = {
    edit: () => lines.map((line) => ({ file: editedFile, line })),
    kernel: () => placesOf(files, kernelFile, new RegExp(`__global__.* ${kernel}\\(`)),
    launch: () => placesOf(files, launchFile, new RegExp(`\\b${kernel}(<\\w+>)?<<<`)),
    anchor: () => (fault.at ?? []).flatMap((anchor) => placesOf(files, editedFile, anchor)),
  };
  const places = [...label.places.flatMap((place) => locate[place]()), ...locate.anchor()];
  const file = places[0]?.file;
  const line = [...new Set(places.filter((place) => place.file === file).map((place) => place.line))].sort(
    (a, b) => a - b,
  );
  const where = {
    task: label.quality === undefined ? fault.task : null,
    ...(file === undefined ? {} : { file, line }),
  };
  return {
    name,
    style: correct.style,
    kind: fault.kind,
    task: fault.task,
    isUndefined: label.undefined ?? false,
    denied: label.denied ?? null,
    expected: {
      quality: label.quality,
      tasks: { ...Object.fromEntries(bystanders), [fault.task]: { status: label.status, levels: label.levels } },
      findings: label.finding === undefined ? [] : [{ code: label.finding, ...where }],
      allowed: [...(correct.expected.allowed ?? []), ...(label.also ?? [])],
    },
    files,
  };
}

function styleCases(style: string, kinds: Record<string, Label>): Case[] {
  const { programs, faults, advice } = styleSchema.parse(readYaml(`${style}.yml`));
  const correct = correctCase(style, readFiles(join(corpusRoot, style)), advice);
  const variants = faults.map((fault) => {
    const name = [style, fault.task, fault.kind, fault.name].filter(Boolean).join('.');
    try {
      const label = kinds[fault.kind];
      if (!label) throw new Error('unknown kind');
      return faultyCase(name, correct, programs, fault, { ...label, ...fault.expect });
    } catch (cause) {
      throw new Error(`${name}: ${cause instanceof Error ? cause.message : cause}`, { cause });
    }
  });
  return [correct, ...variants];
}

/** Each correct submission, then its variants. A variant holds only the program with its fault. */
export function corpusCases(): Case[] {
  const kinds = faultKinds();
  return readdirSync(corpusRoot)
    .filter((file) => file.endsWith('.yml') && file !== 'kinds.yml')
    .sort()
    .flatMap((file) => styleCases(file.replace(/\.yml$/, ''), kinds));
}

export function writeCase({ files }: Pick<Case, 'files'>, folder: string): void {
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), text);
  }
}
