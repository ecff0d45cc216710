export { fold } from './text/folding.ts';
