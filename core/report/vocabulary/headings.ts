// Captions, and the headings of sections and of tables' rows and columns.

import { anyOf, exactly, oneOf } from '../text/patterns.ts';

export const sectionWords = {
  caption: /^(fig(ura|ure|\.)|tabla|table|cuadro|captura|screenshot|imagen|listado|listing) ?\d/,
  figureCaption: /^fig/i,
  /** A heading or a sentence that opens the conclusions. */
  conclusions: anyOf(
    'conclusi|en resumen|in summary|in short|concluding|to sum up|conclu(imos|yo)',
    '(we|i) conclude|takeaway|en sintesis|en definitiva',
    'lo que aprendi|lessons|lecciones|what (i|we) learn|(final|closing) (remarks|thoughts|notes)',
    '(comentarios|reflexion(es)?|consideraciones|observaciones) final',
    'wrap up|bottom line|veredicto|verdict|^\\W*\\d*\\W*(summary|cierre|balance)',
    'recommendations|recomendaciones|next steps|proximos pasos|priorities|prioridades',
  ),
  /** A last section with one of these headings is not the conclusions. */
  appendix: anyOf('anexo|apendice|appendix|referenc|bibliogra|captur|screenshot|result|salida|output|comand|command'),
};

const fillers = oneOf(
  'kbyte|byte|kb|kib|b|gb|gbyte|s|second|block|bloque|register|thread|hilo|warp|sector',
  'por|per|de|del|la|el|the|of|n|num|numero|number|total',
  'avg|average|mean|medi[ao]|promedio|usad[ao]|used?|uso|usage|static|estatica|size|tamano',
  'global|ncu|nsight|kernel|porcentaje|percent(age)?|pct|sum|ratio|launch',
);

export const tableWords = {
  /** Words that a heading may have beside a metric's name without changing its meaning. */
  filler: exactly(`\\b${fillers}e?s?\\b`),
  /** A heading's part in brackets is ignored, unless it says which metric is meant. */
  qualifierInBrackets: /^ ?\((th?eor|alc|ach|din|dyn|driver)/,
  /** In a table with one of these words, a bare "efficiency" is that of the loads. */
  aboutLoads: /coalesc|sector|carga|load|memor/,
  /** The column holds something derived from a metric, or wished for it. */
  notTheFigure: anyOf(
    'diferencia|difference|\\bgap\\b|brecha|delta|mejora|improve|ratio\\b(?<!\\.ratio)|cociente',
    'expected|esperad|estima|ideal|optim[ao]|propuest|propos|sugerid|suggest|recom+end',
    'utiliza[ct]ion|del pico|of peak(?!.sustained)',
  ),
  ideal: /ideal/i,
  /** The column holds what ought to come out. */
  target:
    /^(valor(es)? )?(target|goal|objetivo|meta|typical|tipico|expected|esperad|referenc|recom+end|threshold|umbral)/,
  /** The row or column names what limits occupancy. */
  limiter: anyOf(
    `^(factor |recurso |occupancy |main )?${oneOf(
      '\\W?que (\\w+ )?limita|what limits',
      'limitante|limitador|limiter|limiting|limite$|limit$',
      'limitad[ao] por|limited by|limita$|cuello|bottleneck',
    )}`,
  ),
  /** The column holds times or speeds, which are not checked but do make the table a comparison. */
  speed: /tiempo|time|dura|(^|\W)[mμun]s\b|speed|acelera|flop|gb\/s/,
  /** A block size in a row's label, as a count or as two sides. */
  blockSize: /\b(\d{2,4}) (?:hilos|threads)|\b(\d{1,2}) ?[x×] ?(\d{1,2})\b/,
};
