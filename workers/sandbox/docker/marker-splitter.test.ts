import fc from 'fast-check';
import { expect, it } from 'vitest';
import { MarkerSplitter } from './marker-splitter.ts';

it('splits at the first marker, wherever the chunks end', () => {
  const chunks = fc.array(fc.string({ unit: fc.constantFrom('a', 'b', 'c'), maxLength: 5 }));
  fc.assert(
    fc.property(chunks, (parts) => {
      const seen = { before: '', after: '' };
      const into = (side: keyof typeof seen) => (chunk: Buffer) => {
        seen[side] += chunk.toString();
      };
      const splitter = new MarkerSplitter('aab', into('before'), into('after'));
      for (const part of parts) splitter.add(Buffer.from(part));
      splitter.end();
      const [before, ...rest] = parts.join('').split('aab');
      expect(seen).toEqual({ before, after: rest.join('aab') });
    }),
  );
});
