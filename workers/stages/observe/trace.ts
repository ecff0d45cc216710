import { z } from 'zod';
import { nowhere, type Place } from '../../../core/evidence/evidence.ts';
import { placeOf } from '../../programs/places.ts';

/** Far above real use: the recorder keeps 2,048 calls a site, and a class's longest program makes a few thousand. */
export const traceLimits = { bytes: 32 * 2 ** 20, events: 100_000 };

const count = z.int().nonnegative();
const symbol = z.string().regex(/^[\w$.]{0,4096}$/);
const hex = (bytes: number) =>
  z
    .string()
    .regex(/^([0-9a-f]{2})*$/)
    .max(2 * bytes);
const addressSchema = z.object({ allocation: count, offset: count });
/** Where in data.bin the recorder kept some bytes, or the first of them. Null once it has kept all that it may. */
const keptSchema = z.object({ at: count, bytes: count }).nullable();
const summarySchema = z.object({
  distinct: count,
  zero: z.boolean(),
  hex: hex(64).optional(),
  kept: keptSchema.optional(),
});
/** What device allocations held when a launch had ended. */
const leftSchema = z.array(z.object({ allocation: count, kept: keptSchema }));
const rowsSchema = z.object({ count, width: count, toPitch: count, fromPitch: count });
const dim3Schema = z.tuple([count, count, count]);

const callSchema = z.object({
  site: count,
  occurrence: count,
  code: count,
  error: symbol.default(''),
  /**
   * The call is missing from the tape, because the tape was full or the call was seen at the driver. It cannot be
   * played back.
   */
  offTape: z.boolean().default(false),
  /** Managed and pinned allocations whose contents the host can now read. */
  exposed: z.array(count).default([]),
  exposedData: z.array(keptSchema).default([]),
  /** The stream that the call works on, where 0 is the default stream. */
  stream: count.optional(),
});

const eventSchema = z.discriminatedUnion('op', [
  z.object({
    op: z.literal('site'),
    site: count,
    call: z.string().regex(/^(\w{1,80}|<<<>>>)$/),
    frames: z.array(count),
    library: z.boolean().default(false),
  }),
  z.object({ op: z.literal('symbol'), name: symbol, bytes: count, allocation: count, managed: z.boolean() }),
  z.object({ op: z.literal('library') }),
  z.object({ op: z.literal('missing-file') }),
  z.object({ op: z.literal('last-error'), code: count }),
  z.object({ op: z.literal('crash'), site: count }),
  addressSchema.extend({ op: z.literal('host-use'), site: count, afterSite: count, afterOccurrence: count }),
  z.object({ op: z.literal('was-write') }),
  z.object({ op: z.literal('left'), contents: leftSchema }),
  callSchema.extend({
    op: z.literal('allocate'),
    kind: z.enum(['device', 'managed', 'pinned']),
    bytes: count,
    refused: z.boolean(),
    allocation: count.optional(),
  }),
  callSchema.extend({ op: z.literal('free'), at: addressSchema.nullable() }),
  callSchema.extend({
    op: z.literal('copy'),
    to: addressSchema.nullable(),
    from: addressSchema.nullable(),
    bytes: count,
    async: z.boolean().default(false),
    rows: rowsSchema.optional(),
    data: summarySchema.optional(),
    received: keptSchema.optional(),
  }),
  callSchema.extend({ op: z.literal('fill'), to: addressSchema.nullable(), bytes: count, value: count.max(255) }),
  callSchema.extend({
    op: z.literal('launch'),
    kernel: symbol,
    grid: dim3Schema,
    block: dim3Schema,
    sharedBytes: count,
    cooperative: z.boolean().default(false),
    parameters: hex(32_768),
    pointers: z.array(addressSchema.extend({ at: count, data: summarySchema.optional() })),
    left: leftSchema.default([]),
  }),
  callSchema.extend({ op: z.literal('record'), event: hex(8) }),
  callSchema.extend({ op: z.literal('follow'), event: hex(8) }),
  callSchema.extend({ op: z.literal('stream'), blocking: z.boolean() }),
  callSchema.extend({ op: z.literal('wait'), event: hex(8).optional() }),
  callSchema.extend({ op: z.literal('elapsed'), start: hex(8), stop: hex(8) }),
  callSchema.extend({ op: z.enum(['occupancy', 'opaque', 'other']) }),
]);

