import { XMLParser } from 'fast-xml-parser';
import { z } from 'zod';
import type { Place } from '../../../../core/evidence/evidence.ts';
import { placeOf } from '../../../programs/places.ts';
import type { Check, Hazard } from '../../lane.ts';

const whereSchema = z.object({ func: z.string().optional(), path: z.string().optional(), line: z.string().optional() });
const accessSchema = z.object({ direction: z.string().optional(), where: whereSchema.optional() });
const recordSchema = z.object({
  level: z.string().optional(),
  where: whereSchema.optional(),
  deviceStack: z
    .object({ frame: z.array(whereSchema) })
    .optional()
    .catch(undefined),
  what: z
    .object({
      text: z.string().default(''),
      source: accessSchema.optional(),
      destination: z.array(accessSchema).default([]),
    })
    .catch({ text: '', destination: [] }),
});
type Where = z.infer<typeof whereSchema>;
type SanitizerRecord = z.infer<typeof recordSchema>;

const parser = new XMLParser({
  parseTagValue: false,
  isArray: (name) => name === 'destination' || name === 'frame',
});

/** A record of the report: the functions on its stack, and what it means for the student, if anything. */
export interface Reported {
  functions: string[];
  hazard: Hazard | null;
}

const firstPlace = (stack: (Where | undefined)[]): Place | null =>
  stack.map((where) => placeOf(where?.path, Number(where?.line))).find(Boolean) ?? null;

function hazardOf(check: Check, { what, level, where, deviceStack }: SanitizerRecord): Hazard | null {
  const at = firstPlace([where, ...(deviceStack?.frame ?? [])]);
  if (check === 'racecheck') {
    if (!what.source) return null;
    const accesses = [what.source, ...what.destination];
    const write = accesses.find(({ direction }) => direction === 'Write') ?? what.source;
    const other = accesses.find((access) => access !== write);
    return {
      kind: 'race',
      at: firstPlace([write.where]),
      other: firstPlace([other?.where]),
      withinWarp: level === 'Warning',
    };
  }
  if (check === 'initcheck')
    return /Uninitialized __global__/i.test(what.text) ? { kind: 'uninitialised-read', at } : null;
  if (check === 'synccheck') return /Barrier error/i.test(what.text) ? { kind: 'barrier', at } : null;
  const invalid = /Invalid (\S+) (read|write|atomic)/i.exec(what.text);
  if (!invalid) return null;
  const space = invalid[1] === '__shared__' ? 'shared' : 'global';
  return { kind: 'out-of-bounds', at, space, access: invalid[2] === 'read' ? 'read' : 'write' };
}

/** The pairs of accesses that a racecheck report counts, over all its records. */
export const racesCounted = (xml: string): number =>
  [...xml.matchAll(/<count>(\d+)</g)].reduce((total, [, count]) => total + Number(count), 0);

/** Reads `compute-sanitizer --xml` record by record, so that a report cut short still gives those it completed. */
export function parseSanitizerReport(check: Check, xml: string): Reported[] {
  return xml
    .split('</record>')
    .slice(0, -1)
    .map((text) => recordSchema.parse(parser.parse(`${text.slice(text.indexOf('<record>'))}</record>`).record))
    .map((record) => ({
      functions: [record.where, record.what.source?.where, ...(record.deviceStack?.frame ?? [])].flatMap(
        (where) => where?.func ?? [],
      ),
      hazard: hazardOf(check, record),
    }));
}
