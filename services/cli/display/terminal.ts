import { styleText } from 'node:util';
import { printable } from '../../../core/messages/findings/render.ts';

export type Style = 'bold' | 'dim' | 'green' | 'yellow' | 'red';

export interface Display {
  colour: boolean;
  columns: number;
}

export interface Terminal extends Display {
  /** The command's result, on standard output. */
  print(text: string): void;
  /** Progress and errors, on standard error. */
  tell(text: string): void;
}

export function processTerminal(): Terminal {
  const { stdout, stderr } = process;
  return {
    colour: stdout.isTTY === true && stdout.hasColors(),
    columns: Math.min(stdout.columns || 100, 120),
    print: (text) => void stdout.write(`${text}\n`),
    // Control characters are removed, because an error can quote a student's file names or a Git server's words.
    tell: (text) => void stderr.write(`${text.split('\n').map(printable).join('\n')}\n`),
  };
}

/** Text made safe to print, and styled where the terminal has colours. */
export function paint(display: Display, text: string, style?: Style): string {
  return display.colour && style ? styleText(style, printable(text), { validateStream: false }) : printable(text);
}
