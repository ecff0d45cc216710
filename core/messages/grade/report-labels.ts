import type { ReportSource } from '../../evidence/report.ts';
import type { Verdict } from '../../grade/report-grade.ts';
import type { Localised } from '../../language.ts';

export const sourceLabels: Record<ReportSource['why'], Localised> = {
  uploaded: {
    es: 'Es el archivo que se entregó como informe.',
    en: 'It is the file that was handed in as the report.',
  },
  'only-one': { es: 'Es el único PDF del repositorio.', en: 'It is the only PDF in the repository.' },
  'by-name': {
    es: 'De los PDF del repositorio, es el que por su nombre parece el informe. No se califican: {others}.',
    en: "Of the repository's PDFs, it is the one whose name suggests the report. Not graded: {others}.",
  },
  'by-content': {
    es: 'De los PDF del repositorio, es el que más datos de perfilado contiene. No se califican: {others}.',
    en: "Of the repository's PDFs, it is the one that holds most on profiling. Not graded: {others}.",
  },
};

export const verdictLabels: Record<Verdict, Localised> = {
  confirmed: { es: 'confirmada', en: 'confirmed' },
  contradicted: { es: 'contradicha', en: 'contradicted' },
  'not-checkable': { es: 'no comprobable', en: 'not checkable' },
};

/** The fixed words around a report's results. */
export const reportLabels = {
  report: { es: 'Informe', en: 'Report' },
  pages: { es: 'Páginas', en: 'Pages' },
  noGpu: { es: 'no nombra una conocida', en: 'names none that we know' },
  claims: { es: 'Afirmaciones', en: 'Claims' },
  stated: { es: 'Informe', en: 'Stated' },
  ours: { es: 'Nuestra cifra', en: 'Our figure' },
  page: { es: 'Pág.', en: 'Page' },
  more: {
    es: 'y {count} más; --json las da todas, con su cita',
    en: 'and {count} more; --json has them all, each with its quote',
  },
  forLevel: { es: 'Para el nivel {level}', en: 'For level {level}' },
  notAFile: {
    es: '--report necesita un archivo, y {path} no lo es.',
    en: '--report needs a file, and {path} is not one.',
  },
} satisfies Record<string, Localised>;
