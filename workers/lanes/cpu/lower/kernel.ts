import { namesIn } from '../../../ptx/memory-use.ts';
import {
  type Instruction,
  layOut,
  type Operand,
  type PtxFunction,
  type Statement,
  type Variable,
} from '../../../ptx/syntax.ts';
import { inConvergentOrder } from './block-order.ts';
import { type Label, type Op, type Preset, type Slot, Unsupported } from './code.ts';
import { Emitter } from './emitter.ts';
import { lowerInstruction } from './instruction.ts';
import { type Meaning, Scope } from './scope.ts';

/** What a kernel can name: its own module's definitions, and those of modules linked with it. */
export interface Linked {
  variables: Variable[];
  functions: Map<string, PtxFunction>;
  /** An index into the build's source lines, or -1 for a line that is not the student's. */
  lineOf(owner: PtxFunction, instruction: Instruction): number;
}

export interface LoweredKernel {
  ops: Op[];
  presets: Preset[];
  fileWords: number;
  sharedBytes: number;
  localBytes: number;
}

/** Calls are expanded in place. Once these limits are reached, further calls count as unsupported. */
const limits = { ops: 300_000, callDepth: 32, localBytes: 512 * 1024 };

const roundUp = (value: number, unit: number): number => Math.ceil(value / unit) * unit;

/** One function being expanded. */
interface Frame {
  owner: PtxFunction;
  caller: Frame | null;
  depth: number;
  end: Label;
  line: number;
}

class KernelLowering {
  private readonly e = new Emitter();
  private readonly globals = this.e.scope;
  private sharedBytes = 0;
  private dynamicAlignment = 1;
  private stackTop = 0;
  private localBytes = 0;

  constructor(private readonly linked: Linked) {}

  lower(kernel: PtxFunction): LoweredKernel {
    const { e } = this;
    for (const variable of this.linked.variables) {
      const { name, space } = variable;
      this.globals.define(name, space === 'shared' ? () => this.shared(variable) : { kind: 'variable', name });
    }
    const parameters = new Scope(this.globals);
    for (const { variable, offset } of layOut(kernel.parameters))
      parameters.define(variable.name, { kind: 'argument', offset });
    this.expand({ owner: kernel, caller: null, depth: 0, end: { label: 'end' }, line: -1 }, parameters);
    e.context = { source: 'exit', guard: e.always, negated: false, line: -1 };
    e.emit('exit', { flow: 'exit' });

    const ops = inConvergentOrder(e.code, { ...(e.code.at(-1) as Op), name: 'branch', flow: 'branch' });
    // A load from global memory is where a warp waits and the others catch up. That decides how a race turns out.
    if (ops.some(({ space }) => space === 'shared')) {
      for (const op of ops) if (op.space === 'global' && op.name.startsWith('ld.')) op.flow = 'yields';
    }
    const sharedBytes = roundUp(this.sharedBytes, this.dynamicAlignment);
    const presets = [...e.file.presets.values()].map((preset) =>
      preset.special === 'dynamic-shared'
        ? { ...preset, special: '-', value: BigInt.asUintN(64, preset.value + BigInt(sharedBytes)) }
        : preset,
    );
    return { ops, presets, fileWords: e.file.words, sharedBytes, localBytes: roundUp(this.localBytes, 16) };
  }

  private shared({ bytes, align }: Variable): Meaning {
    if (bytes === 0) {
      this.dynamicAlignment = Math.max(this.dynamicAlignment, align, 16);
      return { kind: 'dynamic-shared' };
    }
    const offset = roundUp(this.sharedBytes, align);
    this.sharedBytes = offset + bytes;
    return { kind: 'shared', offset };
  }

  private declare(variable: Variable): void {
    const { scope, file } = this.e;
    if (variable.space === 'reg') scope.defineRegisters(variable, file);
    else if (variable.space !== 'shared') this.push(variable);
    // A function that is expanded twice still has one copy of its shared memory.
    else if (!this.globals.find(variable.name)) this.globals.define(variable.name, this.shared(variable));
  }

  private push(variable: Variable): void {
    const offset = roundUp(this.stackTop, variable.align);
    if (!/^(local|param)$/.test(variable.space) || offset + variable.bytes > limits.localBytes) return;
    this.stackTop = offset + variable.bytes;
    this.localBytes = Math.max(this.localBytes, this.stackTop);
    this.e.scope.define(variable.name, { kind: 'local', offset });
  }

  /** The scope that each `{` opens, with its labels, which may be used before they appear. */
  private scopesOf(body: Statement[], outer: Scope): Map<Statement, Scope> {
    const scopes = new Map<Statement, Scope>();
    let scope = outer;
    for (const [i, statement] of body.entries()) {
      if (statement.kind === 'open') scope = new Scope(scope);
      if (statement.kind === 'close') scope = scope.outer ?? outer;
      if (statement.kind === 'label') {
        const table = body[i + 1];
        const isTable = table?.kind === 'instruction' && table.opcode === 'branchtargets';
        const targets = isTable ? table.operands.flatMap(namesIn) : [];
        scope.define(statement.name, { kind: 'label', label: { label: statement.name }, targets });
      }
      scopes.set(statement, scope);
    }
    return scopes;
  }

