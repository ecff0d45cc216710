import type { Wordings } from './wording.ts';

const exportAgain = {
  es: 'Expórtalo de nuevo como PDF, comprueba que se abre y vuelve a entregarlo.',
  en: 'Export it as a PDF again, check that it opens, and hand it in again.',
};
const shrink = {
  es: 'Reduce o recorta las imágenes y vuelve a entregarlo.',
  en: 'Shrink or crop its images, and hand it in again.',
};
const shorten = {
  es: 'Quédate con las capturas y tablas que comentas en el texto.',
  en: 'Keep only the captures and tables that the text discusses.',
};
const instructorReads = {
  es: 'Tu docente debe confirmar el nivel con el informe delante.',
  en: 'Your instructor needs to confirm the level against the report itself.',
};

export const reportFindings = {
  'claim-mismatch': {
    es: {
      message: 'Página {page}: «{quote}». {title}: {stated} no concuerda. {why}',
      hint: 'Perfila el código que entregaste y copia la cifra de ahí. Si es de otra versión o de otra GPU, dilo a su lado.',
    },
    en: {
      message: 'Page {page}: “{quote}”. {title}: {stated} does not hold. {why}',
      hint: 'Profile the code that you handed in, and copy the figure from there. If it is from another version or GPU, say so beside it.',
    },
  },
  'report-missing': {
    es: {
      message: 'El plazo del informe venció y no se entregó ninguno.',
      hint: 'Consulta a tu docente si aún puedes entregarlo.',
    },
    en: {
      message: "The report's deadline has passed, and none was handed in.",
      hint: 'Ask your instructor whether you may still hand it in.',
    },
  },
  'report-too-long': {
    es: { message: 'El informe tiene {pages} páginas, y el máximo es {most}.', hint: shorten.es },
    en: { message: 'The report has {pages} pages, and the limit is {most}.', hint: shorten.en },
  },
  'report-too-long/penalised': {
    es: {
      message: 'El informe tiene {pages} páginas, y el máximo es {most}. Resta {penalty} puntos del perfilado.',
      hint: shorten.es,
    },
    en: {
      message: 'The report has {pages} pages, and the limit is {most}. That takes {penalty} points off profiling.',
      hint: shorten.en,
    },
  },
  'report-unreadable/empty': {
    es: { message: 'El archivo del informe está vacío.', hint: exportAgain.es },
    en: { message: "The report's file is empty.", hint: exportAgain.en },
  },
  'report-unreadable/not-pdf': {
    es: { message: 'El archivo del informe no es un PDF.', hint: exportAgain.es },
    en: { message: "The report's file is not a PDF.", hint: exportAgain.en },
  },
  'report-unreadable/other-format': {
    es: { message: 'El archivo del informe no es un PDF, sino otro formato ({format}).', hint: exportAgain.es },
    en: { message: "The report's file is not a PDF but another format ({format}).", hint: exportAgain.en },
  },
  'report-unreadable/lfs-pointer': {
    es: {
      message: 'El informe es un puntero de Git LFS, y no el PDF.',
      hint: 'Sube el PDF directamente, o añádelo al repositorio sin LFS.',
    },
    en: {
      message: 'The report is a Git LFS pointer, and not the PDF.',
      hint: 'Upload the PDF itself, or commit it without LFS.',
    },
  },
  'report-unreadable/truncated': {
    es: { message: 'Al PDF le falta el final: quizá se cortó la subida o la descarga.', hint: exportAgain.es },
    en: {
      message: 'The end of the PDF is missing: its upload or download may have been cut short.',
      hint: exportAgain.en,
    },
  },
  'report-unreadable/encrypted': {
    es: { message: 'El PDF pide una contraseña.', hint: 'Guárdalo sin contraseña y vuelve a entregarlo.' },
    en: { message: 'The PDF asks for a password.', hint: 'Save it with no password, and hand it in again.' },
  },
  'report-unreadable/damaged': {
    es: { message: 'El PDF está dañado y no se puede abrir.', hint: exportAgain.es },
    en: { message: 'The PDF is damaged and cannot be opened.', hint: exportAgain.en },
  },
  'report-unreadable/blank': {
    es: { message: 'Las páginas del PDF están en blanco.', hint: exportAgain.es },
    en: { message: 'The pages of the PDF are blank.', hint: exportAgain.en },
  },
  'report-unreadable/too-large': {
    es: { message: 'El PDF pesa más de {mebibytes} MiB.', hint: shrink.es },
    en: { message: 'The PDF is larger than {mebibytes} MiB.', hint: shrink.en },
  },
  'report-unreadable/huge-image': {
    es: { message: 'Una imagen de la página {page} tiene más de {megapixels} megapíxeles.', hint: shrink.es },
    en: { message: 'An image on page {page} has more than {megapixels} megapixels.', hint: shrink.en },
  },
  'report-unreadable/too-complex': {
    es: { message: 'Leer el PDF requiere más tiempo o memoria de lo permitido.', hint: shrink.es },
    en: { message: 'Reading the PDF takes more time or memory than is allowed.', hint: shrink.en },
  },
} satisfies Wordings;