type TraceEvent = z.infer<typeof eventSchema>;
export type Call = Extract<TraceEvent, { occurrence: number }>;
export type LaunchCall = Extract<Call, { op: 'launch' }>;
export type CopyCall = Extract<Call, { op: 'copy' }>;
export type Summary = z.infer<typeof summarySchema>;
export type Kept = NonNullable<z.infer<typeof keptSchema>>;
export type Rows = z.infer<typeof rowsSchema>;

/** Host code's first use of a managed or pinned allocation, between the call `after` and the next. */
export interface HostUse {
  after: Pick<Call, 'site' | 'occurrence'>;
  allocation: number;
  offset: number;
  isWrite: boolean;
  place: Place;
}

export interface Allocation {
  bytes: number;
  kind: 'device' | 'managed' | 'pinned' | 'symbol';
  /** A variable's name in the device code. */
  name: string | null;
}

export interface Site {
  call: string;
  /** The innermost line of the student's on the stack. */
  place: Place;
  /** All of the student's lines on the stack. */
  stack: Place[];
  /** A library such as Thrust or cuBLAS makes the call, so the student does not answer for it. */
  isInLibrary: boolean;
}

export interface Trace {
  calls: Call[];
  sites: Map<number, Site>;
  allocations: Map<number, Allocation>;
  crash: Site | null;
  /** The program moved or ordered data in a way that the recorder cannot follow, as through a texture. */
  opaque: boolean;
  /** The trace was cut at a limit or held something unreadable, so a call that it lacks may still have happened. */
  truncated: boolean;
  /** The program tried to read a file that is not there. */
  missesFile: boolean;
  /** Each time that the program asked for the last error: how many calls came before, and the answer. */
  errorQueries: { after: number; code: number }[];
  /** Empty, except in the trace of a playback that looks for host uses. */
  hostUses: HostUse[];
}

/** The lines that one address of the program comes from. */
interface Frame {
  /** The places in the repository, innermost first. */
  places: Place[];
  isInLibrary: boolean;
}

