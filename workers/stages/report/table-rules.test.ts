import { expect, it } from 'vitest';
import type { GreyImage } from './grey-image.ts';
import { withoutRules } from './table-rules.ts';

const side = 100;

function picture(isInk: (x: number, y: number) => boolean): GreyImage {
  const shades = Array.from({ length: side * side }, (_, i) => (isInk(i % side, Math.floor(i / side)) ? 0 : 255));
  return { width: side, height: side, pixels: Buffer.from(shades) };
}

it('erases the lines of a table and leaves a letter between them', () => {
  const isLetter = (x: number, y: number): boolean => x >= 30 && x < 33 && y >= 30 && y < 50;
  const ruled = picture((x, y) => isLetter(x, y) || x === 10 || y === 20 || y === 60);
  expect(withoutRules(ruled).pixels.equals(picture(isLetter).pixels)).toBe(true);
});

it('leaves a smear of blurred text, so that the picture is still found illegible', () => {
  const smear = picture((_, y) => y >= 40 && y < 60);
  expect(withoutRules(smear).pixels.equals(smear.pixels)).toBe(true);
});
