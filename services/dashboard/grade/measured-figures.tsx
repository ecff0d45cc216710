import type { ReactElement } from 'react';
import type { LaunchProfile } from '../../../core/evidence/evidence.ts';
import { fullestLaunch } from '../../../core/evidence/launches.ts';
import type { Grade } from '../../../core/grade/grade.ts';
import { gradeWords } from '../../../core/messages/pages/grade.ts';
import { useWords } from '../language.ts';
import { bytes, percent } from '../numbers.ts';

const orDash = (value: number | null): string => (value === null ? '–' : percent(value));

const figures = {
  occupancy: (launch: LaunchProfile) => `${percent(launch.theoreticalOccupancy)} / ${orDash(launch.achievedOccupancy)}`,
  resources: (launch: LaunchProfile) => `${launch.registersPerThread} / ${bytes(launch.sharedBytesPerBlock)}`,
  coalescing: (launch: LaunchProfile) => orDash(launch.loadEfficiency),
};

/** Our own figures behind a criterion of profiling, from the launch that the rubric judges. */
export function MeasuredFigures({ grade, judges }: { grade: Grade; judges: string }): ReactElement | null {
  const t = useWords(gradeWords);
  if (judges !== 'occupancy' && judges !== 'resources' && judges !== 'coalescing') return null;
  const measured = grade.tasks.flatMap(({ title, measurements }) =>
    measurements ? `${title} ${figures[judges](fullestLaunch(measurements))}` : [],
  );
  return measured.length === 0 ? null : (
    <small>
      <b>{t(`${judges}Figures`)}</b> {measured.join(' · ')}
    </small>
  );
}
