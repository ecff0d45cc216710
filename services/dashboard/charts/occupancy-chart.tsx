import { scaleLinear } from 'd3-scale';
import type { ReactElement } from 'react';
import type { LaunchBounds } from '../../../core/evidence/study.ts';
import { kernelWords } from '../../../core/messages/pages/kernels.ts';
import type { OccupancyCurves } from '../../../core/occupancy/occupancy-curves.ts';
import { useWords } from '../language.ts';
import { bytes, percent } from '../numbers.ts';
import { across, Chart, Marker, plot, ticksOf, upwards } from './chart.tsx';

const resources = {
  threads: { title: 'byThreads', axis: 'threads', unit: 1, show: String },
  registers: { title: 'byRegisters', axis: 'registers', unit: 1, show: String },
  sharedBytes: { title: 'byShared', axis: 'sharedKib', unit: 1024, show: bytes },
} as const;

interface Props {
  curves: OccupancyCurves;
  resource: keyof OccupancyCurves;
  /** The effect of `__launch_bounds__`, to mark on the curve of registers. */
  bounds?: LaunchBounds | null;
}

export function OccupancyChart({ curves, resource, bounds }: Props): ReactElement {
  const t = useWords(kernelWords);
  const { title, axis, unit, show } = resources[resource];
  const { own, points } = curves[resource];
  const step = 2 ** Math.ceil(Math.log2(Math.max(...points.map(([at]) => at)))) / 4;
  const x = scaleLinear([0, 4 * step], across);
  const y = scaleLinear([0, 100], upwards);
  const occupancy = points.findLast(([at]) => at <= own)?.[1] ?? 0;
  const best = Math.max(...points.map(([, value]) => value));
  const line = points
    .map(([at, value], index) => (index === 0 ? `M${x(at)} ${y(value)}` : `H${x(at)}V${y(value)}`))
    .join('');
  const yours = t('yourPoint', { value: show(own), occupancy: percent(occupancy) });
  return (
    <Chart
      title={t(title)}
      caption={best > occupancy ? `${yours} ${t('best', { occupancy: percent(best) })}` : yours}
      x={{
        title: t(axis),
        ticks: ticksOf(
          [0, 1, 2, 3, 4].map((count) => count * step),
          x,
          (value) => String(value / unit),
        ),
      }}
      y={{ title: t('occupancy'), ticks: ticksOf([0, 25, 50, 75, 100], y) }}
    >
      <path className="area" d={`${line}V${plot.bottom}H${x(points[0]?.[0] ?? 0)}z`} />
      <path className="curve" d={line} />
      {bounds && (
        <Marker
          x={x(bounds.registers)}
          y={y(bounds.theoreticalOccupancy)}
          kind="other"
          label="__launch_bounds__"
          above
        />
      )}
      <Marker x={x(own)} y={y(occupancy)} kind="yours" label={t('yours')} above={!bounds} />
    </Chart>
  );
}
