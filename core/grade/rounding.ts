/** Rounds away binary noise, as in 13.639999999999999, and keeps every digit that a gradebook would show. */
export const withoutFloatNoise = (value: number): number => Number(value.toPrecision(12));