/** Why a person should look at a level that comes from a report. None of these lowers one. */
export const reportReasons = {
  'report-review/depth': {
    es: {
      message: 'Encontramos lo que pide este nivel, pero la profundidad del análisis es cuestión de juicio.',
      hint: instructorReads.es,
    },
    en: {
      message: 'We found what this level asks for, but the depth of the analysis is a matter of judgement.',
      hint: instructorReads.en,
    },
  },
  'report-review/not-found': {
    es: {
      message: 'No encontramos lo que pide el nivel siguiente; puede estar dicho de un modo que no reconocemos.',
      hint: instructorReads.es,
    },
    en: {
      message: 'We did not find what the next level asks for; it may be put in a way that we do not recognise.',
      hint: instructorReads.en,
    },
  },
  'report-review/contradicted': {
    es: {
      message: 'El nivel depende de afirmaciones que nuestras comprobaciones contradicen.',
      hint: instructorReads.es,
    },
    en: { message: 'The level depends on claims that our checks contradict.', hint: instructorReads.en },
  },
  'report-review/unconfirmed': {
    es: { message: 'El nivel se apoya en cifras posibles, que no pudimos confirmar.', hint: instructorReads.es },
    en: {
      message: 'The level rests on figures that are possible, and that we could not confirm.',
      hint: instructorReads.en,
    },
  },
  'report-review/unreadable': {
    es: {
      message: 'El perfilado queda sin calificar hasta que haya un informe legible.',
      hint: 'Entrega el informe de nuevo. El código no hace falta volver a entregarlo.',
    },
    en: {
      message: 'Profiling stays ungraded until there is a report that can be read.',
      hint: 'Hand in the report again. The code need not be handed in again.',
    },
  },
  'report-unread/hidden-text': {
    es: {
      message: 'El PDF contiene {words} palabras que no se ven, desde la página {page}. No las tuvimos en cuenta.',
      hint: instructorReads.es,
    },
    en: {
      message: 'The PDF holds {words} words that do not show, from page {page} on. We took no account of them.',
      hint: instructorReads.en,
    },
  },
  'report-unread/pages': {
    es: { message: 'Solo leímos las primeras {pages} páginas.', hint: instructorReads.es },
    en: { message: 'We read only the first {pages} pages.', hint: instructorReads.en },
  },
  'report-unread/pictures': {
    es: { message: 'El informe tiene demasiadas imágenes, y dejamos {pictures} sin leer.', hint: instructorReads.es },
    en: { message: 'The report has too many pictures, and we left {pictures} unread.', hint: instructorReads.en },
  },
  'report-unread/illegible': {
    es: {
      message: 'No pudimos leer el texto de algunas imágenes (páginas: {pages}).',
      hint: 'Inserta las capturas a su tamaño original, o pega la salida del perfilador como texto.',
    },
    en: {
      message: 'We could not read the text in some pictures (pages: {pages}).',
      hint: "Insert captures at their original size, or paste the profiler's output as text.",
    },
  },
} satisfies Wordings;
