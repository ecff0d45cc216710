import { posix } from 'node:path';

/**
 * Where a pack's starter files go among a student's `files`. The work may lie in a subfolder, so they go to the outermost
 * folder that has the most of them already, or else to the one that holds all of the CUDA sources.
 */
export function starterPaths(starter: readonly string[], files: readonly string[]): Map<string, string> {
  const own = new Set(files);
  const folders = files.flatMap((file) =>
    starter.flatMap((path) => (`/${file}`.endsWith(`/${path}`) ? [file.slice(0, -path.length)] : [])),
  );
  const copiesIn = (folder: string): number => starter.filter((path) => own.has(folder + path)).length;
  const [likeliest] = [...new Set(folders)].sort((a, b) => copiesIn(b) - copiesIn(a) || a.length - b.length);
  const folder = likeliest ?? folderOfSources(starter, files);
  return new Map(starter.map((path) => [path, folder + path]));
}

function folderOfSources(starter: readonly string[], files: readonly string[]): string {
  const [only, ...others] = new Set(files.filter((file) => /\.cuh?$/i.test(file)).map((file) => posix.dirname(file)));
  // A starter with folders of its own starts at the project's top, as when its Makefile builds the student's src/.
  const isFlat = starter.every((path) => !path.includes('/') && !/^makefile$|^cmakelists/i.test(path));
  return only && only !== '.' && others.length === 0 && isFlat ? `${only}/` : topOfProject(starter, files);
}

/** An archive or a notebook within a hand-in is opened into a folder, which is then the top of the project. */
function topOfProject(starter: readonly string[], files: readonly string[]): string {
  const project = files.filter((file) => !/\.(pdf|ipynb)$/i.test(file));
  const top = /^[^/]+\//.exec(project[0] ?? '')?.[0];
  if (!top || !project.every((file) => file.startsWith(top))) return '';
  const isPartOfLayout =
    /^(src|sources?|include|kernels?)\/$/i.test(top) || starter.some((path) => path.startsWith(top));
  if (isPartOfLayout) return '';
  const inside = project.map((file) => file.slice(top.length));
  return top + topOfProject(starter, inside);
}
