/** Sheds binary noise such as 13.639999999999999, and nothing that a gradebook would show. */
export const withoutFloatNoise = (value: number): number => Number(value.toPrecision(12));
