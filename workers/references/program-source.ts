import { type Form, variantWordsOf } from '../../core/tasks/described/description.ts';
import { numberNamesOf } from '../../core/tasks/described/form-reading.ts';

const systemInclude = /^[ \t]*#[ \t]*include[ \t]*<.*$/gm;

/** An array that the task updates is known to the reference as its output, which starts as a copy of this. */
const inputVariable = (form: Form, name: string): string =>
  Object.hasOwn(form.outputs, name) ? `${name}_before_` : name;

function declarationsOf(form: Form): string[] {
  const numbers = numberNamesOf(form).map(
    (name) => `${Object.hasOwn(form.scalars, name) ? 'double' : 'long'} ${name};`,
  );
  const words = variantWordsOf(form).map((word, position) => `constexpr long ${word} = ${position};`);
  const inputs = Object.entries(form.inputs).map(([name, { below, risesTo }]) => {
    const type = below || risesTo ? 'long' : 'double';
    return `::warpgrade::Input<${type}> ${inputVariable(form, name)}("${name}");`;
  });
  const outputs = Object.keys(form.outputs).map((name) => {
    const before = Object.hasOwn(form.inputs, name) ? `, &${inputVariable(form, name)}` : '';
    return `::warpgrade::Output ${name}("${name}"${before});`;
  });
  return [...numbers, ...words, ...inputs, ...outputs];
}

/**
 * The whole program for one form's reference. The pack's code goes in a namespace, so that its names can be those of
 * the C library, such as `y1`. The compiler's messages point at the pack's own file and line.
 */
export function programSource(form: Form, { path, source }: { path: string; source: string }): string {
  const numbers = numberNamesOf(form);
  const assignments = numbers.map((name, position) => `task::${name} = given[${position}];`);
  const addresses = (names: string[]): string => `{${names.map((name) => `&task::${name}`).join(', ')}}`;
  const inputs = addresses(Object.keys(form.inputs).map((name) => inputVariable(form, name)));
  return [
    '#include "reference/serve.h"',
    ...(source.match(systemInclude) ?? []),
    'namespace task {',
    '#line 1 "pack.yml"',
    declarationsOf(form).join(' '),
    `#line 1 ${JSON.stringify(path)}`,
    source.replace(systemInclude, ''),
    '}',
    `#line 1 ${JSON.stringify(path)}`,
    [
      'int main(int, char** argv) {',
      `auto setNumbers = [](const double* given) { ${assignments.join(' ')} };`,
      `return warpgrade::serve({task::reference, setNumbers, ${numbers.length}, ${inputs}, ${addresses(Object.keys(form.outputs))}}, argv);`,
      '}',
    ].join(' '),
    '',
  ].join('\n');
}
