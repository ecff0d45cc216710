import fc from 'fast-check';
import { expect, it } from 'vitest';
import { sentFileReader } from './sent-files.ts';

function filesIn(stream: Buffer, pieceBytes: number): [string, string][] {
  const files: [string, string][] = [];
  const read = sentFileReader((name, bytes) => files.push([name, bytes.toString('latin1')]));
  for (let at = 0; at < stream.length; at += pieceBytes) read(stream.subarray(at, at + pieceBytes));
  return files;
}

it('finds the same files wherever the stream is cut, whatever they hold', () => {
  const contents = fc.array(fc.oneof(fc.string(), fc.constant('\n1.json 2\n{}'), fc.constant('')), { maxLength: 5 });
  const property = fc.property(contents, fc.integer({ min: 1, max: 40 }), (texts, pieceBytes) => {
    const files = texts.map((text, id) => [`${id}.0.bin`, text]);
    const stream = files.map(([name, text]) => `${name} ${text.length}\n${text}`).join('');
    expect(filesIn(Buffer.from(stream, 'latin1'), pieceBytes)).toEqual(files);
  });
  fc.assert(property, { seed: 13, numRuns: 200 });
});

it('passes over warnings, other names and lengths that no output has', () => {
  const stream = Buffer.from('libcuda: no version information\n../0.json 2\n0.json 999999999999\n0.json 2\n{}');
  expect(filesIn(stream, 7)).toEqual([['0.json', '{}']]);
});
