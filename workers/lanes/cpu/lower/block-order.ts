import type { Label, Op, Slot } from './code.ts';

interface Block {
  ops: Op[];
  /** Where control goes when the last op does not take it elsewhere. */
  next: Block | null;
  target: Block | null;
  predecessors: Block[];
  /** The block's position in reverse post-order. */
  rank: number;
  /** The ranks of the heads of the loops that the block is in, outermost first. */
  loops: number[];
}

function blocksOf(code: (Op | Label)[], always: Slot): Block[] {
  const blocks: Block[] = [];
  const open = (before: Block | null): Block => {
    const block: Block = { ops: [], next: null, target: null, predecessors: [], rank: -1, loops: [] };
    if (before) before.next = block;
    blocks.push(block);
    return block;
  };
  const starts = new Map<Label | undefined, Block>();
  let current = open(null);
  for (const item of code) {
    if ('label' in item) {
      current = open(current);
      starts.set(item, current);
      continue;
    }
    current.ops.push(item);
    if (item.flow === 'branch' || item.flow === 'exit') current = open(item.guard === always ? null : current);
  }
  for (const block of blocks) block.target = starts.get(block.ops.at(-1)?.target) ?? null;
  return blocks;
}

function reversePostOrder(entry: Block): Block[] {
  const finished: Block[] = [];
  const seen = new Set([entry]);
  const path = [entry];
  for (let block = path.at(-1); block; block = path.at(-1)) {
    // Visited last, the fall-through block comes out first.
    const fresh = [block.target, block.next].find((successor) => successor && !seen.has(successor));
    if (fresh) {
      seen.add(fresh);
      path.push(fresh);
    } else finished.push(...path.splice(-1));
  }
  return finished.reverse();
}

function markLoops(blocks: Block[]): void {
  for (const [rank, block] of blocks.entries()) {
    block.rank = rank;
    for (const successor of [block.target, block.next]) successor?.predecessors.push(block);
  }
  for (const head of blocks) {
    const inside = (block: Block): boolean => block.rank >= head.rank;
    const body = new Set(head.predecessors.filter(inside));
    for (const block of body) {
      block.loops.push(head.rank);
      if (block !== head) for (const before of block.predecessors.filter(inside)) body.add(before);
    }
  }
}

function byPosition(a: Block, b: Block): number {
  const other = [...b.loops, b.rank];
  return [...a.loops, a.rank].map((rank, i) => rank - (other[i] ?? -1)).find(Boolean) ?? 0;
}

/**
 * Lays code out so that a join follows all its branches and a loop's exits follow its body. The engine runs a warp's
 * hindmost lanes first, which then reunites them where the hardware does. Branches get their targets' positions.
 */
export function inConvergentOrder(code: (Op | Label)[], jump: Op): Op[] {
  const [entry] = blocksOf(code, jump.guard);
  const blocks = entry ? reversePostOrder(entry) : [];
  markLoops(blocks);
  blocks.sort(byPosition);

  const ops: Op[] = [];
  const starts = new Map<Block, number>();
  const branches: { op: Op | undefined; target: Block }[] = [];
  for (const [i, block] of blocks.entries()) {
    starts.set(block, ops.length);
    for (const op of block.ops) ops.push(op);
    if (block.target) branches.push({ op: ops.at(-1), target: block.target });
    if (block.next && block.next !== blocks[i + 1]) {
      ops.push({ ...jump });
      branches.push({ op: ops.at(-1), target: block.next });
    }
  }
  for (const { op, target } of branches) if (op) op.immediate = starts.get(target) ?? 0;
  return ops;
}
