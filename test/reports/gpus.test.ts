import { expect, it } from 'vitest';
import { checkClaims } from '../../core/report/checks/check-claims.ts';
import { cardModels } from '../../core/report/vocabulary/cards.ts';
import { h100Evidence } from './labelled.ts';
import { typedBody, typedReport } from './typed-page.ts';

const model = h100Evidence('model');
const namesIn = (text: string): string[] => typedReport(typedBody(text), model).gpus.map(({ name }) => name);

it.each([
  ['Tesla T4', 'T4'],
  ['nvidia l4', 'L4'],
  ['A10G', 'A10'],
  ['A100-SXM4-40GB', 'A100'],
  ['RTX3060', 'RTX 3060'],
  ['GTX 3060', 'RTX 3060'],
  ['una 3060', 'RTX 3060'],
  ['3070Ti', 'RTX 3070'],
  ['GeForce RTX™ 4070 SUPER', 'RTX 4070'],
  ['Geforce 1660', 'GTX 1660'],
  ['GTX 960M', 'GTX 960'],
  ['MX 450', 'MX450'],
  ['A4000', 'RTX A4000'],
  ['RTX A500', 'RTX A500'],
  ['RTX 4000 SFF Ada', 'RTX 4000 Ada'],
  ['Quadro RTX 4000', 'Quadro RTX 4000'],
  ['NVIDIA T600', 'Quadro T600'],
  ['Jetson Nano', 'Jetson Nano'],
  ['Jetson Orin Nano', 'Jetson Orin'],
  ['Xavier NX', 'Jetson Xavier'],
])('knows the card typed as %s', (typed, name) => {
  expect(namesIn(`GPU: ${typed}.`)).toEqual([name]);
});

it('takes no card in its list for another', () => {
  expect(cardModels.map(([name]) => namesIn(`GPU: ${name}.`))).toEqual(cardModels.map(([name]) => [name]));
});

it.each([
  'La GPU llega a una 2050 GB/s en una hoja A4.',
  'I could not get time on the H100, so I used my laptop.',
  'En una H100 daría otras cifras.',
  'We ran it on an RTX 7070. The course has an H100.',
  '| Machine | GPU |\n| One | GPU H100 |\n| Two | GPU A100 |\n| Three | GPU V100 |',
])('finds no card that was used in: %s', (text) => {
  expect(namesIn(text)).toEqual([]);
});

// What ncu prints for the matrix product on a T4, with no opening line to give the card away.
const fromAnotherCard = `## Matrix product
| Block Limit SM | block | 16 |
| Block Limit Registers | block | 6 |
| Block Limit Shared Mem | block | 16 |
| Block Limit Warps | block | 4 |
| Theoretical Occupancy | % | 100 |
| Achieved Occupancy | % | 98.67 |`;

it.each(['We profiled it.', 'The course uses an H100.'])(
  "holds no other card's output to ours after: %s",
  (opening) => {
    const claims = checkClaims(typedReport(typedBody(`${opening}\n${fromAnotherCard}`), model), model, ['reduction']);
    expect(claims).toHaveLength(6);
    expect(claims.filter(({ check }) => check.verdict === 'contradicted')).toEqual([]);
  },
);
