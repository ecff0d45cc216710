import { describe, expect, it } from 'vitest';
import { type GpuHost, gpuTraps } from './gpu-traps.ts';
import type { Card } from './nvidia-smi.ts';

const card = (index: number, more: Partial<Card> = {}): Card => ({
  index,
  uuid: `GPU-abc${index}`,
  name: 'RTX 4090',
  capability: 8.9,
  driver: 580,
  totalMiB: 24_564,
  usedMiB: 1,
  drivesDisplay: false,
  shareable: true,
  persistent: true,
  ...more,
});
const sound: GpuHost = {
  cards: [card(0)],
  driverParameters: 'ResmanDebugLevel: 4294967295\nRmProfilingAdminOnly: 0\nModifyDeviceFiles: 1\n',
  kernelRelease: '6.8.0-51-generic',
  cuda: 13,
  sandbox: 'bubblewrap',
  chosen: null,
};

/** The checks that are not in order, each as one line. */
const complaints = (changes: Partial<GpuHost>): string[] =>
  gpuTraps({ ...sound, ...changes })
    .filter(({ state }) => state === 'warning' || state === 'failed')
    .map(({ state, name, detail, fix }) => `${state} ${name}: ${detail} Fix: ${fix}`);
const one = (pattern: RegExp) => [expect.stringMatching(pattern)];

it('passes a host with no traps', () => {
  expect(gpuTraps(sound).map(({ name, state }) => `${name} ${state}`)).toEqual(
    ['cards', 'driver', 'display', 'persistence', 'device memory', 'counters'].map((name) => `${name} ok`),
  );
});

describe('counters', () => {
  it('say what a restriction costs in each sandbox', () => {
    const driverParameters = 'RmProfilingAdminOnly: 1\n';
    expect(complaints({ driverParameters })).toEqual(one(/counters: .*undecided.*RestrictProfilingToAdminUsers=0/));
    expect(complaints({ driverParameters, sandbox: 'docker' })).toEqual(one(/counters: .*CAP_SYS_ADMIN/));
  });

  it('are not taken to be open when the driver is silent, even with no nvidia-smi', () => {
    expect(complaints({ driverParameters: '', cards: [] })).toEqual(one(/counters: .*does not say/));
  });
});

describe('a display', () => {
  const desktop = card(0, { drivesDisplay: true });

  it('on the only GPU has to go', () => {
    expect(complaints({ cards: [desktop] })).toEqual(one(/display: .*watchdog.*timings.*multi-user\.target/));
  });

  it('beside a free GPU is avoided by choosing that one', () => {
    const cards = [desktop, card(1)];
    expect(complaints({ cards })).toEqual(one(/display: GPU 0 .*Set WARPGRADE_GPUS=1\.$/));
    expect(complaints({ cards, chosen: ['1'] })).toEqual([]);
    expect(complaints({ cards, chosen: ['gpu-ABC1'] })).toEqual([]);
  });
});

describe('persistence mode', () => {
  const off = card(1, { persistent: false });

  it('is advised for just the GPUs that grade without it', () => {
    const cards = [card(0), off];
    expect(complaints({ cards })).toEqual(one(/^warning persistence: GPU 1 .*--id=1 --persistence-mode=1.*at boot/));
    expect(complaints({ cards, chosen: ['0'] })).toEqual([]);
  });

  it('is not advised where a display or Windows keeps the GPU initialised', () => {
    expect(complaints({ cards: [{ ...off, drivesDisplay: true }] })).toEqual(one(/^warning display/));
    expect(complaints({ cards: [off], kernelRelease: '6.6-microsoft' }).join()).not.toContain('persistence');
  });

  it('is not called in order when nvidia-smi does not give it', () => {
    const checks = gpuTraps({ ...sound, cards: [card(0, { persistent: null })] });
    expect(checks.find(({ name }) => name === 'persistence')?.state).toBe('skipped');
  });
});

it("sends WSL2's fixes to Windows", () => {
  const found = complaints({
    kernelRelease: '6.6.87.2-microsoft-standard-WSL2',
    driverParameters: '',
    cards: [card(0, { driver: 566, drivesDisplay: true })],
  });
  expect(found).toEqual(
    [/driver: .*in Windows/, /display: /, /counters: .*Control Panel/, /WSL2: .*EnableDebuggerInterface/].flatMap(one),
  );
  expect(found.join()).not.toMatch(/modprobe|systemctl/);
});

describe('device memory', () => {
  const having = (totalMiB: number, usedMiB = 0) => ({ cards: [card(0, { totalMiB, usedMiB })] });

  it('is enough on an 8 GB card that drives a desktop, unless something else has filled it', () => {
    expect(complaints(having(8192, 900))).toEqual([]);
    expect(complaints(having(8192, 7800))).toEqual(one(/392 MiB free.*Stop what else/));
  });

  it('is that of the tightest GPU that grades', () => {
    const cards = [card(0), card(1, { usedMiB: 23_000 })];
    expect(complaints({ cards })).toEqual(one(/1564 MiB free on GPU 1/));
    expect(complaints({ cards, chosen: ['0'] })).toEqual([]);
    expect(complaints({ cards: [card(0, { totalMiB: null })] })).toEqual([]);
  });
});

describe('cards', () => {
  const pascal = card(0, { name: 'GTX 1060', capability: 6.1, totalMiB: 6144, drivesDisplay: true });

  it('that are too old are named, and nothing else is asked of them', () => {
    expect(complaints({ cards: [pascal] })).toEqual(one(/GTX 1060.*too old.*WARPGRADE_LANE=cpu/));
    expect(complaints({ cards: [pascal, card(1)] })).toEqual(one(/GTX 1060.*WARPGRADE_GPUS=1\./));
  });

  it('may be several, if they are alike', () => {
    expect(complaints({ cards: [card(0), card(1)] })).toEqual([]);
    const cards = [card(0), card(1, { name: 'RTX 3090' }), card(2)];
    expect(complaints({ cards })).toEqual(one(/differ.*WARPGRADE_GPUS=0,2\./));
  });

  it('must exist if they are chosen', () => {
    expect(complaints({ chosen: ['0', '3'] })).toEqual(one(/^failed cards: WARPGRADE_GPUS names 3,/));
  });

  it('must take several processes at once', () => {
    expect(complaints({ cards: [card(0, { shareable: false })] })).toEqual(one(/--id=0 --compute-mode=DEFAULT/));
  });

  it("need a driver as new as the sandbox's CUDA", () => {
    const cards = [card(0, { driver: 550 })];
    expect(complaints({ cards })).toEqual(one(/550 is too old for CUDA 13.*580/));
    expect(complaints({ cards, cuda: 12 })).toEqual([]);
  });
});
