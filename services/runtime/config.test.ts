import { describe, expect, it } from 'vitest';
import { loadConfig } from './config.ts';

describe('loadConfig', () => {
  it('falls back on embedded storage when the URLs are empty, and lets options win', () => {
    const config = loadConfig(
      { DATABASE_URL: '', REDIS_URL: '', WARPGRADE_PORT: '1' },
      { data: '/srv/grades', port: 0 },
    );
    expect(config).toMatchObject({ storage: { kind: 'embedded', folder: '/srv/grades' }, port: 0, host: '127.0.0.1' });
  });

  it('wants both URLs or neither', () => {
    expect(() => loadConfig({ DATABASE_URL: 'postgresql://db/grades' })).toThrow(/both DATABASE_URL and REDIS_URL/);
  });

  it('trusts no proxy unless given addresses or ranges', () => {
    expect(loadConfig({}).trustedProxies).toEqual([]);
    const { trustedProxies } = loadConfig({ WARPGRADE_TRUSTED_PROXIES: '10.0.0.0/8, ::1,' });
    expect(trustedProxies).toEqual(['10.0.0.0/8', '::1']);
    expect(() => loadConfig({ WARPGRADE_TRUSTED_PROXIES: 'proxy' })).toThrow(/WARPGRADE_TRUSTED_PROXIES.*CIDR/);
  });

  it.each(['DATABASE_URL', 'REDIS_URL', 'WARPGRADE_WEBHOOK_SECRET', 'WARPGRADE_PORT', 'WARPGRADE_GIT_HOSTS'])(
    'names a bad %s without repeating it',
    (name) => {
      const load = () => loadConfig({ [name]: 'ftp://user:hunter2@host' });
      expect(load).toThrow(name);
      expect(load).not.toThrow('hunter2');
    },
  );
});
