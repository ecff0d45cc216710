import type { Localised } from '../../language.ts';

/** What can be wrong with a rubric file, besides the type or range of a value, which Zod words. */
export const rubricMistakes = {
  line: { es: 'línea', en: 'line' },
  file: { es: 'el archivo', en: 'the file' },
  encoding: { es: 'guarda el archivo como UTF-8', en: 'save the file as UTF-8' },
  empty: { es: 'el archivo está vacío o solo tiene comentarios', en: 'the file is empty, or holds only comments' },
  missing: { es: 'falta', en: 'is missing' },
  strayKey: { es: 'no es una clave que vaya aquí', en: 'is not a key that belongs here' },
  judges: {
    es: 'di qué evalúa este criterio; los valores de judges están en docs/packs.md',
    en: 'say what this criterion judges; docs/packs.md lists the values of judges',
  },
} satisfies Record<string, Localised>;

/** What can be wrong with a pack's files. */
export const packMistakes = {
  noSuchPack: (name: string, builtIn: string): Localised => ({
    es: `${name} no es una carpeta ni un paquete incluido (${builtIn})`,
    en: `${name} is neither a folder nor a built-in pack (${builtIn})`,
  }),
  noPackFile: (): Localised => ({ es: 'el paquete no tiene pack.yml', en: 'the pack has no pack.yml' }),
  tooMany: (most: number): Localised => ({
    es: `un paquete puede tener como máximo ${most} archivos`,
    en: `a pack may have at most ${most} files`,
  }),
  tooLarge: (path: string, mebibytes: number): Localised => ({
    es: `${path}: un paquete puede ocupar como máximo ${mebibytes} MiB`,
    en: `${path}: a pack may hold at most ${mebibytes} MiB`,
  }),
  packFileTooLarge: (kibibytes: number): Localised => ({
    es: `pack.yml puede ocupar como máximo ${kibibytes} KiB`,
    en: `pack.yml may hold at most ${kibibytes} KiB`,
  }),
  noExpectedOutput: (path: string, expected: string): Localised => ({
    es: `${path}: no pertenece a ninguna prueba; falta ${expected}`,
    en: `${path}: belongs to no test; ${expected} is missing`,
  }),
  outputTooLarge: (path: string, kibibytes: number): Localised => ({
    es: `${path}: la salida esperada puede ocupar como máximo ${kibibytes} KiB`,
    en: `${path}: the expected output may hold at most ${kibibytes} KiB`,
  }),
  tooManyTests: (most: number): Localised => ({
    es: `tests: un paquete puede tener como máximo ${most} pruebas`,
    en: `tests: a pack may have at most ${most} tests`,
  }),
  unknownTask: (path: string, task: string): Localised => ({
    es: `${path}: task: ${task} no es una de las tareas`,
    en: `${path}: task: ${task} is not one of the tasks`,
  }),
  badPath: (path: string): Localised => ({
    es: `${path}: no es una ruta válida dentro del paquete`,
    en: `${path}: is not a valid path inside the pack`,
  }),
  notAFile: (path: string): Localised => ({
    es: `${path}: un paquete solo puede tener archivos y carpetas, sin enlaces`,
    en: `${path}: a pack may hold only files and folders, with no links`,
  }),
};

/** Why an override does not fit an assignment's rubric. */
export const overrideMistakes = {
  criterion: (rubric: string, criteria: string[]): Localised => ({
    es: `los criterios de ${rubric} son ${criteria.join(', ') || 'ninguno'}`,
    en: `the criteria of ${rubric} are ${criteria.join(', ') || 'none'}`,
  }),
  task: (criterion: string, task: string): Localised => ({
    es: `${criterion} no tiene un nivel para ${task}`,
    en: `${criterion} has no level for ${task}`,
  }),
};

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
  [/^needs a task with a weight.*/, 'necesita una tarea con un peso mayor que 0'],
  [/^needs at least one criterion/, 'necesita al menos un criterio'],
  [/^a higher level must ask for more/, 'un nivel más alto debe pedir más'],
  [/^needs a technique under.*/, 'necesita una técnica en required o en forbidden'],
  [/^(\S+) is both required and forbidden/, '$1 es a la vez obligatoria y prohibida'],
  [/^needs the instructor's solution.*/, 'necesita la solución docente en solution/'],
  [/^needs a test such as (.*)/, 'necesita una prueba como $1'],
  [/^needs at least one array/, 'necesita al menos un arreglo'],
  [/^may be at most (\d+)/, 'puede haber como máximo $1'],
  [/^may give at most (\d+) combinations/, 'puede dar como máximo $1 combinaciones'],
  [/^the name (\S+) is used twice/, 'el nombre $1 se usa dos veces'],
  [/^(\S+) is not one of the tasks/, '$1 no es una de las tareas'],
  [/^(\S+) is not one of the sizes/, '$1 no es uno de los tamaños'],
  [/^the pack has no file (.*), or it is empty/, 'el paquete no tiene el archivo $1, o está vacío'],
  [/^describe this task .*? one: /, 'describe esta tarea con sizes, inputs y outputs, o elige una incluida: '],
  [/^must be lower-case letters.*/, 'debe tener solo minúsculas, dígitos y guiones'],
  [/^must be a C\+\+ name.*/, 'debe ser un nombre de C++, como rows o row_starts'],
  [/^must be arithmetic on the sizes.*/, 'debe ser una operación con los tamaños, como n o rows * columns'],
  [/^finish needs a task.*/, 'finish requiere una tarea cuya única salida tenga longitud 1'],
  [/^must have the same length as the input.*/, 'debe tener la misma longitud que la entrada del mismo nombre'],
  [/^the shares of code and profiling.*/, 'los pesos de code y profiling suman más de 100'],
];

/** Translates one of the rubric schema's own messages, and leaves any other as it is. */
export const schemaMistakeInSpanish = (message: string): string =>
  schemaMistakes.reduce((text, [english, spanish]) => text.replace(english, spanish), message);
