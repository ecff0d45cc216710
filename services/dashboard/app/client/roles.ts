import type { Role } from '../../../http/schemas.ts';

export const instructors: readonly Role[] = ['instructor'];

export const staff: readonly Role[] = ['instructor', 'assistant'];

export const members: readonly Role[] = [...staff, 'student'];
