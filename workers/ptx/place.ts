import type { Place } from '../../core/evidence/evidence.ts';
import { placeOf } from '../programs/places.ts';
import type { Instruction, PtxModule } from './syntax.ts';

/** The innermost line of the student's that an instruction was compiled from. */
export const placeOfInstruction = (ptx: PtxModule, { lines }: Instruction): Place | null =>
  lines.map(({ file, line }) => placeOf(ptx.files.get(file), line)).find(Boolean) ?? null;
