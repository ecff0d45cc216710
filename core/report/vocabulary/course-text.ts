// Students often copy the assignment's questions and instructions. Those are not their own analysis.

import { anyOf, oneOf } from '../text/patterns.ts';

const itemMark = '(\\w{1,2}(\\.\\d)*[.):] |(pregunta|question|ejercicio|exercise) \\d+\\W* )';

const opening = `^\\W*${itemMark}?`;

const formalOrders = oneOf(
  'calcule|explique|analice|identifique|proponga|describa|indique|compare|cuantifique|demuestre',
  'justifique|incluya|reporte|determine|sugiera|mida|anote|adjunte|comente',
);
const familiarOrders = oneOf(
  'compara|identifica|explica|calcula|indica|describe|analiza',
  'demuestra|incluye|reporta|determina|mide|adjunta|usa',
);
const infinitives = oneOf(
  'determinar|identificar|calcular|cuantificar|analizar|evaluar',
  'estudiar|proponer|medir|comparar|examinar',
);

// An English verb is an order only before one of the words that are listed with it.
const orders = oneOf(
  'explain|analy[sz]e|identify|propose|describe|compute|calculate|quantify|show',
  'justify|include|report|discuss|suggest|measure|give|state|name',
);
const afterOrder = oneOf('the|its|how|why|what|whether|an?|your|mathematically|it');
const otherOrders = oneOf(
  'compare|contrast|list|say|attach|paste|record|comment on|estimate|find|determine|demonstrate',
);
const afterOtherOrder = oneOf('the|its|how|why|what|which|whether|your|theoretical|achieved|captures|screenshots');
/** These verbs are orders before any word, in a sentence with no number. */
const clearOrders = oneOf('explain|identify|propose|describe|quantify|justify|include|discuss');

export const courseWords = {
  instruction: anyOf(
    `${opening}${formalOrders}\\b(?! de\\b|:)`,
    `${opening}${orders} ${afterOrder}\\b`,
    `${opening}${otherOrders} ${afterOtherOrder}\\b`,
    `${opening}${clearOrders} [a-z]+\\b[^\\d]*$`,
    // Without a number before it, the familiar imperative could describe a kernel: "calcula la suma".
    `^\\W*${itemMark}${familiarOrders}\\b[^\\d]*$`,
    // A list of aims repeats the course's orders as infinitives.
    `^\\W*${infinitives} [^\\d]*$`,
    // "Use" opens a student's own advice too, so it takes a second order to be the course's.
    '\\b(y|e) (proponga|explique|indique|justifique|sugiera|identifique|cuantifique|demuestre)\\b',
    '^\\W*use\\b.* (to|and) (propose|explain|justify|suggest|identify)\\b',
    '\\b(propon|cuantifica|justifica tu|(indica|explica|calcula|identifica) (cual|como) \\w+ tus?)\\b',
    '(el|la) (estudiante|alumn[oa])\\b|the student\\b(?! (cluster|server|lab))',
    '\\byour (kernels?|programs?|code|answers?|results?|reports?|implementation)|\\b(did|do) you\\b',
    '\\b(destacado|competente|en proceso|no logrado)\\b',
  ),
  questionNumber: /^(pregunta|question|ejercicio|exercise|[pq]) ?\d{1,2}[a-z]?[.):]$/,
  /** "Calculé" is the student's own work, and differs from the order "calcule" only by its accent. Not folded. */
  opensInThePast: /^\P{L}*\p{L}+é(?!\p{L})/u,
};
