import { createRemoteJWKSet, customFetch, type JWTVerifyGetKey } from 'jose';
import type { Http } from './http.ts';

export type KeySets = (url: string) => JWTVerifyGetKey;

/** Other systems' public keys, kept for ten minutes. An unknown `kid` fetches them again, at most every 30 s. */
export function keySets(http: Http): KeySets {
  const known = new Map<string, JWTVerifyGetKey>();
  const fetchKeys = async (url: string) => new Response(String((await http({ url, mostBytes: 2 ** 20 })).body));
  return (url) => {
    const keys = known.get(url) ?? createRemoteJWKSet(new URL(url), { [customFetch]: fetchKeys });
    known.set(url, keys);
    return keys;
  };
}
