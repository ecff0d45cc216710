import type { Readable } from 'node:stream';
import type { FastifyInstance, FastifyReply, FastifyRequest, FastifySchema } from 'fastify';
import { z } from 'zod';
import type { Access, Route } from './route.ts';
import { errorSchema, tryLaterSchema } from './schemas.ts';
import type { AssignmentScope, CourseScope, SubmissionScope } from './scope.ts';

declare module 'fastify' {
  interface FastifySchema {
    'x-access'?: Access;
  }
}

type Parsed<Given, Part extends string> = Given extends Record<Part, z.ZodType> ? z.output<Given[Part]> : undefined;

type ScopeOf<Path, Submission> = Path extends `${string}:id${string}`
  ? SubmissionScope<Submission>
  : Path extends `${string}:slug${string}`
    ? AssignmentScope
    : Path extends `${string}:course${string}`
      ? CourseScope
      : undefined;

export interface Call<Given extends Route, Submission> {
  params: Parsed<Given, 'params'>;
  query: Parsed<Given, 'query'>;
  body: Parsed<Given, 'body'>;
  scope: ScopeOf<Given['path'], Submission>;
  request: FastifyRequest;
  reply: FastifyReply;
}

/** An answer that is already serialised as JSON, and is sent as it is. */
export class Serialised<Value> {
  declare readonly of: Value;
  readonly json: Buffer;

  constructor(json: Buffer) {
    this.json = json;
  }
}

type Answer<Given extends Route> = Given['response'] extends z.ZodType
  ? z.output<Given['response']> | Serialised<z.output<Given['response']>>
  : Buffer | Readable | string;

/** A handler that has set the status to 304 answers with null. */
type Handler<Given extends Route, Submission> = (call: Call<Given, Submission>) => Promise<Answer<Given> | null>;

/** Registers a route. `Submission` is what its handler needs to know of the submission that an `:id` names. */
export interface Serve<Submission = { id: string }> {
  /** Given a pair, the handler also serves the second route, which differs only in its path and access. */
  <Given extends Route>(route: Given | [Given, Route], handle: Handler<Given, Submission>): void;
  app: FastifyInstance;
}

/** Refuses a caller whom a route is not for, and otherwise returns what the request's path names. */
export type Authorise = (request: FastifyRequest, route: Route) => Promise<CourseScope | undefined>;

const formTypes = { only: ['multipart/form-data'], 'or-json': ['application/json', 'multipart/form-data'] };

const withCharset = (mediaType: string): string => (mediaType === 'text/csv' ? 'text/csv; charset=utf-8' : mediaType);

function schemaOf(route: Route, tag: string): FastifySchema {
  const { access, summary, description, params, query, body, form, status = 200, response } = route;
  const answer =
    'file' in response ? { description: summary, content: { [response.file]: { schema: z.any() } } } : response;
  return {
    tags: [tag],
    summary,
    'x-access': access,
    security: access === 'public' || access === 'status-url' ? [] : [{ bearer: [] }, { session: [] }],
    response: {
      [status]: answer,
      '4xx': errorSchema,
      429: tryLaterSchema,
      ...(route.mayBeBusy && { 503: tryLaterSchema }),
    },
    ...(description && { description }),
    ...(params && { params }),
    ...(query && { querystring: query }),
    ...(body && { body }),
    ...(form && { consumes: formTypes[form] }),
  };
}

/** Turns entries of the contract into routes, so that each is validated, guarded and documented from one declaration. */
export function router<Submission>(app: FastifyInstance, authorise: Authorise, tag: string): Serve<Submission> {
  const serve = <Given extends Route>(declared: Given | [Given, Route], handle: Handler<Given, Submission>) => {
    for (const route of Array.isArray(declared) ? declared : [declared]) {
      app.route({
        method: route.method,
        url: route.path,
        schema: schemaOf(route, tag),
        ...(route.mostJsonKibibytes && { bodyLimit: route.mostJsonKibibytes * 1024 }),
        config: { form: route.form, mostFileMebibytes: route.mostFileMebibytes, allowance: route.allowance },
        async onRequest(request) {
          request.scope = await authorise(request, route);
        },
        async handler(request, reply) {
          const { params, query, body, scope } = request;
          // The cast is safe: Fastify has parsed each part with the route's schema, and `authorise` has set the scope.
          const answer = await handle({ params, query, body, scope, request, reply } as Call<Given, Submission>);
          if (answer === null) return reply.send();
          if ('file' in route.response) reply.type(withCharset(route.response.file));
          reply.status(route.status ?? 200);
          if (answer instanceof Serialised) return reply.type('application/json; charset=utf-8').send(answer.json);
          return reply.send(answer);
        },
      });
    }
  };
  return Object.assign(serve, { app });
}
