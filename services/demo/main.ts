import { Command, Option } from 'commander';
import { type Lang, langs } from '../../core/language.ts';
import { processTerminal } from '../cli/display/terminal.ts';
import { interruptible } from '../cli/interruptible.ts';
import { messageOf } from '../runtime/log.ts';
import { demo } from './demo.ts';

const { lang } = new Command('npm run demo --')
  .description('Grades both examples through a temporary service.')
  .addOption(new Option('--lang <lang>', 'language of the feedback').choices(langs).default('en'))
  .parse()
  .opts<{ lang: Lang }>();
const terminal = processTerminal();

await interruptible((signal) => demo(process.env, terminal, lang, signal)).catch((error: unknown) => {
  terminal.tell(`warpgrade: ${messageOf(error)}`);
  process.exitCode = 1;
});
