import type { ReportAspect } from '../../evidence/report.ts';
import type { Localised } from '../../language.ts';
import { descriptors } from '../../messages/grade/descriptors.ts';
import type { Requirement } from './report-requirements.ts';

/** The rubric's level 2 names particular shortcomings, which are true only if the report meets none of these requirements. */
const unmetAtLevelTwo: Record<ReportAspect, Requirement['id'][]> = {
  occupancy: ['both-occupancies'],
  resources: ['limits-apart'],
  coalescing: ['memory-metric'],
  divergence: ['divergence-figure'],
  presentation: ['complete', 'legible'],
};

/** A descriptor to show in place of the rubric's, or undefined where the rubric's is true of the report. */
export function descriptorForReport(
  criterion: ReportAspect,
  level: number,
  requirements: Requirement[],
): Localised | undefined {
  const meets = (wanted: Requirement['id']): boolean => requirements.some(({ id, met }) => id === wanted && met);
  // The rubric's level 1 for these criteria faults the kernels, but a report's silence says nothing about the kernels.
  if (level === 1 && (criterion === 'coalescing' || criterion === 'divergence')) return descriptors.notInReport;
  if (level === 2 && unmetAtLevelTwo[criterion].some(meets)) return descriptors.partlyInReport;
  if (level === 3 && criterion === 'divergence' && !meets('divergence-remedy')) return descriptors.measuredOnly;
  return undefined;
}
