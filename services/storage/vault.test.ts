import { randomBytes } from 'node:crypto';
import { expect, it } from 'vitest';
import { createVault } from './vault.ts';

it('opens a secret only with its own key and purpose, and says how to set a key', () => {
  const vault = createVault(randomBytes(32));
  const sealed = vault.seal('contraseña', 'row 1');
  expect(vault.open(sealed, 'row 1')).toBe('contraseña');
  expect(vault.seal('contraseña', 'row 1')).not.toBe(sealed);
  expect(() => vault.open(sealed, 'row 2')).toThrow(/another WARPGRADE_SECRET_KEY/);
  expect(() => createVault(randomBytes(32)).open(sealed, 'row 1')).toThrow(/another WARPGRADE_SECRET_KEY/);
  expect(() => createVault(undefined).seal('x', 'row 1')).toThrow(/openssl rand/);
});
