import { z } from 'zod';

export const langs = ['es', 'en'] as const;
export const langSchema = z.enum(langs);
export type Lang = z.infer<typeof langSchema>;

export type Localised<T = string> = Record<Lang, T>;
