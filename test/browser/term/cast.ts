import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect } from 'vitest';
import { type ApiClient, apiClient } from '../../support/api-client.ts';
import type { RecordedHooks } from '../../support/recorded-grader.ts';
import { inHours, password, signedIn, testCourse } from '../../support/test-course.ts';
import { newVisitor, phone, type Visitor } from '../browser.ts';
import { openSite, type Site } from '../site.ts';
import { press, sees } from '../steps.ts';

// Marta and Luis teach the course, and Sara assists. Ana works alone, Beto and Carla are a team, and Iñaki hands in
// nothing. Ana's hand-ins come through the API, and Beto's from his phone.

export const laptop = { width: 1280, height: 800 };
export const hooks: RecordedHooks = {};

export let site: Site;
export let api: ApiClient;
export let course: Awaited<ReturnType<typeof testCourse>>;
export let ana: Awaited<ReturnType<typeof signedIn>>;
export let marta: Visitor;
export let luis: Visitor;
export let sara: Visitor;
export let beto: Visitor;

const dueAt = inHours(-30);
export const rules = (release: 'held' | 'reviewed') => ({
  teams: true,
  code: { dueAt, latePercentPerDay: 10, closesAt: inHours(48), attempts: 2, release },
  profiling: { dueAt, latePercentPerDay: 5, attempts: 2, release },
});

/** The school's own system, which takes grades at /notas and nowhere else. */
const registry = createServer((request, response) => response.writeHead(request.url === '/notas' ? 200 : 404).end());
export const registryUrl = (path: string): string =>
  `http://127.0.0.1:${(registry.address() as AddressInfo).port}${path}`;

export const stranger = (viewport = laptop): Promise<Visitor> =>
  newVisitor(site.browser, { locale: 'es-MX', viewport });

export async function visitorFor(login: string, viewport = laptop): Promise<Visitor> {
  const visitor = await stranger(viewport);
  const options = { data: { login, password }, headers: { 'x-requested-with': 'warpgrade' } };
  expect((await visitor.page.request.post(`${site.service.url}/api/v1/session`, options)).ok()).toBe(true);
  return visitor;
}

export const visit = ({ page }: Visitor, path: string) => page.goto(site.service.url + path);
export const openCourse = (visitor: Visitor, path: string) => visit(visitor, `/courses/${course.id}/${path}`);
export const open = (visitor: Visitor, path = '') => visit(visitor, `/assignments/${course.slug}/${path}`);

export const members = async (): Promise<{ id: number; login: string; role: string }[]> =>
  (await api.get(`/api/v1/courses/${course.id}/members`)).body;

export const workOf = async (login: string) =>
  course.student((await members()).find((member) => member.login === login)?.id ?? 0);

/** Sends the open dialog, expects this refusal in it, and gives up. */
export async function refused({ page }: Visitor, button: string, refusal: string | RegExp): Promise<void> {
  const dialog = page.getByRole('dialog');
  await press(dialog, button);
  await sees(dialog.getByRole('alert'), refusal);
  await press(dialog, 'Cancelar');
  await dialog.waitFor({ state: 'detached' });
}

export async function checkBothSizes(visitor: Visitor, name: string): Promise<void> {
  for (const size of [phone, laptop]) {
    await visitor.page.setViewportSize(size);
    await visitor.check(`${name}-${size.width}`);
  }
}

export async function openTerm(): Promise<void> {
  await once(registry.listen(0, '127.0.0.1'), 'listening');
  site = await openSite(hooks, { WARPGRADE_LMS_HOSTS: new URL(registryUrl('/')).host });
  api = apiClient(site.service.url);
  course = await testCourse(api, rules('reviewed'), { name: 'Cómputo paralelo', language: 'es' });
  const enrol = (member: { login: string; role?: string; name: string; email?: string }) =>
    signedIn(site.service.url, api, course.id, member);
  await enrol({ login: 'marta', name: 'Marta', role: 'instructor' });
  await enrol({ login: 'sara', name: 'Sara', role: 'assistant' });
  await enrol({ login: 'beto', name: 'Beto' });
  await course.enrol('carla', { name: 'Carla' });
  ana = await enrol({ login: 'ana', name: 'Ana', email: 'ana@example.edu' });
  // The administrator made the course and leaves it, so that Marta starts as its only instructor.
  for (const { id, login, role } of await members()) {
    if (role === 'instructor' && login !== 'marta')
      await api.delete(`/api/v1/courses/${course.id}/members/${id}`).expect(200);
  }
  marta = await visitorFor('marta');
  sara = await visitorFor('sara');
  luis = await stranger();
  beto = await stranger(phone);
}

export async function closeTerm(): Promise<void> {
  await site?.close();
  registry.close();
}
