import { readFile, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Fact } from '../../../../core/evidence/evidence.ts';
import { isSource } from '../../../source/cuda/read-sources.ts';
import { isMakefile } from '../../../system/list-files.ts';
import { readText } from '../../../system/read-text.ts';
import { withoutForwardJumps } from './forward-jumps.ts';
import { cellMagic } from './notebook-cells.ts';
import { repair } from './repairs.ts';

const maxBytes = 2 ** 20;
const angledInclude = /^([ \t]*#[ \t]*include[ \t]*<)([^>\n]{1,200})>/;
const quotedInclude = /^([ \t]*#[ \t]*include[ \t]*")([^"\n]{1,200})"/;

/** The include's name as Linux needs it: with slashes, and in the case that the file has. */
function portableName(name: string, includer: string, files: string[]): string {
  const slashed = name.replace(/\\+/g, '/');
  const tail = slashed.replace(/^(\.\.?\/)+/, '');
  const beside = join(dirname(includer), slashed);
  const endsLike = (file: string) => `/${file}`.toLowerCase().endsWith(`/${tail.toLowerCase()}`);
  const matches = files.filter(endsLike);
  const nearby = matches.filter((file) => file.toLowerCase() === beside.toLowerCase());
  const candidates = nearby.length > 0 ? nearby : matches;
  const [found] = candidates;
  if (found === undefined || candidates.some((file) => file.endsWith(tail))) return slashed;
  return slashed.slice(0, -tail.length) + found.slice(-tail.length);
}

/** Records that a line, or with null the whole file, was rewritten. */
type NoteRepair = (line: number | null, from: string, to: string) => void;

function withPortableIncludes(text: string, file: string, sources: string[], note: NoteRepair): string {
  const lines = text.split('\n').map((line, i) =>
    line
      .replace(angledInclude, (whole, start: string, name: string) => {
        const portable = name.trim().replace(/\\+/g, '/');
        if (portable === name) return whole;
        note(i + 1, `<${name}>`, `<${portable}>`);
        return `${start}${portable}>`;
      })
      .replace(quotedInclude, (whole, start: string, name: string) => {
        const portable = /^[ -~]+$/.test(name) ? portableName(name, file, sources) : name;
        if (portable === name) return whole;
        note(i + 1, `"${name}"`, `"${portable}"`);
        return `${start}${portable}"`;
      }),
  );
  return lines.join('\n');
}

function withoutCellMagic(text: string, note: NoteRepair): string {
  return text.replace(cellMagic, (line) => {
    note(1, line.trim().split(' ')[0] ?? '', '//');
    return line.replace('%%', '//');
  });
}

async function withJumpsInlined(text: string, note: NoteRepair): Promise<string> {
  const inlined = await withoutForwardJumps(text);
  if (!inlined) return text;
  note(inlined.first.line, `goto ${inlined.first.label}`, '{ … return }');
  return inlined.text;
}

/**
 * Rewrites, in the staged tree, what builds on Windows, macOS or in a notebook and not here: UTF-16, line ends in
 * scripts, includes with backslashes or in the wrong case, cell magics and some jumps. Every line keeps its number.
 */
export async function makePortable(tree: string, files: string[]): Promise<Fact[]> {
  const sources = files.filter(isSource);
  const facts: Fact[] = [];
  for (const file of files.filter((name) => isSource(name) || isMakefile(name) || /\.(sh|mk)$/.test(name))) {
    const path = join(tree, file);
    if ((await stat(path)).size > maxBytes) continue;
    const note: NoteRepair = (line, from, to) => facts.push(repair('environment', { file, line }, from, to));
    // Latin-1 maps bytes to characters one to one, so text in any 8-bit encoding is written back as it was.
    const original = await readFile(path, 'latin1');
    let text = original;
    if (/^(\xff\xfe|\xfe\xff)/.test(text)) {
      text = Buffer.from(await readText(path, maxBytes)).toString('latin1');
      note(null, 'UTF-16', 'UTF-8');
    }
    if (file.endsWith('.sh')) text = text.replaceAll('\r\n', '\n');
    text = withPortableIncludes(text, file, sources, note);
    if (isSource(file)) text = withoutCellMagic(text, note);
    // C allows a jump over a declaration.
    if (isSource(file) && !file.endsWith('.c')) text = await withJumpsInlined(text, note);
    if (text !== original) await writeFile(path, text, 'latin1');
  }
  return facts;
}
