import { posix } from 'node:path';
import type { CheckoutProblem } from '../../../core/messages/service/checkout.ts';
import { type CheckoutLimits, tooLarge, tooManyFiles } from './limits.ts';

export interface TreeFile {
  path: string;
  size: number;
}

export interface TreeLink {
  path: string;
  target: string;
}

const mostHops = 8;

/**
 * Decides which regular files make up the source tree. A link to something in the tree becomes a copy of it, worked
 * out from the listing alone, so that neither this stage nor a later one has a link to follow on the host.
 */
export function planTree<File extends TreeFile>(
  listed: File[],
  links: TreeLink[],
  limits: CheckoutLimits,
): { files: File[]; skipped: CheckoutProblem[] } {
  const targets = new Map(links.map((link) => [link.path, link.target]));
  const files: File[] = [];
  const skipped: CheckoutProblem[] = [];
  let bytes = 0;
  const keep = (file: File) => {
    bytes += file.size;
    if (bytes > limits.bytes) throw tooLarge(limits);
    if (files.push(file) > limits.files) throw tooManyFiles(limits);
  };

  listed.forEach(keep);
  for (const { path } of links) {
    const target = destination(path, targets);
    const originals = target === null ? [] : listed.filter((file) => isWithin(file.path, target));
    if (target === null || originals.length === 0 || isWithin(path, target)) {
      skipped.push({ code: 'link-skipped', values: { path } });
      continue;
    }
    for (const file of originals) keep({ ...file, path: path + file.path.slice(target.length) });
  }
  return { files, skipped };
}

function isWithin(path: string, parent: string): boolean {
  return path.startsWith(parent) && (path.length === parent.length || path[parent.length] === '/');
}

function destination(link: string, targets: Map<string, string>): string | null {
  let path = link;
  for (let hop = 0; hop <= mostHops; hop++) {
    const target = targets.get(path);
    if (target === undefined) return path;
    if (posix.isAbsolute(target)) return null;
    path = posix.join(posix.dirname(path), target).replace(/\/$/, '');
  }
  return null;
}
