import { type Claim, type ClaimKind, claimTopics } from '../evidence/report.ts';
import { anyOf } from './text.ts';

/** What the text around a passage is about. */
export interface Context {
  page: number;
  /** Empty where nothing says. */
  kernels: string[];
  aside: boolean;
  threads: number | null;
  blocks: number | null;
  /** The folded heading above, and the caption or the earlier sentences of the paragraph. */
  about: string;
  /** The folded question, or the label, that comes right before the passage. Empty if there is none. */
  asked: string;
  /** The text around it is about the occupancy calculator, or some other trial of figures. */
  whatIf: boolean;
  fromPicture: boolean;
}

/** Another version of the code than the one that was handed in. */
export const otherVersion = anyOf(
  '\\b(antes|before)\\b(?! (que|de que|(the )?(regist|shared|warp)))',
  '\\b(originally|originalmente|inicialmente|initially|previously|al principio|at first)\\b',
  '(version|implementacion|implementation|variante?|kernel|intento|attempt) (\\w+ )?(anterior|inicial|original|previa|basica|base)\\b',
  '(primer[ao]?|first|earlier|previous|original|initial|old|otra|another|other) (version|implementa|variant|attempt|intento|draft|kernel)',
  // A kernel may be called by its task's name: "my old reduction", "la primera convolución".
  '\\b(primer[ao]?|first|earlier|previous|original|initial|old|antigu[ao]|viej[ao]) (reduc[ct]ion|convolu|gemm|matmul|tree|arbol|codigo|code)',
  '(reduccion|convolucion|arbol|codigo) (anterior|inicial|original|previ[ao]|antigu[ao]|viej[ao])\\b',
  // Another build, or somebody else's code.
  '\\bdebug\\b|depuracion|\\b(con|with) -g\\b|classmate|\\b(del?) (mi |un |una )?companer[oa]',
  // The tense of how things used to be.
  '\\b(usaba|tenia|hacia que|daba|dejaba|marcaba)(n|mos)?\\b|\\bused to (be|have|use)\\b',
  'ingenu[ao]|naive|baseline|sin optimizar|unoptimi[sz]ed|\\bv[0-9]\\b|version [0-9]',
  'intercalad[ao]|entrelazad[ao]|interleaved',
  'launch bounds|maxrregcount',
  // An experiment that spoils the access pattern on purpose.
  '\\bvariante?\\b|\\bexperimento?\\b|a proposito|on purpose|deliberate|(stride|zancada|offset) (de |of |= )?\\d|desalinea(ndo|r)',
  '(version|kernel|copia|copy|prueba|test|puntero|pointer) (\\w+ )?(desalinead|con stride)|(strided|misaligned) (version|kernel|copy|test|pointer)',
);

export function draftClaim(kind: ClaimKind, context: Context, own: Pick<Claim, 'quote'> & Partial<Claim>): Claim {
  const { page, kernels, aside, threads, blocks } = context;
  return {
    kind,
    topic: claimTopics[kind],
    page,
    written: '',
    values: [],
    resource: null,
    results: [],
    kernels,
    neighbours: [],
    aside,
    imagined: false,
    threads,
    blocks,
    from: context.fromPicture ? 'picture' : 'text',
    unsure: false,
    guessed: false,
    ...own,
  };
}
