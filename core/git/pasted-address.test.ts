import { expect, it } from 'vitest';
import { readPastedAddress } from './pasted-address.ts';

const github = 'https://github.com/ana/ec4';
const gitlab = 'https://gitlab.com/curso/2027/ec4';
const azure = 'https://dev.azure.com/uni/curso/_git/ec4';
const bitbucket = 'https://bitbucket.org/ana/ec4';

it.each([
  [`${github}/?tab=readme#top`, github, null],
  [`${github}/tree/entrega/final/src/`, github, 'entrega/final/src'],
  [`${github}/blob/versi%C3%B3n/src/mi%20suma.cu#L3`, github, 'versión/src'],
  [`${github}/commit/0123abc`, github, '0123abc'],
  [`${github}/releases/tag/v1`, github, 'refs/tags/v1'],
  [`${github}/src/branch/dev`, github, 'dev'],
  [`${github}/src/tag/v1`, github, 'refs/tags/v1'],
  [`${gitlab}/-/tree/dev?ref_type=heads`, gitlab, 'dev'],
  ['https://gitlab.com/a/b/tree/ec4.git', 'https://gitlab.com/a/b/tree/ec4.git', null],
  [`${azure}?path=/src&version=GBentrega%2Ffinal`, azure, 'entrega/final'],
  [`${azure}?version=GTv1`, azure, 'refs/tags/v1'],
  [`${azure}?version=GC0123abc`, azure, '0123abc'],
  ['git@ssh.dev.azure.com:v3/uni/curso/ec4', azure, null],
  [`${bitbucket}/src/dev/`, bitbucket, 'dev'],
  ['git clone https://ana@bitbucket.org/ana/ec4', bitbucket, null],
  ['https://git.example.edu/projects/P/repos/ec4/browse?at=dev', 'https://git.example.edu/scm/P/ec4.git', 'dev'],
  [`$ git clone --depth 1 -b entrega/final "${github}" carpeta`, github, 'entrega/final'],
  ['git@github.com:ana/ec4.git', `${github}.git`, null],
  ['ssh://git@github.com:22/ana/ec4', github, null],
  [' github.com/ana/ec4/tree/dev ', github, 'dev'],
])('reads %s', (pasted, repoUrl, ref) => {
  expect(readPastedAddress(pasted, null, [])).toEqual({ repoUrl, ref });
});

it('refuses two branches that disagree, and lets a commit stand for its branch', () => {
  expect(() => readPastedAddress(`${github}/tree/dev`, 'main', [])).toThrow(/"dev".*"main"/);
  expect(readPastedAddress(`${github}/tree/dev`, '0123abc', []).ref).toBe('0123abc');
});

it('applies the rules on hosts and secrets to the address that it reads', () => {
  expect(() => readPastedAddress('git@github.com:ana/ec4', null, ['git.example.edu'])).toThrow(/not among/);
  expect(() => readPastedAddress('git clone https://a:b@bitbucket.org/a/b', null, [])).toThrow(/password/);
});
