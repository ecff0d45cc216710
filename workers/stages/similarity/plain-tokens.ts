import { parseCuda } from '../../source/cuda/parse-cuda.ts';
import { tokensOf } from '../../source/cuda/tokens.ts';

/** Names that a copier cannot change. */
const fixedName =
  /^(if|else|for|while|do|switch|case|return|break|continue|sizeof|new|delete|const|static|struct|template|void|bool|char|int|long|unsigned|float|double|size_t|dim3|threadIdx|blockIdx|blockDim|gridDim|printf|malloc|free|__\w+|cuda[A-Z]\w*|atomic[A-Z]\w*)$/;

function plain(text: string): string {
  if (/^(\w*["']|#\s*include)/.test(text)) return 'text';
  if (/^-?\.?\d/.test(text)) return 'number';
  return /^[\p{L}_]/u.test(text) && !fixedName.test(text) ? 'name' : text;
}

/** A file's tokens without what renaming, rewording, reformatting or filling a table of numbers would change. */
export async function plainTokens(source: string): Promise<{ text: string; line: number }[]> {
  const tokens = ((await parseCuda(source, tokensOf)) ?? [])
    .filter(({ isComment, text }) => !isComment && !['{', '}', ','].includes(text))
    .map(({ text, line }) => ({ text: plain(text), line }));
  return tokens.filter(({ text }, index) => text !== 'number' || tokens[index - 1]?.text !== text);
}
