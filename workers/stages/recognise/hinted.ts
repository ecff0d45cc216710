import type { Reading, Task } from '../../../core/tasks/reference/task.ts';
import type { ArgumentRole, Hints, TaskHint } from '../../source/commands/hints.ts';
import type { Kernel } from '../observe/kernels.ts';
import type { Sequence, SequenceBuffer } from './sequence.ts';

export function hintFor({ name }: Kernel, hints: Hints, tasks: Task[]): (TaskHint & { task: Task }) | null {
  const task = tasks.find(({ id }) => hints.tasks[id]?.kernel === name);
  const hint = task && hints.tasks[task.id];
  return hint ? { ...hint, task } : null;
}

const bufferRoles: Partial<Record<ArgumentRole, SequenceBuffer['role']>> = {
  input: 'input',
  'in-out': 'input',
  mask: 'input',
  scratch: 'accumulator',
  other: 'setting',
};
const dimensions: Partial<Record<ArgumentRole, string[]>> = {
  length: ['n'],
  rows: ['m', 'height'],
  columns: ['n', 'width'],
  inner: ['k'],
};

/** An array that the hint calls the output, and that the kernel also reads, collects a result. */
const bufferRoleFor = (role: ArgumentRole, buffer: SequenceBuffer): SequenceBuffer['role'] | undefined =>
  role === 'output' && buffer.role === 'input' ? 'accumulator' : bufferRoles[role];

/**
 * The sequence with its buffers in the roles that a hint gives them, and a test for readings that fit the hint.
 * The result is still replayed and compared, so a hint can help to find a right answer but cannot make one.
 */
export function withHintedRoles(
  sequence: Sequence,
  hinted: TaskHint['arguments'],
): { sequence: Sequence; allows(reading: Reading): boolean } {
  const { kernel } = sequence.first;
  const [step] = sequence.steps;
  const roles = hinted.map(({ parameter, role }) => {
    const position =
      typeof parameter === 'number' ? parameter - 1 : (kernel.source?.parameters.indexOf(parameter) ?? -1);
    const at = kernel.parameters[position]?.offset;
    return {
      role,
      buffer: step?.kind === 'launch' ? step.pointers.find((pointer) => pointer.at === at)?.buffer : undefined,
      scalar: sequence.scalars.find((scalar) => 'step' in scalar.in && scalar.in.step === 0 && scalar.at === at),
    };
  });
  const buffers = sequence.buffers.map((buffer, index): SequenceBuffer => {
    const role = roles.find((one) => one.buffer === index)?.role;
    const wanted = role && bufferRoleFor(role, buffer);
    return wanted && buffer.role !== 'output' ? { ...buffer, role: wanted } : buffer;
  });
  const scalars = sequence.scalars.filter(
    (scalar) => !roles.some((one) => one.scalar === scalar && one.role === 'other'),
  );
  const allows = ({ output, sizes }: Reading): boolean =>
    roles.every(({ role, buffer, scalar }) => {
      if (buffer !== undefined)
        return sequence.steps.length > 1 || (output.buffer === buffer) === (role === 'output' || role === 'in-out');
      return !scalar || (dimensions[role] ?? []).every((name) => (sizes[name] ?? scalar.value) === scalar.value);
    });
  return { sequence: { ...sequence, buffers, scalars }, allows };
}
