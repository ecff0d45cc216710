// The report reader. Its folders are its steps:
//
//   layout/      words on a page become headings, paragraphs and tables
//   sentences/   paragraphs become sentences, each with the kernel and the topic that it is about
//   figures/     the numbers in sentences and tables are matched to metrics
//   claims/      figures and wordings become claims that can be checked, and statements that cannot
//   checks/      claims are compared with the measurements, when the submission is scored
//
// The steps share `vocabulary/`, which holds every Spanish and English word, `terms/`, which finds those words in a
// text, and `text/`.

import type { Evidence } from '../evidence/evidence.ts';
import type { Claim, Report, Statement, StatementKind } from '../evidence/report.ts';
import { makeUpOf } from './claims/make-up.ts';
import { readBlock } from './claims/read-block.ts';
import { conclusionsInLastSection } from './claims/statements.ts';
import { gpusUsedIn } from './claims/used-gpus.ts';
import { blocksOf } from './layout/blocks.ts';
import type { Page } from './layout/geometry.ts';
import { withTyposCorrected } from './layout/spelling.ts';
import { reportLimits } from './limits.ts';
import { inContext } from './sentences/contexts.ts';
import { headsOmission } from './sentences/omissions.ts';
import { kernelFinder } from './terms/kernels.ts';

const mostStatementsOfOneKind = 12;

function distinctClaims(claims: Claim[]): Claim[] {
  const distinct = new Map(claims.map((claim) => [JSON.stringify(claim), claim]));
  return [...distinct.values()].filter(({ values }) => values.every(Number.isFinite)).slice(0, reportLimits.claims);
}

function firstOfEachKind(statements: Statement[]): Statement[] {
  const counts = new Map<StatementKind, number>();
  return statements.filter(({ kind }) => {
    const count = (counts.get(kind) ?? 0) + 1;
    counts.set(kind, count);
    return count <= mostStatementsOfOneKind;
  });
}

/** What a report says. The evidence only supplies the kernels' names, and nothing is checked here. */
export function extract(pages: Page[], evidence: Evidence): Pick<Report, 'gpus' | 'claims' | 'statements' | 'makeUp'> {
  const blocks = blocksOf(pages.map(withTyposCorrected));
  const findKernels = kernelFinder(evidence);
  const contents = inContext(blocks, findKernels).flatMap((each, i) =>
    headsOmission(blocks, i) ? [] : readBlock(each, blocks[i - 1], findKernels),
  );
  const statements = contents.flatMap((each) => each.statements);
  return {
    gpus: gpusUsedIn(blocks),
    claims: distinctClaims(contents.flatMap((each) => each.claims)),
    statements: firstOfEachKind([...statements, ...conclusionsInLastSection(blocks, findKernels)]),
    makeUp: makeUpOf(pages, contents),
  };
}
