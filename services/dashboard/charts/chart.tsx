import type { ReactElement, ReactNode } from 'react';

const width = 320;
const height = 206;

/** The part of a chart that holds data, as ranges for its scales. */
export const plot = { left: 42, right: width - 14, top: 34, bottom: height - 38 } as const;
export const across: [number, number] = [plot.left, plot.right];
export const upwards: [number, number] = [plot.bottom, plot.top];

export interface Axis {
  title: string;
  ticks: { at: number; label: string }[];
}

interface ChartProps {
  title: string;
  /** What the chart shows, in a sentence. It is the caption, and what a screen reader gets. */
  caption: string;
  x: Axis;
  y?: Axis;
  children: ReactNode;
}

export function Chart({ title, caption, x, y, children }: ChartProps): ReactElement {
  return (
    <figure className="chart">
      <b>{title}</b>
      <svg viewBox={`0 0 ${width} ${height}`} role="img" aria-label={`${title}. ${caption}`}>
        {y?.ticks.map(({ at, label }) => (
          <g key={at}>
            <path className="grid" d={`M${plot.left} ${at}H${plot.right}`} />
            <text x={plot.left - 6} y={at + 3.5} textAnchor="end">
              {label}
            </text>
          </g>
        ))}
        <path
          className="axis"
          d={`M${plot.left} ${plot.bottom}H${plot.right}${x.ticks.map(({ at }) => `M${at} ${plot.bottom}v4`).join('')}`}
        />
        {x.ticks.map(({ at, label }) => (
          <text key={at} x={at} y={plot.bottom + 15} textAnchor="middle">
            {label}
          </text>
        ))}
        <text x={(plot.left + plot.right) / 2} y={height - 6} textAnchor="middle">
          {x.title}
        </text>
        <text x={0} y={11}>
          {y?.title}
        </text>
        {children}
      </svg>
      <figcaption>{caption}</figcaption>
    </figure>
  );
}

/** Stands where a chart would, and says why there is none. */
export function NoChart({ title, why }: { title: string; why: string }): ReactElement {
  return (
    <div className="chart">
      <b>{title}</b>
      <p className="absent">{why}</p>
    </div>
  );
}

interface MarkerProps {
  x: number;
  y: number;
  label: string;
  kind: 'yours' | 'other';
  above?: boolean;
}

/** A labelled point: a disc for the student's, a diamond for one to compare it with. */
export function Marker({ x, y, label, kind, above = false }: MarkerProps): ReactElement {
  const leftwards = x > plot.right - 110;
  return (
    <g className={`marker ${kind}`}>
      {kind === 'yours' ? <circle cx={x} cy={y} r={4.5} /> : <path d={`M${x} ${y - 5.5}l5.5 5.5-5.5 5.5-5.5-5.5z`} />}
      <text
        x={x + (leftwards ? -7 : 7)}
        y={above || y > plot.bottom - 15 ? y - 7 : y + 15}
        textAnchor={leftwards ? 'end' : 'start'}
      >
        {label}
      </text>
    </g>
  );
}

export const ticksOf = (
  values: number[],
  scale: (value: number) => number,
  label: (value: number) => string = String,
): Axis['ticks'] => values.map((value) => ({ at: scale(value), label: label(value) }));
