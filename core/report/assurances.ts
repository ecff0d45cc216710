import type { Claim } from '../evidence/report.ts';
import { draftClaim } from './draft.ts';
import { clauseAround, type Sentence, subjectOf } from './sentence.ts';
import { anyOf, excerpt, spansOf } from './text.ts';

const assurances = [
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
      // An aside between commas may part the subject from its verb.
      '(ninguno?|none of) (\\w+ ){1,4}(\\w*,[^,;]{3,40}, (\\w+ ){0,2})?(divergencia|divergence|diverges?)',
      'does not diverge|no diverge',
      'divergenc(e|ia) (\\w+ ){1,5}(negligible|absent|non existent|insignifican|despreciable|inexistente|nula\\b|minim(al|a)\\b)',
      '(negligible|zero) (warp |branch )?divergence|divergencia (despreciable|nula)',
      '(flujo|flow) (\\w+ ){0,3}(es|is) (\\w+ )?uniform',
    ),
  },
] as const;

const wholeCode = /\b(los|mis|nuestros|the|my|our) kernels\b|\b(el|mi|nuestro) codigo\b|\b(the|my|our) code\b/;

/** With one of these, a denial is about some part of the code only. */
const narrows =
  /\b(demas|resto|otros|rest|others?|elsewhere|ahi|alli|there,|bordes?|edges?|borders?|filas?|rows?|bloques?|blocks?|(this|that|second|ese|este) warp)\b/;

const fullOccupancy = anyOf(
  '\\bfull (theoretical )?occupancy',
  'ocupa(ncia|cion) (teorica )?(es )?(completa|total|plena)',
  // The one figure that students spell out.
  '(?<=th?eor[^\\d,;]{0,40})\\b(cien por cien(to)?|hundred per cent)',
);

/** "Full occupancy in theory" gives the theoretical figure in words. It is too loose to be held against anyone. */
export function fullOccupancyClaims(sentence: Sentence): Claim[] {
  const { folded, text, context } = sentence;
  const [span] = spansOf(fullOccupancy, folded);
  if (!span || !/th?eor|\d/.test(folded) || !/ocupa|occupan/.test(folded)) return [];
  const figure = { quote: excerpt(text, span.start), written: text.slice(span.start, span.end), values: [100] };
  return [
    draftClaim('theoretical-occupancy', context, { ...figure, ...subjectOf(sentence, span, [span]), unsure: true }),
  ];
}

/** Assurances in words that our measurements can bear out. They have to be about a named kernel, or the whole code. */
export function assuranceClaims(sentence: Sentence): Claim[] {
  const { folded, text, context } = sentence;
  return assurances.flatMap(({ kind, pattern }) =>
    spansOf(pattern, folded).flatMap((span) => {
      const clause = clauseAround(sentence, span.start);
      const around = `${folded.slice(clause.start, span.start)} ${folded.slice(span.end, clause.end)}`;
      const isOfStores = kind === 'coalesced' && /\b(stores?|escrituras?)\b/.test(around);
      const isQualified =
        isOfStores || /\b(no|not|casi|almost|nearly|hasta|until|salvo|except|primer\w*|first)\b/.test(around);
      const { kernels, aside } = subjectOf(sentence, span, [span]);
      const isAboutSomething = kernels.length > 0 || wholeCode.test(folded);
      // A denial that names nothing is probably about all the code.
      const isSweeping = kind === 'divergence-free' && !isAboutSomething && !narrows.test(folded);
      if (isQualified || aside || !(isAboutSomething || isSweeping)) return [];
      return draftClaim(kind, context, { quote: excerpt(text, span.start), kernels, aside, unsure: isSweeping });
    }),
  );
}
