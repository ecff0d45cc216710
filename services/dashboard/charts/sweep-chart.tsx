import { scaleBand, scaleLinear } from 'd3-scale';
import type { ReactElement } from 'react';
import type { SweepPoint } from '../../../core/evidence/study.ts';
import { kernelWords } from '../../../core/messages/pages/kernels.ts';
import { useWords } from '../language.ts';
import { microseconds, shape, short } from '../numbers.ts';
import { across, Chart, plot, ticksOf, upwards } from './chart.tsx';

export function SweepChart({ sweep, size }: { sweep: SweepPoint[]; size: string }): ReactElement {
  const t = useWords(kernelWords);
  const timed = sweep.flatMap(({ block, time }) => (time ? [{ block: shape(block), ...time }] : []));
  const wrong = sweep.filter(({ time }) => !time).map(({ block }) => shape(block));
  const [fastest] = timed.toSorted((a, b) => a.median - b.median);
  const x = scaleBand(
    sweep.map(({ block }) => shape(block)),
    across,
  ).padding(0.3);
  const y = scaleLinear([0, 1.12 * Math.max(1, ...timed.map(({ high }) => high))], upwards).nice(4);
  const middle = (block: string) => (x(block) ?? 0) + x.bandwidth() / 2;
  const caption = [
    fastest && t('fastest', { size, block: fastest.block, time: microseconds(fastest.median) }),
    wrong.length > 0 && t('wrongAt', { blocks: wrong.join(', ') }),
  ];
  const barWidth = Math.min(x.bandwidth(), 40);
  return (
    <Chart
      title={t('sweep')}
      caption={caption.filter(Boolean).join(' ')}
      x={{ title: t('block'), ticks: x.domain().map((label) => ({ at: middle(label), label })) }}
      y={{ title: t('microseconds'), ticks: ticksOf(y.ticks(4), y, (value) => short(value / 1000)) }}
    >
      {sweep.map(({ block, own, time }) => {
        const at = middle(shape(block));
        if (!time) {
          return (
            <text key={at} x={at} y={plot.bottom - 6} textAnchor="middle">
              ×
            </text>
          );
        }
        return (
          <g key={at} className={own ? 'marker yours' : undefined}>
            <title>{`${shape(block)}: ${microseconds(time.median)} (${microseconds(time.low)} – ${microseconds(time.high)})`}</title>
            <rect
              className="bar"
              x={at - barWidth / 2}
              width={barWidth}
              y={y(time.median)}
              height={plot.bottom - y(time.median)}
            />
            <path className="spread" d={`M${at - 4} ${y(time.low)}h8m-4 0V${y(time.high)}m-4 0h8`} />
            {own && (
              <text x={at} y={y(time.high) - 6} textAnchor="middle">
                {t('yours')}
              </text>
            )}
          </g>
        );
      })}
    </Chart>
  );
}
