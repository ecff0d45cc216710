import type { Report } from '../evidence/report.ts';
import type { Measured } from './targets.ts';
import { anyOf } from './text.ts';

/** The programs were run on the problem that they set up by themselves. */
export const defaultSizeWords = anyOf(
  '(tamanos?|dimensiones|argumentos|parametros) (\\w+ )?(por (defecto|omision)|predeterminad|de la entrega|del repositorio)',
  'default (problem |input )?(sizes?|dimensions|arguments|inputs?)',
  'sin argumentos|(with no|without) arguments',
  '(tamanos?|dimensiones) que (\\w+ ){0,2}(vienen?|traen?|estan?)\\b|(repositor\\w+|stock|built in|original) (problem )?sizes',
  // The code sets up its own problem, so to run it untouched is to run that problem.
  '(perfil|ejecut|corr|medi|profil|\\bran\\b|\\bruns?\\b|measur|codigo|code|binari)[^.;]{0,60}' +
    '(sin (modific|cambi|tocar)|tal (cual|como) (\\w+ ){0,2}entreg|unmodified|unchanged|untouched|as (submitted|handed in))',
);

/** Some run may have had another problem. This errs towards yes, which only ever spares a figure. */
export const otherSizeWords = anyOf(
  '(tamanos?|problemas?|matri(z|ces)|vector(es)?|imagen(es)?|entradas?) (\\w+ ){0,2}(grandes?|mayor(es)?)\\b',
  '(larger|bigger|large|other|several) (\\w+ )?(sizes?|problems?|inputs?|matri|vectors?|images?|grids?|runs?)',
  'agrand|amplia[dmn]|escala[dmn]|enlarg|scal(ed|ing)|\\b(dupli|tripli|cuadrupli)c|\\b(doubl|tripl|quadrupl)(ed|ing)',
  '(aument|subi|increas|rais|chang|cambi)\\w* (\\w+ ){0,2}(tamano|size|n)\\b|otros? tamanos?',
);

/** The report says that it ran the problem that we ran, and nothing in it suggests that this kernel had a second. */
export function usedDefaultSizes({ statements, claims }: Report, { kernel }: Measured): boolean {
  const says = (wanted: string): boolean => statements.some(({ kind }) => kind === wanted);
  const runs = claims.filter(({ kind, kernels }) => kind === 'achieved-occupancy' && kernels.includes(kernel));
  // A figure that is repeated, rounded or not, is of one run.
  const hasOneRun = new Set(runs.map(({ values }) => Math.round(values[0] ?? 0))).size === 1;
  return says('default-size') && !says('other-size') && hasOneRun;
}
