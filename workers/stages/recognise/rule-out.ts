import { type TaskId, taskIds } from '../../../core/evidence/evidence.ts';
import { namesFilterIn, namesOtherWork } from '../../../core/tasks/other-work.ts';
import type { Reading } from '../../../core/tasks/reference/task.ts';
import { stemOf, taskByName, tasksNamedBy } from '../../../core/tasks/tasks.ts';
import type { SourceKernel } from '../../programs/built.ts';
import type { KernelTraits } from '../../programs/kernel-traits.ts';
import type { Kernel } from '../observe/kernels.ts';
import { type Candidate, writesFew } from './candidate.ts';
import { isPlanar } from './hypotheses.ts';
import { countOf } from './sequence.ts';

/** A third array is allowed, since it may hold sizes or a switch and the kernel's text does not show which. */
const takesTwoArrays = ({ inputs, updated }: KernelTraits): boolean =>
  inputs === 2 || inputs === 3 || (inputs === 1 && updated > 0);

/** What even a faulty solution of each task has. These tests err towards yes, since a no can make a task `missing`. */
const maySolve: Record<TaskId, (traits: KernelTraits) => boolean> = {
  'vector-add': (traits) => takesTwoArrays(traits) && !(traits.combines && traits.multiplies),
  'dot-product': (traits) => takesTwoArrays(traits) && (traits.combines || traits.multiplies),
  convolution: ({ inputs, updated, combines, isPlanar }) => inputs + updated >= 1 && combines && isPlanar,
  reduction: ({ inputs, updated, combines }) => inputs <= 1 && inputs + updated >= 1 && combines,
  gemm: ({ inputs, combines, isPlanar }) => inputs >= 2 && combines && isPlanar,
};

const allBut = (possible: TaskId[]): TaskId[] => taskIds.filter((task) => !possible.includes(task));

/** A filter that is called 3D may be a plain one over a colour image, so that name counts only with a third index. */
function namedTasks({ name, file, traits }: SourceKernel): TaskId[] {
  const byFile = taskByName(name, file);
  const named = [...tasksNamedBy(name), ...(byFile ? [byFile] : [])].map(({ id }) => id);
  const is3d = namesFilterIn(3, `${name} ${stemOf(file)}`);
  if (!is3d) return named;
  const others = named.filter((task) => task !== 'convolution');
  return traits?.isSpatial ? others : [...others, 'convolution'];
}

/** A file's name is weaker than the kernel's own, and speaks only against the tasks that almost any loop resembles. */
const looselyShaped: TaskId[] = ['convolution', 'reduction'];

/**
 * The tasks that a kernel cannot be meant for, going by its text. A task that the kernel or its file is named after is
 * never among them, so that a kernel too broken to show its purpose is not taken for absent.
 */
export function ruledOutBySource(kernel: SourceKernel): TaskId[] {
  const { name, file, traits } = kernel;
  const named = namedTasks(kernel);
  if (namesOtherWork(name)) return allBut(named);
  const candidates = namesOtherWork(stemOf(file)) ? allBut(looselyShaped) : taskIds;
  const fitting = candidates.filter((task) => !traits || maySolve[task]?.(traits));
  const claimed = tasksNamedBy(name).map(({ id }) => id);
  // A name that the text bears out is believed, though a dot product is often called a reduction.
  const isBorneOut = claimed.some((task) => fitting.includes(task));
  const isAlias = (task: TaskId): boolean => task === 'dot-product' && claimed.includes('reduction');
  return allBut([...named, ...(isBorneOut ? fitting.filter(isAlias) : fitting)]);
}

/**
 * As `ruledOutBySource`, for a compiled kernel, whose code may show it to be a copy, a transposition, a histogram or a
 * maximum.
 */
export function ruledOutByCode({ source, uses, onlyMovesData, onlyComparesData, indexesByData }: Kernel): TaskId[] {
  if (!source) return [];
  if (uses.textures) return ruledOutBySource(source);
  // A maximum is rightly called a reduction, and is not the one that the task asks for.
  if (onlyComparesData) return allBut(namedTasks(source).filter((task) => task !== 'reduction'));
  return onlyMovesData || indexesByData ? allBut(namedTasks(source)) : ruledOutBySource(source);
}

/** Whether even a faulty solution of the reading's task could have the arguments and the output that were seen. */
function mayBeFaulty(reading: Reading, candidate: Candidate): boolean {
  const { task, output, data, explainsReals } = reading;
  const inputs = candidate.sequence.buffers.filter(({ role }, i) => role === 'input' && i !== output.buffer);
  // A short third array may hold sizes or a switch, and a constant one may have no effect on the program's result.
  const operands = inputs.filter((buffer) => countOf(buffer) === data[0]?.count && buffer.prior.varied);
  const hasThirdOperand = operands.length > 2;
  const isSum = task.id === 'reduction' || task.id === 'dot-product';
  const fillsPlane = isPlanar(candidate) && !writesFew(reading, candidate);
  // A filter's floating-point arguments may make its weights.
  const hasUseForReals = explainsReals || task.id === 'convolution';
  return hasUseForReals && !hasThirdOperand && !(isSum && fillsPlane);
}

/**
 * As `ruledOutByCode`, for a kernel that was replayed and matched nothing. If we saw all its arrays and its program
 * reports no failure, the tasks that its arguments and output do not fit are ruled out too.
 */
export function ruledOutByReplay(candidate: Candidate): TaskId[] {
  const { sequence, failed } = candidate;
  const { kernel, strays, touches } = sequence.first;
  const roles = sequence.buffers.map(({ role }) => role);
  const isAllSeen =
    !kernel.uses.textures &&
    strays.length === 0 &&
    !touches.some(({ isAssumed }) => isAssumed) &&
    !roles.includes('setting');
  if (!kernel.source || failed || !isAllSeen || !roles.includes('input')) return ruledOutByCode(kernel);
  const named = namedTasks(kernel.source);
  const { traits } = kernel.source;
  const hasOneIndex = traits?.combines === true && !traits.isPlanar && !isPlanar(candidate);
  // A filter that works and has a single index is a 1D filter, which is not the task.
  if (hasOneIndex && named.includes('convolution')) return allBut(named.filter((task) => task !== 'convolution'));
  const readings = candidate.readings.filter((reading) => mayBeFaulty(reading, candidate));
  const possible = [...named, ...readings.map(({ task }) => task.id)];
  return taskIds.filter((task) => !possible.includes(task) || ruledOutByCode(kernel).includes(task));
}
