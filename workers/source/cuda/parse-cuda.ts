import { createRequire } from 'node:module';
import { join } from 'node:path';
import { Language, Parser, type Tree } from 'web-tree-sitter';
import { packageRoot } from '../../system/package-root.ts';

/** Error recovery is slow on some inputs, and the parser shares the worker's thread. */
const parseBudgetMs = 5000;

let loading: Promise<Parser> | undefined;

async function loadParser(): Promise<Parser> {
  // The paths are given explicitly, because a bundled worker does not lie beside its dependencies' files.
  const { resolve } = createRequire(join(packageRoot, 'package.json'));
  await Parser.init({ locateFile: () => resolve('web-tree-sitter/web-tree-sitter.wasm') });
  const grammar = resolve('tree-sitter-cuda/tree-sitter-cuda.wasm');
  return new Parser().setLanguage(await Language.load(grammar));
}

/**
 * Hands the syntax tree of `text` to `read`, and frees it afterwards: nodes must not outlive the call.
 * Valid CUDA can give error nodes, so they prove nothing. Null means that parsing took too long.
 */
export async function parseCuda<T>(text: string, read: (tree: Tree) => T): Promise<T | null> {
  loading ??= loadParser();
  const parser = await loading;
  const deadline = performance.now() + parseBudgetMs;
  const tree = parser.parse(text, null, { progressCallback: () => performance.now() > deadline });
  if (!tree) {
    parser.reset();
    return null;
  }
  try {
    return read(tree);
  } finally {
    tree.delete();
  }
}
