import type { LaunchProfile } from '../../evidence/evidence.ts';
import { sequentialLanes, volume } from '../../evidence/launches.ts';
import type { Thresholds } from '../../rubric/rubric-schema.ts';

/** A measured value beside the least that the rubric asks for. A null value was not measured. */
export interface Figure {
  value: number | null;
  threshold: number;
}

export function fallsShort(figure: Figure): figure is Figure & { value: number } {
  return figure.value !== null && figure.value < figure.threshold;
}

function ratio(part: number | null, whole: number): number | null {
  return part !== null && Number.isFinite(part / whole) ? part / whole : null;
}

export function occupancyFigures(profile: LaunchProfile, thresholds: Thresholds) {
  const { theoreticalOccupancy, achievedOccupancy, fillsDevice } = profile;
  return {
    theoretical: { value: theoreticalOccupancy, threshold: thresholds.theoreticalOccupancy },
    achieved: {
      value: fillsDevice ? achievedOccupancy : null,
      threshold: (theoreticalOccupancy * thresholds.achievedOccupancy) / 100,
    },
  };
}

/** The occupancy if registers and shared memory were the only limits. */
export function resourceFigure({ blockLimits, theoreticalOccupancy }: LaunchProfile, thresholds: Thresholds): Figure {
  const allowed = Math.min(blockLimits.registers, blockLimits['shared-memory']);
  const resident = Math.min(...Object.values(blockLimits));
  const headroom = ratio(allowed, resident);
  return { value: headroom === null ? null : theoreticalOccupancy * headroom, threshold: thresholds.resourceOccupancy };
}

export function coalescingFigure(profile: LaunchProfile, thresholds: Thresholds): Figure {
  return { value: profile.loadEfficiency, threshold: thresholds.loadEfficiency };
}

/**
 * How often a value in shared memory is read for each time that it is written. Requests are counted as well as bytes,
 * because a value that several lanes of a warp read counts once in the bytes, which hides a small tile's reuse.
 */
export function reuseFigure({ sharedLoads, sharedStores }: LaunchProfile, thresholds: Thresholds): Figure {
  const byBytes = ratio(sharedLoads.bytes, sharedStores.bytes);
  const byRequests = ratio(sharedLoads.requests, sharedStores.requests);
  return { value: byBytes === null ? null : Math.max(byBytes, byRequests ?? 0), threshold: thresholds.sharedReuse };
}

/** Few lanes per store show a scattered reduction tree. Few lanes per load show one thread summing the block alone. */
export function laneFigures(profile: LaunchProfile, elementBytes: number, thresholds: Thresholds) {
  const sequential = sequentialLanes(volume(profile.block));
  const figure = (traffic: LaunchProfile['sharedLoads'], percent: number): Figure => ({
    value: ratio(traffic.bytes / elementBytes, traffic.requests),
    threshold: (sequential * percent) / 100,
  });
  return {
    stores: figure(profile.sharedStores, thresholds.storeLanes),
    loads: figure(profile.sharedLoads, thresholds.loadLanes),
  };
}
