import supertest from 'supertest';
import { expect, vi } from 'vitest';
import { receiptSchema, submissionViewSchema } from '../../services/submissions/contract.ts';
import { adminToken } from './whole-service.ts';

export const eventually = <Result>(check: () => Result | Promise<Result>) =>
  vi.waitFor(check, { timeout: 120_000, interval: 60 });

export function apiClient(url: string, token = adminToken) {
  const anonymous = supertest(url);
  const get = (path: string) => anonymous.get(path).auth(token, { type: 'bearer' });
  const post = (path: string, body?: object) => anonymous.post(path).auth(token, { type: 'bearer' }).send(body);
  const poll = async (id: string, lang = 'en') =>
    submissionViewSchema.parse((await get(`/api/v1/submissions/${id}?lang=${lang}`).expect(200)).body);
  return {
    anonymous,
    get,
    post,
    put: (path: string, body: object) => anonymous.put(path).auth(token, { type: 'bearer' }).send(body),
    delete: (path: string) => anonymous.delete(path).auth(token, { type: 'bearer' }),
    poll,
    async submit(repoUrl: string, more: object = {}) {
      const body = { assignment: 'ec4', student: 'ana', repoUrl, ...more };
      return receiptSchema.parse((await post('/api/v1/submissions', body).expect(202)).body);
    },
    settled: (id: string) =>
      eventually(async () => {
        const view = await poll(id);
        expect(['graded', 'failed']).toContain(view.status);
        return view;
      }),
  };
}

export type ApiClient = ReturnType<typeof apiClient>;