  private expand(frame: Frame, parameters: Scope): void {
    const { e } = this;
    const body = frame.owner.body ?? [];
    const scopes = this.scopesOf(body, parameters);
    const stackTops: number[] = [];
    for (const statement of body) {
      e.scope = scopes.get(statement) ?? parameters;
      if (statement.kind === 'open') stackTops.push(this.stackTop);
      else if (statement.kind === 'close') this.stackTop = stackTops.pop() ?? 0;
      else if (statement.kind === 'variable') this.declare(statement);
      else if (statement.kind === 'label') e.code.push(this.labelNamed(statement.name).label);
      else this.instruction(statement, frame);
    }
    e.code.push(frame.end);
  }

  private labelNamed(name = ''): Extract<Meaning, { kind: 'label' }> {
    const meaning = this.e.meaningOf(name);
    if (meaning.kind !== 'label') throw new Unsupported();
    return meaning;
  }

  private instruction(instruction: Instruction, frame: Frame): void {
    const { e } = this;
    const { opcode, modifiers, operands, guard } = instruction;
    const own = this.linked.lineOf(frame.owner, instruction);
    const predicate = guard && e.scope.find(guard.name);
    const start = e.code.length;
    e.file.releaseTemporaries();
    e.context = {
      source: [opcode, ...modifiers].join('.'),
      guard: predicate?.kind === 'register' ? predicate.slot : e.always,
      negated: guard?.negated ?? false,
      line: own < 0 ? frame.line : own,
    };
    const { context } = e;
    try {
      if (opcode === 'bra')
        e.emit('branch', { flow: 'branch', target: this.labelNamed(namesIn(operands[0])[0]).label });
      else if (opcode === 'exit' || (opcode === 'ret' && !frame.caller)) e.emit('exit', { flow: 'exit' });
      else if (opcode === 'ret') e.emit('branch', { flow: 'branch', target: frame.end });
      else if (opcode === 'brx' && !guard) this.jumpByTable(operands);
      else if (opcode === 'call') this.call(operands, frame);
      else if (opcode !== 'branchtargets') lowerInstruction(e, instruction);
    } catch (error) {
      if (!(error instanceof Unsupported)) throw error;
      e.code.length = start;
      e.emit('unsupported', { ...context, source: error.message || context.source });
    }
  }

  private jumpByTable([index, table]: Operand[]): void {
    const { e } = this;
    for (const [i, name] of this.labelNamed(namesIn(table)[0]).targets.entries()) {
      e.file.releaseTemporaries();
      const guard = e.op('eq.u32', e.get(index, 'u32'), e.constant(i));
      e.emit('branch', { flow: 'branch', guard, target: this.labelNamed(name).label });
    }
    e.emit('trap');
    e.emit('exit', { flow: 'exit' });
  }

  private call(operands: Operand[], frame: Frame): void {
    const { e } = this;
    const at = operands.findIndex(({ kind }) => kind === 'name');
    const [name = ''] = namesIn(operands[at]);
    const results = namesIn(operands[at - 1]);
    const passed = namesIn(operands[at + 1]);
    if (name === '__assertfail') e.emit('assert');
    else if (name === 'vprintf') this.print(passed.map((argument) => e.meaningOf(argument)));
    else this.inline(name, results, passed, frame);
  }

  private inline(name: string, results: string[], passed: string[], frame: Frame): void {
    const { e } = this;
    const callee = this.linked.functions.get(name);
    if (!callee?.body) throw new Unsupported(name.startsWith('%') ? 'call.indirect' : `call.${name}`);
    for (let outer: Frame | null = frame; outer; outer = outer.caller) {
      if (outer.owner === callee) throw new Unsupported('call.recursive');
    }
    if (frame.depth >= limits.callDepth || e.code.length > limits.ops) throw new Unsupported('call.too-many');

    const parameters = new Scope(this.globals);
    for (const [i, { name: formal }] of callee.returns.entries())
      parameters.define(formal, e.meaningOf(results[i] ?? ''));
    for (const [i, { name: formal }] of callee.parameters.entries())
      parameters.define(formal, e.meaningOf(passed[i] ?? ''));
    const end: Label = { label: `after ${name}` };
    if (e.context.guard !== e.always) e.emit('branch', { flow: 'branch', target: end, negated: !e.context.negated });
    this.expand({ owner: callee, caller: frame, depth: frame.depth + 1, end, line: e.context.line }, parameters);
  }

  private print(passed: Meaning[]): void {
    const [a = 0, b = 0] = passed.map((argument): Slot => {
      if (argument.kind !== 'local') throw new Unsupported();
      return this.e.opWith('ld.64', { space: 'local', immediate: argument.offset });
    });
    this.e.emit('printf', { a, b });
  }
}

export const lowerKernel = (kernel: PtxFunction, linked: Linked): LoweredKernel =>
  new KernelLowering(linked).lower(kernel);
