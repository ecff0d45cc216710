import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { packageRoot } from '../../workers/system/package-root.ts';
import { corpusCases, faultKinds } from '../support/corpus.ts';

describe('the labelled corpus', () => {
  // Loading throws if an edit does not match exactly once, an anchor is absent or a label breaks the schema.
  const cases = corpusCases();
  const variants = cases.filter(({ kind }) => kind !== 'correct');

  it('has 8 correct submissions and at least 120 variants, each with its own name and source', () => {
    expect(cases.length - variants.length).toBe(8);
    expect(variants.length).toBeGreaterThanOrEqual(120);
    expect(new Set(cases.map(({ name }) => name)).size).toBe(cases.length);
    expect(new Set(cases.map(({ files }) => JSON.stringify(files))).size).toBe(cases.length);
  });

  it('has a variant of every kind', () => {
    expect(new Set(variants.map(({ kind }) => kind))).toEqual(new Set(Object.keys(faultKinds())));
  });

  it('labels each variant with a documented finding, on lines that exist', () => {
    const manual = readFileSync(join(packageRoot, 'docs/rubric.md'), 'utf8');
    for (const { name, denied, expected, files } of variants) {
      if (denied === null) expect(expected.findings, name).toHaveLength(1);
      for (const { code, file, line = [] } of expected.findings) {
        expect(manual, name).toMatch(new RegExp(`\`${code}[\`/]`));
        if (file === undefined) continue;
        expect(Math.max(...[line].flat()), name).toBeLessThanOrEqual(files[file]?.split('\n').length ?? 0);
      }
    }
  });
});
