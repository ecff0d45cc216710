import { parse } from 'csv-parse/sync';
import { execa } from 'execa';
import type { Sandbox } from '../../../workers/sandbox/job/sandbox.ts';

/** A GPU as nvidia-smi describes it. A field is null when nvidia-smi does not give it. */
export interface Card {
  index: number;
  uuid: string;
  name: string;
  /** The compute capability: 8.6 is sm_86. */
  capability: number | null;
  /** The driver's branch, such as 580. */
  driver: number | null;
  totalMiB: number | null;
  usedMiB: number | null;
  drivesDisplay: boolean;
  /** Whether several processes may use it at once. */
  shareable: boolean;
  /** Whether persistence mode keeps it initialised while no program uses it. */
  persistent: boolean | null;
}

const fields = [
  'index',
  'uuid',
  'name',
  'compute_cap',
  'driver_version',
  'memory.total',
  'memory.used',
  'display_active',
  'compute_mode',
  'persistence_mode',
];
const query = [`--query-gpu=${fields.join(',')}`, '--format=csv,noheader,nounits'];

/** An unknown value reads `[N/A]`, `[Not Supported]` or `[Insufficient Permissions]`. */
const figure = (text = ''): number | null => (/^\d/.test(text) ? Number.parseFloat(text) : null);

const isEnabled = (text = ''): boolean | null => (/^(En|Dis)abled$/.test(text) ? text === 'Enabled' : null);

/** Warnings and errors come on the same stream as the rows, and are left out. */
export function parseCards(output: string): Card[] {
  const rows: string[][] = parse(output, { trim: true, quote: false, relaxColumnCount: true });
  return rows
    .filter(([, uuid]) => uuid?.startsWith('GPU-'))
    .map(([index, uuid = '', name = '', capability, driver, total, used, display, mode = '', persistence]) => ({
      index: Number(index),
      uuid,
      name,
      capability: figure(capability),
      driver: figure(driver?.split('.')[0]),
      totalMiB: figure(total),
      usedMiB: figure(used),
      drivesDisplay: display === 'Enabled',
      shareable: !/^(Exclusive|Prohibited)/.test(mode),
      persistent: isEnabled(persistence),
    }));
}

/**
 * Lists the GPUs. The host is asked first, because it answers even when a sandbox cannot get a GPU. The sandbox is the
 * fallback, because a worker's own container has no driver.
 */
export async function listCards(sandbox: Sandbox, searchPath: string): Promise<Card[]> {
  const onHost = await execa('nvidia-smi', query, { env: { PATH: searchPath }, reject: false, timeout: 30_000 });
  const cards = parseCards(onHost.stdout ?? '');
  if (cards.length > 0) return cards;
  // An engine with no NVIDIA runtime refuses the job, which the GPU check reports.
  const inJob = await sandbox.run({ command: ['nvidia-smi', ...query], gpu: 'compute' }).catch(() => null);
  return parseCards(inJob?.stdout ?? '');
}
