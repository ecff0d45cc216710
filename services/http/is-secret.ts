import { createHash, timingSafeEqual } from 'node:crypto';

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/** Compares in constant time. Hashing first gives both sides the same length, so that the length leaks nothing. */
export const isSecret = (given: string, expected: string): boolean => timingSafeEqual(digest(given), digest(expected));
