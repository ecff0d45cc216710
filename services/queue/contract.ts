import { z } from 'zod';
import { route } from '../http/route.ts';
import { courseParams, personSchema } from '../http/schemas.ts';

export const queueStateSchema = z.object({
  queuesConnected: z.boolean(),
  backlog: z
    .record(z.enum(['checkout', 'build', 'examine', 'report', 'study']), z.number())
    .describe('Unfinished jobs of every course, by the step that they are in or waiting for.'),
  meanRunSeconds: z.number().nullable(),
  workers: z.array(
    z.object({
      id: z.string(),
      host: z.string(),
      lane: z
        .enum(['gpu', 'cpu'])
        .nullable()
        .describe('Null for a worker that can fetch repositories and cannot grade.'),
      architecture: z.string().nullable(),
      gpu: z.string().nullable().describe("The GPU's UUID, on a host with several. Each is listed by itself."),
      slots: z.number(),
      state: z.enum(['checking', 'ready', 'unhealthy', 'draining']).describe('Only a `ready` one takes work.'),
      cause: z.string().nullable().describe('Why its self-check failed.'),
      seenAt: z.iso.datetime(),
      alive: z.boolean(),
    }),
  ),
  runs: z
    .array(
      z.object({
        submission: z.uuid(),
        assignment: z.string(),
        student: personSchema,
        status: z.enum(['queued', 'running']),
        stage: z.string().nullable(),
        since: z.iso.datetime(),
      }),
    )
    .describe("The first 100 of this course's unfinished runs: those running, then the rest in their order."),
});
export type QueueState = z.infer<typeof queueStateSchema>;

export const getQueue = route({
  method: 'GET',
  path: '/api/v1/courses/:course/queue',
  access: 'staff',
  summary: 'The queues and the workers',
  params: courseParams,
  response: queueStateSchema,
});

export const runStatusSchema = z.enum(['queued', 'running', 'graded', 'failed', 'superseded']);
