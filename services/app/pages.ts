import { join } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { packageRoot } from '../../workers/system/package-root.ts';
import { invitationPage } from '../accounts/contract.ts';
import { setAllowance } from '../http/rate-limits.ts';
import { statusPath } from '../submissions/contract.ts';

const root = join(packageRoot, 'dist/dashboard');
const pagePaths = ['/', '/account', invitationPage, '/courses/*', '/assignments/*', '/status/*'];

const policy = [
  "default-src 'none'",
  ...['script', 'style', 'img', 'font', 'connect'].map((kind) => `${kind}-src 'self'`),
  ...['base-uri', 'form-action', 'frame-ancestors'].map((directive) => `${directive} 'none'`),
].join('; ');

/** Serves the dashboard: its bundled files, and the one page that answers at each of its addresses. */
export async function servePages(app: FastifyInstance): Promise<void> {
  await app.register(async (pages) => {
    setAllowance(pages, 'unlimited');
    // A status page's address is a secret, so the browser must not send it as a referrer.
    pages.addHook('onRequest', async (_, reply) => {
      reply.headers({ 'content-security-policy': policy, 'referrer-policy': 'no-referrer' });
    });
    await pages.register(fastifyStatic, {
      root: join(root, 'assets'),
      prefix: '/assets/',
      maxAge: '1y',
      immutable: true,
    });
    for (const path of pagePaths) {
      pages.get(path, { schema: { hide: true } }, (_, reply) =>
        reply.sendFile('index.html', root, { cacheControl: false }),
      );
    }
  });
  // A student who opens a status URL in a browser gets its page, and a program gets JSON.
  app.addHook('onRequest', async ({ routeOptions, headers, url }, reply) => {
    if (routeOptions.url === statusPath && headers.accept?.startsWith('text/html')) {
      return reply.redirect(url.replace('/api/v1', ''));
    }
  });
}
