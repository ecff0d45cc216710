import type { Sandbox } from '../../../workers/sandbox/job/sandbox.ts';
import type { Check } from './check.ts';
import type { Card } from './nvidia-smi.ts';

/** What was found on a host that has a GPU, and the settings that bear on it. */
export interface GpuHost {
  cards: Card[];
  /** The text of `/proc/driver/nvidia/params`, empty where there is none. */
  driverParameters: string;
  kernelRelease: string;
  /** The major version of the sandbox's nvcc. */
  cuda: number;
  sandbox: Sandbox['name'];
  /** The GPUs named by `WARPGRADE_GPUS`. Null means all of them. */
  chosen: string[] | null;
}

const oldestCapability = 7.5;
const oldestDriverByCuda: Record<number, number> = { 12: 525, 13: 580 };
/** With less free memory than this, the CUDA contexts of a program and the profiler leave too little for coursework. */
const leastFreeMiB = 2048;

const ok = (name: string, detail: string): Check => ({ name, state: 'ok', detail });
const warning = (name: string, detail: string, fix: string): Check => ({ name, state: 'warning', detail, fix });
const listOf = (cards: Card[]) => cards.map(({ index, name }) => `GPU ${index} (${name})`).join(', ');
const only = (cards: Card[]) => `WARPGRADE_GPUS=${cards.map(({ index }) => index).join(',')}`;

const isWsl = ({ kernelRelease }: GpuHost) => /microsoft/i.test(kernelRelease);
const isRecent = ({ capability }: Card) => (capability ?? oldestCapability) >= oldestCapability;
const isNamed = ({ index, uuid }: Card, name: string) => [`${index}`, uuid.toLowerCase()].includes(name.toLowerCase());
const allowed = ({ cards, chosen }: GpuHost) =>
  cards.filter((card) => chosen?.some((name) => isNamed(card, name)) ?? true);
const grading = (host: GpuHost) => allowed(host).filter(isRecent);

function cardsCheck(host: GpuHost): Check {
  const name = 'cards';
  const used = grading(host);
  const unknown = host.chosen?.filter((each) => !host.cards.some((card) => isNamed(card, each))) ?? [];
  if (unknown.length > 0) {
    const detail = `WARPGRADE_GPUS names ${unknown.join(', ')}, but there is only ${listOf(host.cards)}`;
    return { name, state: 'failed', detail, fix: 'Use the indexes or UUIDs that `nvidia-smi -L` prints.' };
  }
  const old = allowed(host).filter((card) => !isRecent(card));
  if (old.length > 0) {
    const recent = host.cards.filter(isRecent);
    const fix =
      recent.length > 0 ? `Set ${only(recent)}.` : 'Use a GTX 16 or RTX card, or grade with WARPGRADE_LANE=cpu.';
    return warning(name, `${listOf(old)}: compute capability under ${oldestCapability}, too old to grade`, fix);
  }
  const exclusive = used.filter(({ shareable }) => !shareable);
  if (exclusive.length > 0) {
    const fix = `sudo nvidia-smi --id=${exclusive.map(({ index }) => index).join(',')} --compute-mode=DEFAULT`;
    return warning(name, `${listOf(exclusive)}: its compute mode keeps checks from running side by side`, fix);
  }
  const [first] = used;
  const alike = used.filter((card) => card.name === first?.name);
  if (alike.length < used.length) {
    const detail = `${listOf(used)} differ, so a student's measurements depend on which one was free`;
    return warning(name, detail, `To measure everyone alike, set ${only(alike)}.`);
  }
  const spare = host.cards.filter((card) => !used.includes(card));
  return ok(name, listOf(used) + (spare.length > 0 ? `; not used: ${listOf(spare)}` : ''));
}

function driverCheck(host: GpuHost): Check {
  const driver = host.cards[0]?.driver;
  const needed = oldestDriverByCuda[host.cuda];
  if (!driver || !needed || driver >= needed) return ok('driver', `${driver ?? 'installed'}`);
  const where = isWsl(host) ? 'in Windows, and none inside WSL2' : 'and reboot';
  const detail = `${driver} is too old for CUDA ${host.cuda}`;
  return warning('driver', detail, `Install NVIDIA driver ${needed} or later ${where}.`);
}

