import { type ReactElement, useState } from 'react';
import { useParams } from 'react-router';
import { batchWords } from '../../../../core/messages/pages/batches.ts';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import type { Similarity } from '../../../grades/similarity/contract.ts';
import { Listing } from '../../grade/listing.tsx';
import { Scroller } from '../../grade/marks.tsx';
import { useWords } from '../../language.ts';
import { percent } from '../../numbers.ts';
import { useGet } from '../client/api.ts';
import { useAssignment } from '../client/scope.ts';
import { Page, Panel } from '../ui/page.tsx';
import { namesOf } from '../ui/person.tsx';
import { Loaded, NotFound } from '../ui/states.tsx';
import { Stepper } from '../ui/stepper.tsx';
import { useRevealed } from '../ui/use-revealed.ts';

type Pair = Similarity['pairs'][number];

function Side({ pair, side, at }: { pair: Pair; side: 'left' | 'right'; at: number }): ReactElement {
  const { submission, authors } = pair[side];
  const passage = pair.matches[at]?.[side];
  const source = useGet('/submissions/:id/source', { id: submission });
  const text = source.data?.files.find(({ path }) => path === passage?.file)?.text ?? '';
  const box = useRevealed(`${at} ${text.length}`);
  const covers = (line: number, { file, from, to }: NonNullable<typeof passage>) =>
    file === passage?.file && from <= line && line <= to;
  function classOf(line: number): string | undefined {
    if (passage && covers(line, passage)) return 'current';
    return pair.matches.some((match) => covers(line, match[side])) ? 'remarked' : undefined;
  }
  return (
    <Panel
      title={namesOf(authors)}
      help={
        passage && (
          <code>
            {passage.file}:{passage.from}–{passage.to}
          </code>
        )
      }
      flush
    >
      <div ref={box}>
        <Scroller label={namesOf(authors)}>
          <Loaded query={source}>
            {() => <Listing file={{ path: passage?.file ?? '', text }} classOf={classOf} />}
          </Loaded>
        </Scroller>
      </div>
    </Panel>
  );
}

export function PairPage(): ReactElement {
  const t = useWords(batchWords);
  const commonText = useWords(commonWords);
  const { slug, base } = useAssignment();
  const { left, right } = useParams();
  const [at, setAt] = useState(0);
  return (
    <Loaded query={useGet('/assignments/:slug/similarity', { slug })}>
      {({ pairs }) => {
        const pair = pairs.find((each) => each.left.submission === left && each.right.submission === right);
        if (!pair) return <NotFound />;
        const total = pair.matches.length;
        return (
          <Page
            title={`${t('alike')}: ${percent(100 * pair.similarity)}`}
            subtitle={t('informs')}
            back={{ to: `${base}/similarity`, label: t('similarity') }}
            actions={
              <Stepper
                at={at + 1}
                total={total}
                label={t('passage', { at: at + 1, total })}
                previous={commonText('previous')}
                next={commonText('next')}
                onStep={(to) => setAt(to - 1)}
              />
            }
          >
            <div className="pair">
              <Side pair={pair} side="left" at={at} />
              <Side pair={pair} side="right" at={at} />
            </div>
          </Page>
        );
      }}
    </Loaded>
  );
}
