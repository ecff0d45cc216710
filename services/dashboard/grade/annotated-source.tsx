import type { ReactElement, ReactNode } from 'react';
import type { LineTraffic } from '../../../core/evidence/evidence.ts';
import type { Grade } from '../../../core/grade/grade.ts';
import { accessWords, gradeWords } from '../../../core/messages/pages/grade.ts';
import { useWords } from '../language.ts';
import { short } from '../numbers.ts';
import { toneOf } from './findings.tsx';
import { anchorOf } from './links.tsx';
import { Listing, type SourceFile } from './listing.tsx';
import { Badge, Prose } from './marks.tsx';
import { type AnyRemark, groupRemarks, uniqueBy } from './remarks.ts';

export const remarksIn = (grade: Grade, path: string): AnyRemark[] =>
  uniqueBy(
    [...grade.findings, ...grade.notes].filter(({ file, code }) => file === path && code !== 'not-measured'),
    ({ line, message }) => `${line} ${message}`,
  );

const trafficOf = (grade: Grade): LineTraffic[] =>
  uniqueBy(
    grade.tasks.flatMap(({ measurements }) => measurements?.lines ?? []),
    JSON.stringify,
  ).filter(({ requests }) => requests > 0);

/** The excess of transactions that earns a warning. A misaligned but contiguous access has 1.25, and earns none. */
const wastefulRatio = 1.5;

function Traffic({ traffic }: { traffic: LineTraffic }): ReactElement {
  const t = useWords(gradeWords);
  const access = useWords(accessWords)(traffic.access);
  const each = (total: number) => short(total / traffic.requests, 1);
  const taken = each(traffic.transactions);
  const fewest = each(traffic.fewestTransactions);
  return (
    <Badge tone={traffic.transactions > wastefulRatio * traffic.fewestTransactions ? 'warn' : 'plain'}>
      {access} · {t('lanes', { lanes: each(traffic.lanes) })} ·{' '}
      {t(traffic.access.startsWith('global') ? 'sectors' : 'passes', { count: taken })}
      {taken !== fewest && ` (${t('fewest', { count: fewest })})`}
    </Badge>
  );
}

export function TrafficKey({ grade }: { grade: Grade }): ReactElement {
  return <p className="faint">{useWords(gradeWords)(trafficOf(grade).length > 0 ? 'trafficKey' : 'noTraffic')}</p>;
}

interface Props {
  grade: Grade;
  file: SourceFile;
  /** The line that the reader asked for. */
  current?: number | null;
  /** What reviewers wrote about a line. */
  commentsAt?(line: number): ReactNode;
  gutter?: ((line: number) => ReactNode) | undefined;
}

export function AnnotatedSource({ grade, file, current, commentsAt, gutter }: Props): ReactElement {
  const remarks = remarksIn(grade, file.path);
  const traffic = trafficOf(grade).filter((each) => each.file === file.path);
  const remarksAt = (at: number) => remarks.filter(({ line }) => (line ?? 1) === at);
  const under = (at: number) => {
    const accesses = traffic.filter(({ line }) => line === at);
    return (
      <>
        {accesses.length > 0 && (
          <div className="row traffic">
            {accesses.map((each) => (
              <Traffic key={JSON.stringify(each)} traffic={each} />
            ))}
          </div>
        )}
        {groupRemarks(remarksAt(at)).map(({ key, first }) => (
          <div key={key} className={`remark ${toneOf(first)}`}>
            <p>
              <Prose text={first.message} />
            </p>
            <p className="hint">
              <Prose text={first.hint} />
            </p>
          </div>
        ))}
        {commentsAt?.(at)}
      </>
    );
  };
  function classOf(line: number): string | undefined {
    if (line === current) return 'current';
    return remarksAt(line).length > 0 ? 'remarked' : undefined;
  }
  return (
    <Listing file={file} idOf={(line) => anchorOf(file.path, line)} classOf={classOf} under={under} gutter={gutter} />
  );
}
