import { lookup } from 'node:dns';
import type { LookupFunction } from 'node:net';
import { Agent, request } from 'undici';
import { z } from 'zod';
import { version } from '../../runtime/version.ts';
import type { SyncErrorCode } from '../common/kinds.ts';
import { SyncError } from '../common/sync-error.ts';
import { checkAddress, checkPublic, sameOrigin } from './address-rule.ts';

const httpLimits = { seconds: 20, bytes: 32 * 2 ** 20, redirects: 5, pages: 200 };

export interface Credential {
  /** The only origin to which the credential is ever sent. */
  origin: string;
  secret: string;
  headers?: Record<string, string>;
  query?: Record<string, string>;
}

export interface Outgoing {
  method?: 'GET' | 'POST' | 'PUT';
  url: string;
  headers?: Record<string, string>;
  body?: string;
  credential?: Credential;
  mostBytes?: number;
}

export interface Answer {
  body: Buffer;
  /** The `Link` header's next page. */
  next: string | null;
}

/** Makes a request and returns its 2xx answer, or throws a `SyncError`. */
export type Http = (outgoing: Outgoing) => Promise<Answer>;

// A DNS lookup that refuses private addresses. The socket connects to what it returns, so the name cannot change
// between the check and the connection.
const publicLookup: LookupFunction = (host, options, done) => {
  lookup(host, { ...options, all: true }, (error, found) => {
    try {
      if (error) throw error;
      const addresses = found.map(({ address }) => address);
      checkPublic(host, addresses);
    } catch (refusal) {
      return done(refusal as Error, []);
    }
    done(null, found);
  });
};

const agents = {
  listed: new Agent(),
  public: new Agent({ connect: { lookup: publicLookup, autoSelectFamily: true } }),
};

function refusal(status: number, words: string): SyncError {
  // The markup of an error page tells an instructor nothing.
  const isPage = words.trimStart().startsWith('<');
  const detail = `HTTP ${status} ${isPage ? '' : words.replace(/\s+/g, ' ')}`.trim();
  const throttled = status === 429 || (status === 403 && /rate limit/i.test(words));
  if (throttled || status === 408 || status >= 500) return new SyncError('busy', detail, status);
  if (status === 401 || status === 403) return new SyncError('unauthorised', detail, status);
  return new SyncError(status === 404 || status === 410 ? 'not-found' : 'refused', detail, status);
}

async function readAtMost(body: AsyncIterable<Buffer>, mostBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > mostBytes) throw new SyncError('too-large', `> ${mostBytes} B`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function exchange(outgoing: Outgoing, allowedHosts: readonly string[]): Promise<Answer> {
  const { method = 'GET', credential, mostBytes = httpLimits.bytes } = outgoing;
  const signal = AbortSignal.timeout(httpLimits.seconds * 1000);
  let address = outgoing.url;
  for (let hop = 0; ; hop++) {
    const { listed } = checkAddress(address, allowedHosts);
    const url = new URL(address);
    const own = credential && sameOrigin(credential.origin, address) ? credential : undefined;
    if (credential && !own && hop === 0) throw new SyncError('foreign-origin', url.origin);
    for (const [name, value] of Object.entries(own?.query ?? {})) url.searchParams.set(name, value);
    const { statusCode, headers, body } = await request(url, {
      method,
      signal,
      body: outgoing.body,
      headers: { 'user-agent': `Warpgrade/${version}`, ...outgoing.headers, ...own?.headers },
      dispatcher: listed ? agents.listed : agents.public,
    });
    const bytes = await readAtMost(body, mostBytes);
    if (statusCode >= 400) {
      throw refusal(statusCode, credential ? String(bytes).replaceAll(credential.secret, '…') : String(bytes));
    }
    if (statusCode < 300) {
      return { body: bytes, next: /<([^>]+)>\s*;\s*rel="?next\b/.exec(String(headers.link))?.[1] ?? null };
    }
    const target = URL.canParse(String(headers.location), address) && new URL(String(headers.location), address);
    // Only a GET follows a redirect, because a request body can hold a credential too.
    if (!headers.location || !target || method !== 'GET' || hop === httpLimits.redirects) {
      throw new SyncError('redirected', `HTTP ${statusCode} ${target ? target.origin + target.pathname : ''}`);
    }
    address = target.href;
  }
}

/** Why no answer came, from the code or name of the error that Node gives. */
function whyNoAnswer(cause: string): SyncErrorCode {
  if (cause === 'ENOTFOUND') return 'unknown-host';
  if (/CERT|UNABLE_TO_VERIFY|ERR_SSL/.test(cause)) return 'bad-certificate';
  return /TIMEOUT|TIMEDOUT/i.test(cause) ? 'timed-out' : 'unreachable';
}

/** The HTTP client for every request to an LMS, a forge's API or a webhook. It enforces the rule on addresses. */
export function guardedHttp(allowedHosts: readonly string[]): Http {
  return (outgoing) =>
    exchange(outgoing, allowedHosts).catch((error: unknown) => {
      if (error instanceof SyncError || !(error instanceof Error)) throw error;
      const cause = 'code' in error && typeof error.code === 'string' ? error.code : error.name;
      throw new SyncError(whyNoAnswer(cause), `${new URL(outgoing.url).host} (${cause})`);
    });
}

export const bearer = (origin: string, secret: string): Credential => ({
  origin,
  secret,
  headers: { authorization: `Bearer ${secret}` },
});

export function jsonIn({ body }: Answer): unknown {
  try {
    return JSON.parse(body.toString());
  } catch {
    throw new SyncError('bad-answer');
  }
}

export function parseAnswer<Shape>(schema: z.ZodType<Shape>, value: unknown): Shape {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new SyncError('bad-answer', z.prettifyError(parsed.error));
  return parsed.data;
}

/** Follows `Link: rel="next"` to the end. A request with a credential refuses a page on another origin. */
export async function readPages<Page>(http: Http, first: Outgoing, schema: z.ZodType<Page>): Promise<Page[]> {
  const pages: Page[] = [];
  for (let url: string | null = first.url; url !== null; ) {
    if (pages.length === httpLimits.pages) throw new SyncError('too-large', `> ${httpLimits.pages}`);
    const answer: Answer = await http({ ...first, url });
    pages.push(parseAnswer(schema, jsonIn(answer)));
    url = answer.next;
  }
  return pages;
}
