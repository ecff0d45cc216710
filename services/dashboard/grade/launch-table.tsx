import type { ReactElement } from 'react';
import type { LaunchProfile, Measurements } from '../../../core/evidence/evidence.ts';
import { labels, limiterLabels } from '../../../core/messages/grade/labels.ts';
import { kernelWords } from '../../../core/messages/pages/kernels.ts';
import { useWords } from '../language.ts';
import { bytes, microseconds, percent, shape } from '../numbers.ts';
import { Scroller } from './marks.tsx';

export function LaunchTable({ measurements: { own, filled } }: { measurements: Measurements }): ReactElement {
  const t = useWords(kernelWords);
  const label = useWords(labels);
  const limiter = useWords(limiterLabels);
  const measured = (value: number | null, show: (value: number) => string) =>
    value === null ? label('notMeasured') : show(value);
  const columns: [string, (profile: LaunchProfile) => string | number][] = [
    [t('gridAndBlock'), ({ grid, block }) => `${shape(grid)} · ${shape(block)}`],
    [label('time'), ({ durationNs }) => measured(durationNs, microseconds)],
    [label('theoretical'), ({ theoreticalOccupancy }) => percent(theoreticalOccupancy)],
    [label('achieved'), ({ achievedOccupancy }) => measured(achievedOccupancy, percent)],
    [label('limiter'), (profile) => limiter(profile.limiter)],
    [label('registers'), ({ registersPerThread }) => registersPerThread],
    [t('shared'), ({ sharedBytesPerBlock }) => bytes(sharedBytesPerBlock)],
    [label('coalescing'), ({ loadEfficiency }) => (loadEfficiency === null ? '–' : percent(loadEfficiency))],
  ];
  const row = (title: string, profile: LaunchProfile) => (
    <tr>
      <th scope="row">{title}</th>
      {columns.map(([heading, cell]) => (
        <td key={heading} className="numeric">
          {cell(profile)}
        </td>
      ))}
    </tr>
  );
  return (
    <Scroller label={label('measurements')}>
      <table>
        <thead>
          <tr>
            <th>{t('launch')}</th>
            {columns.map(([heading]) => (
              <th key={heading} className="numeric">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {row(t('ownLaunch'), own)}
          {filled && row(t('filledLaunch'), filled)}
        </tbody>
      </table>
    </Scroller>
  );
}
