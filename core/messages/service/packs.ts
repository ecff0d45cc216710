import type { Localised } from '../../language.ts';

/** Why the service cannot tell which pack an instructor wants. */
export const packChoiceMistakes = {
  notOne: {
    es: 'indica solo uno de builtIn, tasks, yaml, rubric, copyOf o file.',
    en: 'give exactly one of builtIn, tasks, yaml, rubric, copyOf and file.',
  },
  noTask: { es: 'Elige al menos una tarea.', en: 'Choose at least one task.' },
  builtIn: { es: 'Los paquetes incluidos son:', en: 'The built-in packs are:' },
} satisfies Record<string, Localised>;

/** What a run says when the pack itself is at fault. Only staff see the compiler's lines after it. */
export const brokenPackMessage: Localised = {
  es: 'La actividad tiene un error que debe corregir tu docente. Tu entrega está guardada, conserva su fecha y se calificará después.',
  en: 'The assignment has a mistake that your instructor has to correct. Your submission is kept, with its date, and will be graded afterwards.',
};

/** Refusals of code, for an assignment that has no report to hand in instead. */
export const codeOnlyMessages = {
  'code-closed': {
    es: 'El plazo ya cerró. Si necesitas una prórroga, pídela a tu docente.',
    en: 'The assignment is closed. If you need an extension, ask your instructor.',
  },
  'code-attempts-used': {
    es: 'Ya usaste todos los intentos. Si necesitas otro, pídelo a tu docente.',
    en: 'All attempts are used. If you need another, ask your instructor.',
  },
} satisfies Record<string, Localised>;
