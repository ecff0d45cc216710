export * from './layout/geometry.ts';
