import type { Localised } from '../../language.ts';

/** What can be wrong with a rubric file, besides the type or range of a value, which Zod words. */
export const rubricMistakes = {
  line: { es: 'línea', en: 'line' },
  file: { es: 'el archivo', en: 'the file' },
  encoding: { es: 'guarda el archivo como UTF-8', en: 'save the file as UTF-8' },
  empty: { es: 'el archivo está vacío o solo tiene comentarios', en: 'the file is empty, or holds only comments' },
  missing: { es: 'falta', en: 'is missing' },
  strayKey: { es: 'no es una clave que vaya aquí', en: 'is not a key that belongs here' },
} satisfies Record<string, Localised>;

/** The YAML parser speaks only English, so its errors are worded here by their code. */
export const yamlMistakesInSpanish: Partial<Record<string, string>> & { other: string; alias: string } = {
  DUPLICATE_KEY: 'esta clave está repetida',
  TAB_AS_INDENT: 'la sangría debe hacerse con espacios, no con tabuladores',
  BAD_INDENT: 'la sangría no coincide con la de las líneas vecinas',
  other: 'no es YAML válido; revisa la sangría, los dos puntos y las comillas',
  alias: 'un alias (*nombre) no tiene su ancla (&nombre), o se usa demasiadas veces',
};

const schemaMistakes: [english: RegExp, spanish: string][] = [
  [/^no finding has this code.*/, 'ningún hallazgo tiene este código; la lista está en docs/rubric.md'],
  [/^the points add up to (\S+), .*/, 'los puntos suman $1 y deben sumar 100'],
  [/^must be above 0, because.*/, 'debe ser mayor que 0, porque shared-memory y divergence se basan en la reducción'],
  [/^the shares of code and profiling.*/, 'los pesos de code y profiling suman más de 100'],
];

/** Translates one of the rubric schema's own messages, and leaves any other as it is. */
export const schemaMistakeInSpanish = (message: string): string =>
  schemaMistakes.reduce((text, [english, spanish]) => text.replace(english, spanish), message);
