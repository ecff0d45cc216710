import { randomUUID } from 'node:crypto';
import supertest from 'supertest';
import type { z } from 'zod';
import type { rulesSchema } from '../../core/course/rules.ts';
import { studentViewSchema } from '../../services/grades/students/contract.ts';
import { csrfHeader } from '../../services/http/route.ts';
import type { ApiClient } from './api-client.ts';

export const password = 'a test password';
type GivenRules = z.input<typeof rulesSchema>;

/** A browser that has followed an invitation into the course. */
export async function signedIn(
  url: string,
  admin: ApiClient,
  course: number,
  member: { login: string; role?: string },
) {
  const { id } = (await admin.post(`/api/v1/courses/${course}/members`, member).expect(200)).body;
  const { invitations } = (await admin.post(`/api/v1/courses/${course}/invitations`, { people: [id] }).expect(200))
    .body;
  const browser = supertest.agent(url).set(csrfHeader.name, csrfHeader.value);
  await browser
    .post('/api/v1/invitations/redeem')
    .send({ token: invitations[0].url.split('#')[1], password })
    .expect(200);
  return { browser, id: Number(id), login: member.login };
}

/** A new course with one assignment. */
export async function testCourse(admin: ApiClient, rules: GivenRules = {}, more: object = {}) {
  const settings = { name: 'Test', language: 'en', timeZone: 'America/Mexico_City', openEnrolment: true, ...more };
  const id: number = (await admin.post('/api/v1/courses', settings).expect(201)).body.id;
  const slug = randomUUID();
  await admin.post(`/api/v1/courses/${id}/assignments`, { slug, title: 'EC4', rules }).expect(201);
  const path = `/api/v1/assignments/${slug}`;
  /** Adds a member, or changes one who is there. */
  async function enrol(login: string, more: object = {}): Promise<number> {
    const members = `/api/v1/courses/${id}/members`;
    const roster: { login: string; revision: string }[] = Object.keys(more).length
      ? (await admin.get(members)).body
      : [];
    const revision = roster.find((member) => member.login === login)?.revision;
    return (await admin.post(members, { login, revision, ...more }).expect(200)).body.id;
  }
  return {
    id,
    slug,
    path,
    enrol,
    setRules: (given: GivenRules) => admin.put(path, { title: 'EC4', rules: given }).expect(200),
    student: async (person: number) =>
      studentViewSchema.parse((await admin.get(`${path}/students/${person}`).expect(200)).body),
  };
}

/** This many hours from now, as a deadline. */
export const inHours = (hours: number): string =>
  `${new Date(Date.now() + hours * 3_600_000).toISOString().slice(0, 16)}Z`;
