import { expect, it } from 'vitest';
import { createLog } from './log.ts';

it("keeps URL credentials and a driver's attachments out of a logged error", () => {
  const lines: string[] = [];
  const err = Object.assign(new Error('No answer from redis://user:hunter2@cache:6379'), {
    command: ['auth', 'hunter2'],
  });
  createLog('info', { write: (line) => void lines.push(line) }).error({ err }, 'failed');
  expect(lines.join('')).toContain('No answer from redis://[redacted]@cache:6379');
  expect(lines.join('')).not.toContain('hunter2');
});
