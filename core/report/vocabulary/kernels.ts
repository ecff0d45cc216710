// How reports refer to kernels, apart from the names that the kernels have in the code.

import type { TaskId } from '../../evidence/evidence.ts';
import { anyOf } from '../text/patterns.ts';

/** What each task is called. */
export const taskNames: Record<TaskId, RegExp> = {
  'vector-add': anyOf(
    '(suma|adicion) (de (dos )?)?vector(es|ial)?',
    'vec(tor)?s? (add(ition)?|sum)\\b',
    '(?<=(\\bla|kernel( de)?) )suma\\b(?! (de|en|acum|parc|total|final|por))',
    '^(suma|add(ition)?)$',
    // In notes, a bare name opens each item.
    '(?<=^\\W*|[,;·] )(suma|add)(?=[:,]? \\d)',
    '(?<=\\bthe )add\\b|\\bsuma(?=:)',
  ),
  'dot-product': anyOf(
    'producto (punto|escalar|interno)',
    'prod\\. (punto|escalar)',
    '(dot|scalar|inner) prod(uct)?',
    '\\bdot\\b',
  ),
  convolution: anyOf('convoluc?t?ion', '\\bconv(2d)?\\b', '\\bfiltro\\b', '\\bstencil'),
  reduction: anyOf(
    'reduc[ct]ion(?!\\w| (del?|in|of|by)\\b(?! suma))',
    'suma acumulada',
    'prefix sum',
    '^reduce$|(?<=^\\W*|[,;·] )reduce(?=[:,]? \\d)',
  ),
  gemm: anyOf(
    'gemm',
    'mat mul',
    '(producto|multiplicacion|mult\\.) (de )?matri(ces|cial)',
    'matrix (matrix )?(product|mul(tipl\\w+)?)',
    '(?<=^\\W*|[,;·] )matrices(?=:| \\d)',
    '^matrices$|(?<=\\bthe )(tiled )?product\\b(?! of)',
    '\\bmatrix kernel|(?<=\\b(el|la|kernel) de )matrices|(?<=\\bla )multiplicacion\\b(?! (de|por)\\b)',
  ),
};

export const kernelWords = {
  /** Coursework that is often in the same report and is none of the graded tasks. */
  otherWork: anyOf('histogram', 'transpose\\b', 'tra?n?spuesta', 'transposicion', 'saxpy', 'softmax'),
  everyKernel: anyOf(
    '(todos|ninguno de) los (\\w+ )?kernels',
    'los (cuatro|cinco|\\d) kernels',
    '(all|every|each|none)( of)?( the| our| my)?( four| five| \\d)? kernels?',
    'cada kernel',
    'ningun kernel',
  ),
  /** "The others" are some kernels that the sentence does not name. */
  theOthers: anyOf(
    '\\b(demas|resto|restantes|otros|the rest|others|other (\\w+ )?kernels|remaining|salvo|excepto|except)\\b',
  ),
  /** A kernel may be called `reducir` or `add`. After one of these words such a name is a noun. */
  nounMarkers: 'for|in|en|of|kernel',
  /** Before one of these words, such a name is a verb. */
  articles: 'el|la|los|las|sus?|una?|the|an?',
  /** The kernel that follows is only a point of comparison. */
  comparedWithBefore:
    /\b(a diferencia de|unlike|que|than|like|como|as|respecto a|frente a)( (en|in|for|la|el|the|kernel|de)){0,3} $/,
  /** A paragraph that is an item of a list, or opens with a pronoun, is about the same kernel as the one before. */
  carriesOn: /^(\W|(its?|sus?|(in |for |en |para )?(this|este|ese) kernel)\b)/,
  /** A line that introduces a kernel's figures, in text that is not folded. */
  introduction: /[.:]$|^kernel:/i,
};
