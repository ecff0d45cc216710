import ipaddr from 'ipaddr.js';
import { CheckoutError } from './checkout-error.ts';

export interface RepositoryAddress {
  /** The URL is normalised, so that git reads the same host out of it as we did. */
  url: string;
  /** An IPv6 literal has no brackets. */
  host: string;
  port: number;
  /** The operator listed the host, so it may be private. */
  listed: boolean;
}

const hostEntry = /^(?<host>[a-z0-9._-]+|\[[0-9a-f:.]+\])(?::(?<port>\d{1,5}))?$/;

/** Reads `WARPGRADE_GIT_HOSTS`: `host` allows every port, `host:port` only that one. */
export function parseGitHosts(setting = '', name = 'WARPGRADE_GIT_HOSTS'): string[] {
  const entries = setting
    .toLowerCase()
    .split(/\s*,\s*/)
    .map((entry) => entry.trim())
    .filter(Boolean);
  if (!entries.every((entry) => hostEntry.test(entry))) {
    throw new Error(`${name} takes hosts with no scheme or path, such as "github.com,git.example.edu:8443"`);
  }
  return entries;
}

/** Applies every rule that needs no network. With no hosts listed, any public HTTPS host is allowed. */
export function parseRepositoryUrl(text: string, allowedHosts: readonly string[]): RepositoryAddress {
  const url = parseHttpUrl(text.trim());
  const port = Number(url.port || (url.protocol === 'https:' ? 443 : 80));
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const listed = allowedHosts.includes(url.hostname) || allowedHosts.includes(`${url.hostname}:${port}`);
  if (!listed) {
    const values = { host: url.host };
    if (isPrivateHost(host)) throw new CheckoutError('private-host', values);
    if (allowedHosts.length > 0) throw new CheckoutError('host-not-listed', values);
    if (url.protocol === 'http:') throw new CheckoutError('plain-http', values);
  }
  return { url: url.origin + url.pathname.replace(/\/+$/, ''), host, port, listed };
}

function parseHttpUrl(text: string): URL {
  if (text.startsWith('-')) throw new CheckoutError('git-option');
  if (/^([/.~\\]|[a-z]:[\\/]|file:)/i.test(text)) throw new CheckoutError('local-path');
  if (/^[\w.-]+@[\w.-]+:/.test(text)) throw new CheckoutError('unsupported-protocol', { protocol: 'ssh' });
  const protocol = /^([a-z][a-z0-9+.-]{0,20}):[:/]/i.exec(text)?.[1]?.toLowerCase();
  if (protocol && !/^https?$/.test(protocol)) throw new CheckoutError('unsupported-protocol', { protocol });
  if (!/^https?:\/\//i.test(text) || /[\s\\\p{Cc}]/u.test(text) || !URL.canParse(text)) {
    throw new CheckoutError('malformed-url');
  }
  const url = new URL(text);
  if (url.username || url.password) throw new CheckoutError('credentials-in-url');
  if (!hostEntry.test(url.host)) throw new CheckoutError('malformed-url');
  return url;
}

function isPrivateHost(host: string): boolean {
  return ipaddr.isValid(host) ? !isPublicAddress(host) : /(^|\.)localhost\.?$/.test(host);
}

function isPublicAddress(address: string): boolean {
  const parsed = ipaddr.process(address);
  // Outside 2000::/3 lie forms that embed an IPv4 address, which the library calls plain unicast.
  return parsed.range() === 'unicast' && (parsed.kind() === 'ipv4' || parsed.match(ipaddr.parseCIDR('2000::/3')));
}

/** Refuses an unlisted host if any address that it resolved to is not public. */
export function checkResolved({ host, listed }: RepositoryAddress, addresses: readonly string[]): void {
  if (!listed && !addresses.every(isPublicAddress)) throw new CheckoutError('private-host', { host });
}

/** False for what git would not take as a name, or would read as an option, a refspec or a revision expression. */
export function isRefName(ref: string): boolean {
  const hasBadEnd = /^[-+/.]|[/.]$/.test(ref);
  const hasBadCharacter = /[\s\p{Cc}\p{Cs}~^:?*[\\]/u.test(ref);
  const hasBadSequence = /\.\.|@\{|\/[/.]/.test(ref);
  return ref !== '' && !hasBadEnd && !hasBadCharacter && !hasBadSequence;
}

export function checkRef(ref: string): void {
  if (!isRefName(ref)) throw new CheckoutError('malformed-ref');
}