/** Reads the output of `addr2line -a -i`. */
function parseFrames(text: string): Map<number, Frame> {
  const frames = new Map<number, Frame>();
  let current: Frame = { places: [], isInLibrary: false };
  for (const line of text.split('\n')) {
    if (/^0x[0-9a-f]+$/.test(line)) {
      current = { places: [], isInLibrary: false };
      frames.set(Number(line), current);
    }
    const source = /^(.*):(\d+)(?: \(discriminator \d+\))?$/.exec(line);
    const place = source && placeOf(source[1], Number(source[2]));
    if (place) current.places.push(place);
    else if (current.places.length === 0 && /\/(thrust|cub)\//.test(line)) current.isInLibrary = true;
  }
  return frames;
}

function siteOf({ call, library }: { call: string; library: boolean }, frames: Frame[]): Site {
  const stack = frames.flatMap(({ places }) => places);
  const firstOwn = frames.findIndex(({ places }) => places.length > 0);
  const isInLibrary = library || frames.slice(0, firstOwn + 1).some((frame) => frame.isInLibrary);
  return { call, place: stack[0] ?? nowhere, stack, isInLibrary };
}

function parseEvent(line: string): TraceEvent | undefined {
  try {
    return eventSchema.safeParse(JSON.parse(line)).data;
  } catch {
    return undefined;
  }
}

function addEvent(trace: Trace, event: TraceEvent, frames: Map<number, Frame>): void {
  switch (event.op) {
    case 'site': {
      const stack = event.frames.flatMap((address) => frames.get(address) ?? []);
      trace.sites.set(event.site, siteOf(event, stack));
      break;
    }
    case 'host-use':
      trace.hostUses.push({
        after: { site: event.afterSite, occurrence: event.afterOccurrence },
        allocation: event.allocation,
        offset: event.offset,
        isWrite: false,
        place: trace.sites.get(event.site)?.place ?? nowhere,
      });
      break;
    case 'was-write': {
      const use = trace.hostUses.at(-1);
      if (use) use.isWrite = true;
      break;
    }
    case 'symbol':
      trace.allocations.set(event.allocation, { bytes: event.bytes, kind: 'symbol', name: event.name });
      break;
    case 'left': {
      const launch = trace.calls.at(-1);
      if (launch?.op === 'launch') launch.left = event.contents;
      break;
    }
    case 'crash':
      trace.crash = trace.sites.get(event.site) ?? null;
      break;
    case 'library':
      trace.opaque = true;
      break;
    case 'missing-file':
      trace.missesFile = true;
      break;
    case 'last-error':
      trace.errorQueries.push({ after: trace.calls.length, code: event.code });
      break;
    default:
      trace.calls.push(event);
      trace.opaque ||= event.op === 'opaque';
      if (event.op === 'allocate' && event.allocation !== undefined) {
        trace.allocations.set(event.allocation, { bytes: event.bytes, kind: event.kind, name: null });
      }
  }
}

/**
 * The trace comes out of the student's process and can be forged, so every event is validated, and none can make a
 * kernel right.
 */
export function parseTrace(text: string, addr2line: string): Trace {
  const frames = parseFrames(addr2line);
  const lines = text.split('\n').filter(Boolean);
  const trace: Trace = {
    calls: [],
    sites: new Map(),
    allocations: new Map(),
    crash: null,
    opaque: false,
    truncated: lines.length > traceLimits.events,
    missesFile: false,
    errorQueries: [],
    hostUses: [],
  };
  for (const event of lines.slice(0, traceLimits.events).map(parseEvent)) {
    if (event) addEvent(trace, event, frames);
    else trace.truncated = true;
  }
  return trace;
}

/** The recorder leaves out the calls from a site after this many. */
const mostOccurrences = 2048;

/** How many calls the trace holds before the first that may have been left out. */
export function wholeCallsIn({ calls }: Trace): number {
  const last = calls.findIndex(({ occurrence }) => occurrence >= mostOccurrences - 1);
  return last < 0 ? calls.length : last;
}

/** The position of the call that this use follows, or -1 if the recorded run did not make it. */
export const positionOf = ({ after }: HostUse, { calls }: Trace): number =>
  calls.findIndex(({ site, occurrence }) => site === after.site && occurrence === after.occurrence);

export const placeOfCall = (trace: Trace, { site }: Call): Place => trace.sites.get(site)?.place ?? nowhere;

export const nameOfCall = (trace: Trace, { site }: Call): string => trace.sites.get(site)?.call ?? '';

/** Errors that a kernel raises while running. The next call reports them, and every call after it. */
export const isKernelFault = ({ code }: Call): boolean => code === 700 || code === 702 || (code >= 710 && code <= 719);

/** cudaErrorMemoryAllocation. */
const outOfMemory = 2;

/** An allocation within the program's allowance failed for want of room. */
export const foundDeviceFull = ({ calls }: Trace): boolean =>
  calls.some((call) => call.op === 'allocate' && !call.refused && call.code === outOfMemory);

/** An allocation failed for want of room, or was refused for going beyond the program's allowance. */
export const lackedDeviceMemory = (trace: Trace): boolean =>
  foundDeviceFull(trace) || trace.calls.some((call) => call.op === 'allocate' && call.refused);
