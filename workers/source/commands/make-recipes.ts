import { linesOf, type ScriptLine, unknown } from './shell-commands.ts';

interface Rule {
  targets: string;
  prerequisites: string;
  recipe: ScriptLine[];
}

const runLike = /run|test|check|bench|exec|demo|ejecu|prueba|probar|correr/i;
const maxRounds = 10;
const maxLength = 2000;

function expand(text: string, variables: Map<string, string>): string {
  let expanded = text;
  for (let round = 0; round < maxRounds && expanded.length <= maxLength; round++) {
    const next = expanded.replace(/\$(?:\$|\(([^$()]*)\)|\{([^${}]*)\}|([@<^]))/g, (whole, ...names) => {
      const name = names.slice(0, 3).find((part) => part !== undefined);
      if (name === undefined) return whole;
      // An unset variable is empty; a function call is beyond this reader.
      return variables.get(name) ?? (/^\w+$/.test(name) ? '' : unknown);
    });
    if (next === expanded) return expanded.replaceAll('$$', '$');
    expanded = next;
  }
  return unknown;
}

function read(text: string): { variables: Map<string, string>; rules: Rule[] } {
  const variables = new Map([
    ['CURDIR', '.'],
    ['PWD', '.'],
    ['MAKE', 'make'],
  ]);
  const rules: Rule[] = [];
  for (const { text: whole, line } of linesOf(text)) {
    const code = whole.replace(/#.*/, '').trimEnd();
    const [, name, operator, value = ''] = /^\s*(?:export |override )?(\w+)\s*([:?+]?)=\s*(.*)/.exec(code) ?? [];
    const [, targets, prerequisites = '', inline] = /^([^\s:][^:=]*)::?([^;]*)(?:;(.*))?/.exec(code) ?? [];
    if (name !== undefined && !(whole.startsWith('\t') && rules.length > 0)) {
      const before = variables.get(name);
      const now = operator === ':' ? expand(value, variables) : value;
      if (operator === '+') variables.set(name, `${before ?? ''} ${now}`.slice(0, maxLength));
      else if (operator !== '?' || before === undefined) variables.set(name, now);
    } else if (targets !== undefined)
      rules.push({ targets, prerequisites, recipe: inline ? [{ text: inline, line }] : [] });
    else if (/^\s/.test(whole)) rules.at(-1)?.recipe.push({ text: whole, line });
  }
  return { variables, rules };
}

/** Every recipe line with its variables filled in, without running make. Targets such as `run` come first. */
export function recipeLines(text: string): ScriptLine[] {
  const { variables, rules } = read(text);
  const isRunLike = ({ targets }: Rule) => Number(runLike.test(targets));
  return rules
    .toSorted((a, b) => isRunLike(b) - isRunLike(a))
    .flatMap(({ targets, prerequisites, recipe }) => {
      const needed = expand(prerequisites, variables).trim();
      variables.set('@', targets.trim()).set('^', needed).set('<', needed.replace(/\s.*/, ''));
      return recipe.map(({ text, line }) => ({ text: expand(text, variables).replace(/^[\s@+-]+/, ''), line }));
    });
}
