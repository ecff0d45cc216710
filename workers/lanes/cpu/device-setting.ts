import { architectureOf, commonLimits } from '../../../core/occupancy/architectures.ts';
import type { Device } from '../lane.ts';

/** The value of WARPGRADE_DEVICE, which native/runtime/device.h reads. Spaces in the name travel as `+`. */
export function deviceSetting(device: Device): string {
  const sm = architectureOf(device.architecture);
  return Object.entries({
    name: device.name.replace(/\s/g, '+'),
    major: sm.major,
    minor: sm.minor,
    multiprocessors: device.multiprocessors,
    threads: sm.warps * commonLimits.warpSize,
    blocks: sm.blocks,
    registers: commonLimits.registers,
    sharedBytes: sm.sharedBytes,
    reservedSharedBytes: sm.reservedSharedBytes,
  })
    .map(([key, value]) => `${key}=${value}`)
    .join(' ');
}
