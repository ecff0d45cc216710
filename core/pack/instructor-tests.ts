import { z } from 'zod';
import { taskIdSchema } from '../evidence/evidence.ts';
import type { Lang } from '../language.ts';
import { packMistakes } from '../messages/service/rubric-mistakes.ts';
import { inFile, RubricError, readYaml } from '../rubric/read-yaml.ts';

const limits = { tests: 40, outputKibibytes: 60 };

const argumentSchema = z.union([z.string().max(1000), z.number().transform(String)]);

/** What `NAME.yml` may say about a test. docs/packs.md explains each field. */
const settingsSchema = z.strictObject({
  args: z
    .union([z.array(argumentSchema).max(100), argumentSchema.transform((line): string[] => line.match(/\S+/g) ?? [])])
    .default([]),
  program: z.string().min(1).max(200).optional(),
  task: taskIdSchema.optional(),
  match: z.enum(['whole', 'part']).default('whole'),
  tolerance: z.number().min(0).max(0.1).default(1e-4),
  status: z.number().int().min(0).max(123).default(0),
  weight: z.number().positive().max(100).default(1),
});

/** A run of the student's program, and what it has to print. */
export interface InstructorTest extends z.infer<typeof settingsSchema> {
  /** The path of the test's files in the pack, without their endings. */
  path: string;
  isHidden: boolean;
  input: string;
  expected: string;
}

const testOwning = (path: string): string => path.replace(/\.files\/.*|\.(in|out|yml)$/, '');

/** Hidden tests are told by their folder alone, so that pack.yml holds no secret and can be handed out. */
export const isOfHiddenTest = (path: string): boolean => /^tests\/(.*\/)?hidden\//i.test(testOwning(path));

function settingsIn(text: string, lang: Lang): z.infer<typeof settingsSchema> {
  return readYaml(text, lang, (values, error) => {
    const parsed = settingsSchema.safeParse(values, { error });
    return { read: parsed.data ?? null, issues: parsed.error?.issues ?? [] };
  });
}

/** Each `.out` file under tests/ is a test. Any other file there has to belong to one, so that none is skipped unnoticed. */
export function readTests(files: Map<string, Buffer>, lang: Lang): InstructorTest[] {
  const paths = [...files.keys()].filter((path) => path.startsWith('tests/') && !/\/readme[^/]*$/i.test(path)).sort();
  const stray = paths.find((path) => !files.has(`${testOwning(path)}.out`));
  if (stray) throw new RubricError(packMistakes.noExpectedOutput(stray, `${testOwning(stray)}.out`)[lang]);
  const tests = [...new Set(paths.map(testOwning))];
  if (tests.length > limits.tests) throw new RubricError(packMistakes.tooManyTests(limits.tests)[lang]);

  return tests.map((path) => {
    const textOf = (ending: string) => new TextDecoder().decode(files.get(path + ending));
    const expected = textOf('.out');
    if (Buffer.byteLength(expected) > limits.outputKibibytes * 1024) {
      throw new RubricError(packMistakes.outputTooLarge(`${path}.out`, limits.outputKibibytes)[lang]);
    }
    const settings = inFile(`${path}.yml`, () => settingsIn(textOf('.yml') || '{}', lang));
    return { ...settings, path, isHidden: isOfHiddenTest(path), input: textOf('.in'), expected };
  });
}
