import { createHash } from 'node:crypto';
import type { FastifyReply } from 'fastify';
import type { Lang } from '../../../core/language.ts';
import { escapeHtml } from '../common/html-text.ts';

const style =
  ':root{color-scheme:light dark}body{font:1rem/1.5 system-ui,sans-serif;max-width:36rem;margin:2rem auto;padding:0 1rem}' +
  'h1{font-size:1.25rem}p{overflow-wrap:anywhere}button{font:inherit;padding:.5rem 1rem;margin:.25rem 0;cursor:pointer}';
const closeScript = '(window.opener||window.parent).postMessage({subject:"org.imsglobal.lti.close"},"*")';

const hashOf = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
// These pages may be framed by an LMS, which is safe because none of them acts on a session.
const policy = `default-src 'none'; base-uri 'none'; style-src ${hashOf(style)}; script-src ${hashOf(closeScript)}`;

export interface Button {
  label: string;
  action: string;
  fields: Record<string, string>;
  newWindow?: boolean;
}

export interface LtiPage {
  title: string;
  paragraphs?: string[];
  buttons?: Button[];
  /** Whether the page tells the platform that registration has ended. */
  closes?: boolean;
}

function formOf({ label, action, fields, newWindow }: Button): string {
  const inputs = Object.entries(fields).map(
    ([name, value]) => `<input type="hidden" name="${escapeHtml(name)}" value="${escapeHtml(value)}">`,
  );
  return `<form method="post" action="${escapeHtml(action)}"${newWindow ? ' target="_blank"' : ''}>${inputs.join('')}<button>${escapeHtml(label)}</button></form>`;
}

export function sendPage(
  reply: FastifyReply,
  lang: Lang,
  { title, paragraphs = [], buttons = [], closes }: LtiPage,
): FastifyReply {
  const body = [
    `<h1>${escapeHtml(title)}</h1>`,
    ...paragraphs.filter(Boolean).map((text) => `<p>${escapeHtml(text)}</p>`),
    ...buttons.map(formOf),
  ];
  return reply
    .type('text/html; charset=utf-8')
    .headers({ 'content-security-policy': policy, 'referrer-policy': 'strict-origin' })
    .send(
      `<!doctype html><html lang="${lang}"><meta name="viewport" content="width=device-width"><title>Warpgrade</title>` +
        `<style>${style}</style><main>${body.join('')}</main>${closes ? `<script>${closeScript}</script>` : ''}</html>`,
    );
}
