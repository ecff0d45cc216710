import { type Slot, Unsupported } from './code.ts';
import { forOpcodes, type Lowering, widthOf } from './emitter.ts';

const barrier: Lowering = (e, { operands, has }) => {
  has('cta');
  has('aligned');
  has('sync');
  if (has('warp')) return e.emit('syncwarp', { flow: 'collective', e: e.get(operands[0], 'b32') });
  const counting = has('red') && has('popc', 'and', 'or');
  // A thread count makes it a barrier for part of the block.
  if (operands.length > (counting ? 3 : 1)) throw new Unsupported();
  if (!counting) return e.emit('barrier', { flow: 'barrier' });

  const vote = e.get(operands[2], 'pred');
  e.emit('cast', { a: counting === 'and' ? e.not(vote) : vote });
  e.emit('barrier', { flow: 'barrier' });
  const tally = e.op('tally', e.zero);
  if (counting === 'popc') e.set(operands[0], 'u32', tally);
  else e.set(operands[0], 'pred', e.opWith('eq.u32', { a: tally, immediate: counting === 'or' ? -1 : 0 }));
};

export const collectiveLowerings: Record<string, Lowering> = {
  ...forOpcodes('bar barrier', barrier),
  shfl(e, { operands, has }) {
    has('sync');
    const [d] = operands;
    const [a = 0, b = 0, c = 0, members = e.always] = operands.slice(1).map((operand) => e.get(operand, 'b32'));
    const inRange = e.file.temporary();
    const name = `shfl.${has('up', 'down', 'bfly', 'idx')}`;
    e.set(d, 'b32', e.opWith(name, { flow: 'collective', a, b, c, e: members, immediate: inRange }));
    if (d?.kind === 'name' && d.second) e.set(d.second, 'pred', inRange);
  },
  vote(e, { operands: [d, a, members], has }) {
    has('sync');
    const ballot = (vote: Slot): Slot => e.opWith('ballot', { flow: 'collective', a: vote, e: e.get(members, 'b32') });
    const nobody = (vote: Slot): Slot => e.op('eq.u32', ballot(vote), e.zero);
    const mode = has('ballot', 'any', 'all', 'uni');
    const vote = e.get(a, 'pred');
    if (mode === 'ballot') e.set(d, 'b32', ballot(vote));
    else if (mode === 'any') e.set(d, 'pred', e.not(nobody(vote)));
    else e.set(d, 'pred', mode === 'all' ? nobody(e.not(vote)) : e.op('or.pred', nobody(vote), nobody(e.not(vote))));
  },
  match(e, { type, operands: [d, a, members], has }) {
    has('sync');
    has('any');
    e.set(
      d,
      'b32',
      e.opWith(`match.${widthOf(type)}`, { flow: 'collective', a: e.get(a, type), e: e.get(members, 'b32') }),
    );
  },
  redux(e, { type, operands: [d, a, members], has }) {
    has('sync');
    const ordering = has('min', 'max');
    const name = `redux.${ordering ? `${ordering}.${type}` : has('add', 'and', 'or', 'xor')}`;
    e.set(d, 'b32', e.opWith(name, { flow: 'collective', a: e.get(a, type), e: e.get(members, 'b32') }));
  },
  activemask: (e, { operands: [d] }) => e.set(d, 'b32', e.op('activemask', e.zero)),
};
