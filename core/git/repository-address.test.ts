import { describe, expect, it } from 'vitest';
import { CheckoutError } from './checkout-error.ts';
import { checkRef, checkResolved, parseGitHosts, parseRepositoryUrl } from './repository-address.ts';

function verdict(rule: () => unknown): string {
  try {
    rule();
    return 'allowed';
  } catch (error) {
    if (error instanceof CheckoutError) return error.problem.code;
    throw error;
  }
}

describe('repository URLs', () => {
  it.each([
    ['https://git.example.edu/ana/ec4.git', 'allowed'],
    ['', 'malformed-url'],
    ['git.example.edu/ana/ec4', 'malformed-url'],
    ['https://', 'malformed-url'],
    ['https://git.example.edu/a\nb', 'malformed-url'],
    ['https://git.example.edu\\@other.example/a', 'malformed-url'],
    ['--upload-pack=true', 'git-option'],
    ['/home/ana/ec4', 'local-path'],
    ['../ec4', 'local-path'],
    ['C:\\Users\\ana\\ec4', 'local-path'],
    ['file:///home/ana/ec4', 'local-path'],
    ['git@git.example.edu:ana/ec4.git', 'unsupported-protocol'],
    ['git://git.example.edu/ec4', 'unsupported-protocol'],
    ['ext::true', 'unsupported-protocol'],
    ['https://ana:secret@git.example.edu/ec4', 'credentials-in-url'],
    ['http://git.example.edu/ec4', 'plain-http'],
    ['https://localhost/ec4', 'private-host'],
    ['https://10.1.2.3/ec4', 'private-host'],
    ['https://0x7f.1/ec4', 'private-host'],
    ['https://2130706433/ec4', 'private-host'],
    ['https://[::1]/ec4', 'private-host'],
    ['https://[::ffff:192.168.0.1]/ec4', 'private-host'],
  ])('with no hosts listed, %j is %s', (url, expected) => {
    expect(verdict(() => parseRepositoryUrl(url, []))).toBe(expected);
  });

  it.each([
    ['http://GIT.example.edu:8080/ec4', 'allowed'],
    ['http://10.1.2.3:3000/ec4', 'allowed'],
    ['http://[::1]/ec4', 'allowed'],
    ['http://10.1.2.3:3001/ec4', 'private-host'],
    ['https://other.example/ec4', 'host-not-listed'],
    ['https://git.example.edu.other.example/ec4', 'host-not-listed'],
  ])('with hosts listed, %j is %s', (url, expected) => {
    const hosts = parseGitHosts(' Git.Example.edu, 10.1.2.3:3000,[::1],');
    expect(verdict(() => parseRepositoryUrl(url, hosts))).toBe(expected);
  });

  it('drops the query and fragment of a pasted address', () => {
    const { url } = parseRepositoryUrl(' https://git.example.edu/ana/ec4/?tab=readme#top ', []);
    expect(url).toBe('https://git.example.edu/ana/ec4');
  });

  it('refuses a URL in the list of hosts', () => {
    expect(() => parseGitHosts('https://git.example.edu')).toThrow(/WARPGRADE_GIT_HOSTS/);
  });
});

describe('what a name resolves to', () => {
  const url = 'https://git.example.edu/ec4';
  const publicAddresses = ['140.82.112.3', '2606:50c0:8000::153'];

  it('may be public', () => {
    expect(verdict(() => checkResolved(parseRepositoryUrl(url, []), publicAddresses))).toBe('allowed');
  });

  it.each(['127.0.0.1', '0.0.0.0', '172.16.0.9', '100.64.0.1', '169.254.1.1', 'fd00::1', 'fe80::1', '64:ff9b::a00:1'])(
    'may include %s only for a listed host',
    (address) => {
      const addresses = [...publicAddresses, address];
      expect(verdict(() => checkResolved(parseRepositoryUrl(url, []), addresses))).toBe('private-host');
      expect(verdict(() => checkResolved(parseRepositoryUrl(url, ['git.example.edu']), addresses))).toBe('allowed');
    },
  );
});

describe('refs', () => {
  it.each(['main', 'práctica/1', 'v1.0', 'refs/heads/entrega'])('allows %s', (ref) => {
    expect(verdict(() => checkRef(ref))).toBe('allowed');
  });

  it.each(['', '--all', '+main', 'a:b', 'main~1', 'a..b', 'refs/*', 'a b', 'a\0'])('refuses %j', (ref) => {
    expect(verdict(() => checkRef(ref))).toBe('malformed-ref');
  });
});
