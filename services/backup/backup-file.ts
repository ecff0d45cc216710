import { createHmac } from 'node:crypto';
import { pipeline as connect, type Readable, type Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { z } from 'zod';

// A backup is gzipped JSON lines: a header, then rows table by table, then an end that counts them.

export const format = { name: 'warpgrade-backup', version: 1 } as const;

const headerSchema = z.object({
  format: z.literal(format.name),
  version: z.literal(format.version),
  warpgrade: z.string(),
  createdAt: z.string(),
  /** The migrations that had been applied to the database, in order. */
  migrations: z.array(z.string()),
  /** Null when no secret is stored. `keyCheck` identifies the encryption key, and is null if the key was not known. */
  secrets: z.object({ count: z.number(), keyCheck: z.string().nullable() }).nullable(),
});
export type Header = z.infer<typeof headerSchema>;

const entrySchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('rows'),
    table: z.string(),
    columns: z.array(z.string()),
    /** Each value in Postgres's text form, or for `bytea` in base64. */
    rows: z.array(z.array(z.string().nullable())),
  }),
  z.object({ kind: z.literal('end'), rows: z.number(), sequences: z.record(z.string(), z.string()) }),
]);
export type Entry = z.infer<typeof entrySchema>;

export const keyCheckOf = (key: Buffer): string => createHmac('sha256', key).update(format.name).digest('base64url');

const opening = `{"format":"${format.name}",`;

export function writeBackup(header: Header, entries: AsyncIterable<Entry>, output: Writable): Promise<void> {
  async function* lines(): AsyncGenerator<string> {
    const { format: name, ...rest } = header;
    yield `${JSON.stringify({ format: name, ...rest })}\n`;
    for await (const entry of entries) yield `${JSON.stringify(entry)}\n`;
  }
  // Most of the data is compressed already, so a higher level would gain little.
  return pipeline(lines, createGzip({ level: 1 }), output);
}

async function* linesOf(input: Readable, name: string): AsyncGenerator<string> {
  const foreign = () => new Error(`${name} is not a Warpgrade backup.`);
  let pending = '';
  let isOurs = false;
  try {
    // The pipeline's callback is empty because an error in either stream is thrown in this loop.
    for await (const piece of connect(input, createGunzip({ chunkSize: 2 ** 18 }), () => {}).setEncoding('utf8')) {
      const [first, ...others] = String(piece).split('\n');
      pending += first;
      if (!isOurs && (pending.length >= opening.length || others.length > 0)) {
        if (!pending.startsWith(opening)) throw foreign();
        isOurs = true;
      }
      for (const next of others) {
        yield pending;
        pending = next;
      }
    }
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    if (!code.startsWith('Z_')) throw error;
    if (code === 'Z_BUF_ERROR') throw new Error(`${name} is cut short. Copy it again, or use another backup.`);
    throw isOurs ? new Error(`${name} is damaged: its checksum or its compression is wrong.`) : foreign();
  }
  if (!isOurs) throw foreign();
}

/**
 * Reads a backup's header. Iterating over the entries throws if the file is incomplete, at the latest after the last.
 */
export async function readBackup(
  input: Readable,
  name: string,
): Promise<{ header: Header; entries: AsyncIterable<Entry> }> {
  function parse<Value>(schema: z.ZodType<Value>, line: string): Value {
    try {
      return schema.parse(JSON.parse(line));
    } catch {
      throw new Error(`${name} is damaged: a line of it cannot be read.`);
    }
  }
  const lines = linesOf(input, name);
  const { value: first = '' } = await lines.next();
  const { version } = parse(z.object({ version: z.number() }), first);
  if (version !== format.version) {
    throw new Error(`${name} has format ${version}, from a newer Warpgrade. Restore it with that one.`);
  }

  async function* entries(): AsyncGenerator<Entry> {
    let rows = 0;
    let isWhole = false;
    for await (const line of lines) {
      const entry = parse(entrySchema, line);
      if (entry.kind === 'rows') rows += entry.rows.length;
      isWhole = entry.kind === 'end' && entry.rows === rows;
      yield entry;
    }
    if (!isWhole) throw new Error(`${name} is cut short. Copy it again, or use another backup.`);
  }
  return { header: parse(headerSchema, first), entries: entries() };
}
