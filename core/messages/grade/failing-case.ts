import type { Localised } from '../../language.ts';

const save: Localised<string> = {
  es: 'Guárdalo en la raíz de tu repositorio, y añade a esta orden las opciones -D que use tu compilación:',
  en: 'Save it at the root of your repository, and add to this command any -D options that your build uses:',
};

/** The comment at the top of a failing case, for a fault in the kernel and for one in the host code. The command to compile it follows. */
export const failingCaseHeadings: Record<'kernel' | 'host', Localised<string[]>> = {
  kernel: {
    es: [
      'Lanza tu kernel con una entrada sencilla y muestra un elemento del resultado junto al valor que debe tener.',
      'Incluye tu código tal cual, así que terminará bien cuando corrijas el kernel.',
      save.es,
    ],
    en: [
      'Launches your kernel on a simple input, and prints one element of the result beside the value that it must have.',
      'It includes your code as it stands, so it will end well once you have fixed the kernel.',
      save.en,
    ],
  },
  host: {
    es: [
      'Tu kernel es correcto. Este programa lo lanza con una entrada sencilla, y en la línea marcada con <- mueve los',
      'datos como lo hace el tuyo. Corrige esa línea hasta que termine bien, y haz lo mismo en tu programa.',
      save.es,
    ],
    en: [
      'Your kernel is right. This program launches it on a simple input, and on the line marked <- it moves the data',
      'as yours does. Fix that line until it ends well, and then do the same in your program.',
      save.en,
    ],
  },
};
