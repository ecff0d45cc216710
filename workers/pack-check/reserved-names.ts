import type { Lang } from '../../core/language.ts';
import { authoringMessage } from '../../core/messages/service/authoring.ts';
import { filesOf, type Pack } from '../../core/pack/pack.ts';
import { packFileName } from '../../core/rubric/built-in-files.ts';
import { type Issue, inFile, readYaml } from '../../core/rubric/read-yaml.ts';
import { type Form, formsOf } from '../../core/tasks/described/description.ts';

const keywords = `alignas alignof and and_eq asm auto bitand bitor bool break case catch char char16_t char32_t class compl
  const const_cast constexpr continue decltype default delete do double dynamic_cast else enum explicit export extern
  false float for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq
  private protected public register reinterpret_cast return short signed sizeof static static_assert static_cast struct
  switch template this thread_local throw true try typedef typeid typename union unsigned using virtual void volatile
  wchar_t while xor xor_eq`;
const reserved = new Set([...keywords.split(/\s+/), 'reference']);

/** The path of each name in a form, which ends in the name. */
function namesIn(form: Form): string[][] {
  const tables = ['fixedSizes', 'scalars', 'variants', 'inputs', 'outputs'] as const;
  return [
    ...form.sizes.map((name) => ['sizes', name]),
    ...tables.flatMap((table) => Object.keys(form[table]).map((name) => [table, name])),
    ...Object.entries(form.variants).flatMap(([name, words]) => words.map((word) => ['variants', name, String(word)])),
  ];
}

/** Throws a `PackError` with the line of each name that cannot be a variable. The compiler would not give that line. */
export function refuseReservedNames(pack: Pack, lang: Lang): void {
  const issues = pack.tasks.flatMap(({ id, description }) =>
    (description ? formsOf(description) : []).flatMap((form, position) => {
      const ofForm = position === 0 ? ['tasks', id] : ['tasks', id, 'otherForms', position - 1];
      return namesIn(form).flatMap((path): Issue[] => {
        const name = path.at(-1) ?? '';
        const message = authoringMessage('reservedName', lang, { name });
        return reserved.has(name) ? [{ code: 'custom', path: [...ofForm, ...path], message }] : [];
      });
    }),
  );
  if (issues.length === 0) return;
  const text = String(filesOf(pack).get(packFileName));
  inFile(packFileName, () => readYaml(text, lang, () => ({ read: null, issues })));
}
