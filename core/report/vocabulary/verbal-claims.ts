// Claims that are made in words, with no figure, and that the measurements can confirm.

import { anyOf, exactly, wholeWord } from '../text/patterns.ts';

export const verbalClaimPatterns = [
  {
    kind: 'coalesced',
    pattern: anyOf(
      '(perfecta|total|completa)mente coalesc',
      '(perfectly|fully|completely) coalesc',
      'coalesc\\w+ (es )?perfect',
      'perfect coalesc',
      '(son|estan|are) coalesc',
    ),
  },
  {
    kind: 'divergence-free',
    pattern: anyOf(
      'no (hay|existe|presenta|tiene|sufre)n? (ninguna )?divergencia',
      '(libre|carece) de divergencia',
      '(has|have|is|shows?) no (warp |branch )?divergence',
      'divergence free|free (of|from) (warp |branch )?divergence',
      'no (se )?(observ|detect|encontr|apreci)(a|o|e|amos) (ninguna )?divergencia',
      'divergence is not an? (issue|problem|concern)|divergencia no es (un )?problema',
      // A remark between commas may separate the subject from its verb.
      '(ninguno?|none of) (\\w+ ){1,4}(\\w*,[^,;]{3,40}, (\\w+ ){0,2})?(divergencia|divergence|diverges?)',
      'does not diverge|no diverge',
      'divergenc(e|ia) (\\w+ ){1,5}(negligible|absent|non existent|insignifican|despreciable|inexistente|nula\\b|minim(al|a)\\b)',
      '(negligible|zero) (warp |branch )?divergence|divergencia (despreciable|nula)',
      '(flujo|flow) (\\w+ ){0,3}(es|is) (\\w+ )?uniform',
    ),
  },
] as const;

export const verbalClaimWords = {
  wholeCode: /\b(los|mis|nuestros|the|my|our) kernels\b|\b(el|mi|nuestro) codigo\b|\b(the|my|our) code\b/,
  /** With one of these words, a denial of divergence is about some part of the code only. */
  partOfCode: exactly(
    wholeWord(
      'demas|resto|otros|rest|others?|elsewhere|ahi|alli|there,',
      'bordes?|edges?|borders?|filas?|rows?|bloques?|blocks?|(this|that|second|ese|este) warp',
    ),
  ),
  stores: /\b(stores?|escrituras?)\b/,
  /** With one of these words in its clause, the claim is denied or hedged. */
  qualified: /\b(no|not|casi|almost|nearly|hasta|until|salvo|except|primer\w*|first)\b/,
  fullOccupancy: anyOf(
    '\\bfull (theoretical )?occupancy',
    'ocupa(ncia|cion) (teorica )?(es )?(completa|total|plena)',
    // The one figure that students spell out.
    '(?<=th?eor[^\\d,;]{0,40})\\b(cien por cien(to)?|hundred per cent)',
  ),
  /** "Full occupancy" counts as a figure only in a sentence that has a number, or says that it is theoretical. */
  theoryOrNumber: /th?eor|\d/,
};
