import { describe, expect, it } from 'vitest';
import { graderSettingsFromEnv } from '../settings/grader-settings.ts';
import { chooseGpus, parseGpus } from './host-gpus.ts';
import { isNodeFor } from './job/gpu-devices.ts';

const section = (bus: string, uuid: string, minor: string) => `GPU 00000000:${bus}:00.0
    Product Name                          : NVIDIA GeForce RTX 4070
    Serial Number                         : N/A
    GPU UUID                              : ${uuid}
    Minor Number                          : ${minor}
    PCI
        Bus                               : 0x${bus}
`;
const gpus = [
  { uuid: 'GPU-aaaa-1111', minor: 3 },
  { uuid: 'GPU-bbbb-2222', minor: 0 },
];
const chosen = (WARPGRADE_GPUS: string) => chooseGpus(gpus, graderSettingsFromEnv({ WARPGRADE_GPUS }).gpus ?? []);

describe("a host's GPUs", () => {
  it('are read with their nodes, which need not follow their indexes', () => {
    const report = `Attached GPUs : 2\n${section('01', 'GPU-aaaa-1111', '3')}\n${section('02', 'GPU-bbbb-2222', '0')}`;
    expect(parseGpus(report)).toEqual(gpus);
    expect(parseGpus(section('01', 'GPU-cccc', 'N/A'))).toEqual([{ uuid: 'GPU-cccc', minor: null }]);
    expect(parseGpus('NVIDIA-SMI has failed because it could not communicate with the driver')).toEqual([]);
  });

  it('are chosen by index or UUID, each once', () => {
    expect(chosen('1, gpu-AAAA-1111,0')).toEqual(gpus.toReversed());
    expect(graderSettingsFromEnv({}).gpus).toBeNull();
  });

  it('are listed when the setting names another', () => {
    expect(() => chosen('2')).toThrow('names 2, but nvidia-smi lists 0 (GPU-aaaa-1111), 1 (GPU-bbbb-2222)');
    expect(() => chosen('first')).toThrow('indexes or UUIDs');
  });

  it("keep a job from the others' nodes", () => {
    const nodes = ['null', 'nvidia0', 'nvidia3', 'nvidia31', 'nvidiactl', 'nvidia-uvm'];
    expect(nodes.filter((name) => isNodeFor(name, gpus[0]))).toEqual(['nvidia3', 'nvidiactl', 'nvidia-uvm']);
    expect(nodes.filter((name) => isNodeFor(name, undefined))).toEqual(nodes.slice(1));
  });
});
