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

it('hides the signature of a status URL that an error quotes', () => {
  const lines: string[] = [];
  const err = new Error('Refused http://host/api/v1/status/01890a5d-ac96-774b-bcce-b302099a8057.1.c2VjcmV0/report');
  createLog('info', { write: (line) => void lines.push(line) }).error({ err }, 'failed');
  expect(lines.join('')).toContain('8057.[redacted]/report');
  expect(lines.join('')).not.toContain('c2VjcmV0');
});
