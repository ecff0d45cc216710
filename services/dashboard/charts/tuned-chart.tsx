import { scaleLinear } from 'd3-scale';
import type { ReactElement } from 'react';
import type { KernelStudy, Timing } from '../../../core/evidence/study.ts';
import { kernelWords } from '../../../core/messages/pages/kernels.ts';
import { useWords } from '../language.ts';
import { microseconds, short } from '../numbers.ts';
import { across, Chart, NoChart, plot, ticksOf } from './chart.tsx';

export function TunedChart({
  timed: { own, tuned, size },
}: {
  timed: NonNullable<KernelStudy['timed']>;
}): ReactElement {
  const t = useWords(kernelWords);
  if (!tuned) return <NoChart title={t('againstTuned')} why={t('noTuned')} />;
  const x = scaleLinear([0, Math.max(own.high, tuned.high)], across).nice(4);
  const bar = (kind: 'yours' | 'other', label: string, { median, low, high }: Timing, top: number) => (
    <g className={`marker ${kind}`}>
      <text x={plot.left} y={top - 6}>{`${label}: ${microseconds(median)}`}</text>
      <rect className="bar" x={plot.left} y={top} width={x(median) - plot.left} height={26} />
      <path className="spread" d={`M${x(low)} ${top + 9}v8m0-4H${x(high)}m0-4v8`} />
    </g>
  );
  return (
    <Chart
      title={t('againstTuned')}
      caption={t('ratio', { size, ratio: short(own.median / tuned.median) })}
      x={{ title: t('microseconds'), ticks: ticksOf(x.ticks(4), x, (value) => short(value / 1000)) }}
    >
      {bar('yours', t('yours'), own, 52)}
      {bar('other', t('tuned'), tuned, 114)}
    </Chart>
  );
}
