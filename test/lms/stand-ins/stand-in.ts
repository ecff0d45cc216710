import type { IncomingHttpHeaders } from 'node:http';
import { text } from 'node:stream/consumers';
import { type LoopbackServer, listenOnLoopback } from '../../support/git-server.ts';

export interface Asked {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  body: string;
}

export interface Said {
  status?: number;
  headers?: Record<string, string>;
  json?: unknown;
  body?: string | Buffer;
}

export interface StandIn extends LoopbackServer {
  asked: Asked[];
  /** Intercepts each request, to make the server misbehave. Returning null drops the connection. */
  meddle: (answer: () => Promise<Said>, asked: Asked) => Promise<Said | null>;
}

export async function startStandIn(answer: (asked: Asked) => Said | Promise<Said>): Promise<StandIn> {
  const server = await listenOnLoopback(async (request, response) => {
    const { method = 'GET', url = '', headers } = request;
    const asked = {
      method,
      url: new URL(url, `http://${headers.host}`),
      headers,
      body: await text(request).catch(() => ''),
    };
    standIn.asked.push(asked);
    const said = await standIn
      .meddle(async () => answer(asked), asked)
      .catch((error): Said => ({ status: 400, body: String(error) }));
    if (!said) return void response.destroy();
    response.writeHead(said.status ?? 200, {
      'content-type': 'json' in said ? 'application/json' : 'text/html; charset=utf-8',
      ...said.headers,
    });
    response.end('json' in said ? JSON.stringify(said.json) : said.body);
  });
  const standIn: StandIn = { ...server, asked: [], meddle: (honest) => honest() };
  return standIn;
}

export const formIn = ({ body }: Asked): Record<string, string> => Object.fromEntries(new URLSearchParams(body));
