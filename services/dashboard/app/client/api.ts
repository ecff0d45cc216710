import {
  QueryCache,
  QueryClient,
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
} from '@tanstack/react-query';
import type { csrfHeader } from '../../../http/route.ts';
import { useLang } from '../../language.ts';
import type { AnswerOf, BodyOf, Method, ParamsOf, PathOf } from './routes-of-api.ts';

/** A refusal by the API. Status 0 means that no answer came. */
export class ApiError extends Error {
  override readonly name = 'ApiError';
  readonly status: number;
  readonly code: string;
  /** The wait that the service asked for with Retry-After, or 0. */
  readonly retryAfterMs: number;

  constructor(status: number, code: string, message: string, retryAfterMs = 0) {
    super(message);
    this.status = status;
    this.code = code;
    this.retryAfterMs = retryAfterMs;
  }
}

const csrf: typeof csrfHeader = { name: 'x-requested-with', value: 'warpgrade' };

function fill(path: string, { statusKey, ...params }: ParamsOf<''>): string {
  const template = statusKey ? path.replace('/submissions/:id', '/status/:id') : path;
  const values: ParamsOf<''> = { lang: document.documentElement.lang, ...params, ...(statusKey && { id: statusKey }) };
  const filled = template.replace(/:(\w+)/g, (_, name: string) => encodeURIComponent(values[name] ?? ''));
  const query = Object.entries(values).flatMap(([name, value]) =>
    value === null || value === undefined || template.includes(`:${name}`) ? [] : [[name, String(value)]],
  );
  return `/api/v1${filled}?${new URLSearchParams(query)}`;
}

/** The URL of a route. With a `statusKey` among the parameters, a submission's route uses its status URL. */
export const urlOf = <Path extends PathOf<'GET'>>(path: Path, params: ParamsOf<Path>): string => fill(path, params);

function encode(body: unknown, idempotencyKey?: string): Pick<RequestInit, 'body' | 'headers'> {
  const headers = { [csrf.name]: csrf.value, ...(idempotencyKey && { 'idempotency-key': idempotencyKey }) };
  if (body === undefined) return { headers };
  const entries = Object.entries(body ?? {});
  if (!entries.some(([, value]) => value instanceof File)) {
    return { headers: { ...headers, 'content-type': 'application/json' }, body: JSON.stringify(body) };
  }
  const form = new FormData();
  for (const [name, value] of entries) if (value !== undefined && value !== null) form.set(name, value);
  return { headers, body: form };
}

/** By URL, the milliseconds after which the service last said to ask again. */
const nextPoll = new Map<string, number>();

const retryAfterMs = ({ headers }: Response): number => 1000 * Number(headers.get('retry-after')) || 0;

async function respond(method: Method, url: string, body?: unknown, idempotencyKey?: string): Promise<Response> {
  const response = await fetch(url, { method, ...encode(body, idempotencyKey) }).catch((error: Error) => {
    throw new ApiError(0, 'offline', error.message);
  });
  if (response.ok) return response;
  // A proxy in front of the service refuses with a page of its own.
  const byProxy = {
    errorCode: response.status === 413 ? 'too-large-for-proxy' : 'offline',
    error: response.statusText,
  };
  const { errorCode, error } = await response.json().catch(() => byProxy);
  throw new ApiError(response.status, errorCode, error, retryAfterMs(response));
}

async function request<Answer>(method: Method, url: string, body?: unknown, idempotencyKey?: string): Promise<Answer> {
  const response = await respond(method, url, body, idempotencyKey);
  nextPoll.set(url, retryAfterMs(response));
  return response.json();
}

/** Downloads a file with `fetch`, because a plain link would not show why the service refused it. */
export async function saveFile(url: string, name: string): Promise<void> {
  const response = await respond('GET', url);
  saveBlob(await response.blob(), name);
}

export function saveBlob(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export function send<Verb extends Method, Path extends PathOf<Verb>>(
  method: Verb,
  path: Path,
  params: ParamsOf<Path>,
  body?: BodyOf<Verb, Path>,
  idempotencyKey?: string,
): Promise<AnswerOf<Verb, Path>> {
  return request(method, fill(path, params), body, idempotencyKey);
}

export const isSignedOut = (error: unknown): boolean => error instanceof ApiError && error.code === 'unauthorised';

const waitAfter = (error: unknown): number => (error instanceof ApiError ? error.retryAfterMs : 0);

export const queryClient: QueryClient = new QueryClient({
  defaultOptions: {
    queries: {
      networkMode: 'always',
      // An error with Retry-After is not retried here. It is shown at once, and `refetchInterval` tries again.
      retry: (count, error) =>
        count < 2 && error instanceof ApiError && !error.retryAfterMs && (error.status === 0 || error.status >= 500),
    },
    mutations: { networkMode: 'always' },
  },
  queryCache: new QueryCache({
    // Any request can reveal that the session has ended. Fetching /me again then brings the sign-in form back.
    onError(error, { queryKey }) {
      if (isSignedOut(error) && queryKey[0] !== '/me') void queryClient.invalidateQueries({ queryKey: ['/me'] });
    },
  }),
});

/** Reads a route, and reads it again when `Retry-After` says, or after the seconds that `poll` gives. */
export function useGet<Path extends PathOf<'GET'>>(
  path: Path,
  params: ParamsOf<Path>,
  poll?: (answer: AnswerOf<'GET', Path>) => number | false,
): UseQueryResult<AnswerOf<'GET', Path>> {
  const url = fill(path, { ...params, lang: useLang() });
  const subject = JSON.stringify(params);
  return useQuery<AnswerOf<'GET', Path>>({
    queryKey: [path, subject, url],
    queryFn: () => request('GET', url),
    // The earlier answer stays during a change of language, so that the page keeps what is being typed into it.
    placeholderData: (earlier, query) => (query?.queryKey[1] === subject ? earlier : undefined),
    refetchInterval: ({ state: { data, error } }) =>
      waitAfter(error) || (data !== undefined && 1000 * Number(poll?.(data))) || nextPoll.get(url) || false,
  });
}

/** Runs a request that changes something, and then refetches everything on screen. */
export function useAction<Input, Result = unknown>(
  run: (input: Input) => Promise<Result>,
): UseMutationResult<Result, Error, Input> {
  return useMutation({ mutationFn: run, onSettled: () => void queryClient.invalidateQueries() });
}

/**
 * Clears every cached answer. Call it after signing in or out, so that one person's data is never shown to the next.
 */
export const forgetEverything = (): Promise<void> => queryClient.resetQueries();
