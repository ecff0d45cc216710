import { defineConfig } from 'vitest/config';

// These tests need no compiler, sandbox or server. `npm test` runs them too.
export default defineConfig({
  test: {
    include: [
      '{core,services,workers}/**/*.test.ts',
      'test/*.test.ts',
      'test/reports/{claims,gpus,layouts,levels,typed,wording}.test.ts',
    ],
    maxWorkers: '100%',
    testTimeout: 60_000,
  },
});
