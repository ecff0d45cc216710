export const stages = ['build', 'run', 'validate and profile'] as const;
export type BenchStage = (typeof stages)[number];

export interface Cost {
  seconds: number;
  /** The seconds in which at least one process had the GPU. */
  gpuSeconds: number;
  /** Processes started on the GPU, each of which makes a context. */
  contexts: number;
}

/** One submission on an idle host. */
export interface Timed {
  seconds: number;
  stages: Record<BenchStage, Cost>;
}

export interface Figures {
  name: string;
  idle: Timed[];
  busy: { submissions: number; seconds: number; gpuSeconds: number };
}

export const secondsSince = (started: number): number => (performance.now() - started) / 1000;
export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
export const perHour = ({ busy }: Figures): number => (3600 * busy.submissions) / busy.seconds;

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

/** Markdown, with a column for each way of grading. The first is the one that throughput is compared with. */
export function tableOf(columns: Figures[], hasGpu: boolean): string {
  const row = (label: string, cell: (figures: Figures) => string) => `| ${label} | ${columns.map(cell).join(' | ')} |`;
  const typical = (label: string, of: (timed: Timed) => number, digits = 1) =>
    row(label, ({ idle }) => median(idle.map(of)).toFixed(digits));
  const inAll = (part: keyof Cost) => (timed: Timed) => sum(stages.map((stage) => timed.stages[stage][part]));
  const ofGpu = [
    typical('GPU seconds', inAll('gpuSeconds')),
    ...stages.slice(1).map((stage) => typical(`- ${stage}`, (timed) => timed.stages[stage].gpuSeconds)),
    typical('Contexts', inAll('contexts'), 0),
    row('GPU seconds each, all at once', ({ busy }) => (busy.gpuSeconds / busy.submissions).toFixed(1)),
  ];
  const [first] = columns;
  return [
    row('', ({ name }) => name),
    `|${'---|'.repeat(columns.length + 1)}`,
    typical('Seconds to a result', ({ seconds }) => seconds),
    ...stages.map((stage) => typical(`- ${stage}`, (timed) => timed.stages[stage].seconds)),
    typical('- checkout, report, queues, storage', (timed) => timed.seconds - inAll('seconds')(timed)),
    ...(hasGpu ? ofGpu : []),
    row('Submissions an hour', (figures) => perHour(figures).toFixed(0)),
    ...(first && columns.length > 1
      ? [row('Times the first', (each) => (perHour(each) / perHour(first)).toFixed(1))]
      : []),
    row('Submissions, one by one and all at once', ({ idle, busy }) => `${idle.length}, ${busy.submissions}`),
  ].join('\n');
}