/** Checks access to performance counters from the driver's settings, because a trial profile would disturb a worker. */
function countersCheck(host: GpuHost): Check {
  const name = 'counters';
  if (isWsl(host)) {
    const fix =
      'If ncu says ERR_NVGPUCTRPERM, open the NVIDIA Control Panel, go to Developer, Manage GPU Performance Counters, ' +
      'allow all users, and run `wsl --shutdown`.';
    return warning(name, 'Windows decides who may read them, and its setting cannot be seen from here', fix);
  }
  const adminOnly = /^RmProfilingAdminOnly: (\d)$/m.exec(host.driverParameters)?.[1];
  if (adminOnly === '0') return ok(name, 'open to all users');
  const fix =
    'Put `options nvidia NVreg_RestrictProfilingToAdminUsers=0` in /etc/modprobe.d/nvidia-profiling.conf, run ' +
    '`sudo update-initramfs -u` and reboot.';
  if (!adminOnly) return warning(name, 'the driver does not say who may read them, and most allow only root', fix);
  const outcome =
    host.sandbox === 'docker' ? 'profiling containers get CAP_SYS_ADMIN' : 'levels that need them stay undecided';
  return warning(name, `the driver keeps them for administrators, so ${outcome}`, fix);
}

function displayCheck(host: GpuHost): Check {
  const driving = grading(host).filter(({ drivesDisplay }) => drivesDisplay);
  if (driving.length === 0) return ok('display', 'none on a GPU that grades');
  const detail =
    `${listOf(driving)} drives a display. Its watchdog can kill a slow but correct kernel after a few seconds, and ` +
    'the desktop disturbs timings and counters.';
  const free = host.cards.filter((card) => isRecent(card) && !card.drivesDisplay);
  const move = "Plug the monitor into the motherboard's graphics";
  if (free.length > 0) return warning('display', detail, `Set ${only(free)}.`);
  if (isWsl(host)) return warning('display', detail, `${move}, or leave the desktop idle while it grades.`);
  const withoutDesktop = 'start without a desktop: `sudo systemctl set-default multi-user.target` and reboot';
  return warning('display', detail, `${move}, or ${withoutDesktop}.`);
}

function persistenceCheck(host: GpuHost): Check {
  const name = 'persistence';
  if (isWsl(host)) return ok(name, 'Windows keeps the driver loaded');
  // A display keeps its GPU initialised, as persistence mode would.
  const headless = grading(host).filter(({ drivesDisplay }) => !drivesDisplay);
  const off = headless.filter(({ persistent }) => persistent === false);
  if (off.length > 0) {
    const detail =
      `${listOf(off)}: persistence mode is off, so a program that finds the GPU idle waits for the driver to ` +
      'initialise it again, which can take seconds. One grading starts many programs.';
    const fix =
      `\`sudo nvidia-smi --id=${off.map(({ index }) => index).join(',')} --persistence-mode=1\` lasts until the next ` +
      'reboot. To keep it on, start nvidia-persistenced at boot, with --persistence-mode.';
    return warning(name, detail, fix);
  }
  const isUnknown = headless.some(({ persistent }) => persistent === null);
  if (isUnknown) return { name, state: 'skipped', detail: 'nvidia-smi does not give it' };
  return ok(name, 'the driver stays initialised between programs');
}

function memoryCheck(host: GpuHost): Check {
  const name = 'device memory';
  const [tightest] = grading(host)
    .flatMap((card) => (card.totalMiB === null ? [] : [{ card, freeMiB: card.totalMiB - (card.usedMiB ?? 0) }]))
    .sort((a, b) => a.freeMiB - b.freeMiB);
  if (!tightest) return { name, state: 'skipped', detail: 'nvidia-smi does not give it' };
  const { card, freeMiB } = tightest;
  const detail = `${freeMiB} MiB free on ${listOf([card])}`;
  if (freeMiB >= leastFreeMiB) return ok(name, `${detail}; jobs wait until there is room for them`);
  const fix = 'Stop what else uses the GPU (`nvidia-smi` lists it), or use one with more memory.';
  return warning(name, `${detail}, so ordinary programs may not fit and would go to review`, fix);
}

const wslCheck = warning(
  'WSL2',
  'compute-sanitizer does not start until Windows allows it. Windows also resets a GPU that stays busy for 2 s, and ' +
    'stops WSL2 when its last terminal closes.',
  "As administrator, run EnableDebuggerInterface.bat from the compute-sanitizer folder of Windows' CUDA toolkit. " +
    'For a real course, use Linux itself.',
);

/** What can go wrong with a GPU that nvidia-smi lists, most of it only on a workstation. */
export function gpuTraps(host: GpuHost): Check[] {
  const checks = host.cards.length > 0 ? [cardsCheck(host), driverCheck(host)] : [];
  if (grading(host).length > 0) checks.push(displayCheck(host), persistenceCheck(host), memoryCheck(host));
  return [...checks, countersCheck(host), ...(isWsl(host) ? [wslCheck] : [])];
}
