import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import type { CellObject, ParsingOptions, WorkBook, WorkSheet } from '@e965/xlsx';
import { Unzip, UnzipInflate, zipSync } from 'fflate';
import { limits, type Row, type Sheet } from './sheet.ts';

export class WorkbookTooLarge extends Error {
  override readonly name = 'WorkbookTooLarge';
}

const mostParts = 2000;
const heapMebibytes = 512;
const mostMs = 60_000;
/** Deflate expands about a thousandfold at most, so a piece of this size passes the limit by no more than 4 MiB. */
const pieceBytes = 4096;

const startsWith = (bytes: Buffer, hex: string): boolean => bytes.toString('hex', 0, hex.length / 2) === hex;
const isZip = (bytes: Buffer): boolean => startsWith(bytes, '504b0304');

/** An .xlsx or .ods file is a zip archive, and an .xls file is a compound file. */
export const isWorkbook = (bytes: Buffer): boolean => isZip(bytes) || startsWith(bytes, 'd0cf11e0');

/**
 * The same archive with no compression. SheetJS would unpack any amount, and the sizes that an archive declares can be
 * false, so the bytes are counted as they come out.
 */
function unpacked(archive: Buffer): Uint8Array {
  const parts = new Map<string, Uint8Array[]>();
  let bytesLeft = limits.unpackedMebibytes * 2 ** 20;
  let failure: Error | null = null;
  const unzip = new Unzip((part) => {
    const pieces: Uint8Array[] = [];
    parts.set(part.name, pieces);
    part.ondata = (error, piece) => {
      failure ??= error;
      if (error) return;
      bytesLeft -= piece.length;
      pieces.push(piece);
    };
    part.start();
  });
  unzip.register(UnzipInflate);
  for (let at = 0; at < archive.length; at += pieceBytes) {
    unzip.push(archive.subarray(at, at + pieceBytes), at + pieceBytes >= archive.length);
    if (failure) throw failure;
    if (bytesLeft < 0 || parts.size > mostParts) throw new WorkbookTooLarge();
  }
  return zipSync(Object.fromEntries([...parts].map(([name, pieces]) => [name, Buffer.concat(pieces)])), { level: 0 });
}

const parsingScript = `
  const { parentPort, workerData: { library, bytes, options } } = process.getBuiltinModule('node:worker_threads');
  const sheetJs = process.getBuiltinModule('node:module').createRequire(library)(library);
  const { SheetNames, Sheets, Workbook } = sheetJs.read(Buffer.from(bytes), options);
  parentPort.postMessage({ SheetNames, Sheets, Workbook });`;

/** A few bytes can describe millions of cells, so the parser gets a thread with limits on its memory and time. */
async function parseInThread(bytes: Uint8Array): Promise<WorkBook> {
  const library = createRequire(import.meta.url).resolve('@e965/xlsx');
  const options: ParsingOptions = { type: 'buffer', dense: true, cellNF: true, cellHTML: false, cellFormula: false };
  const thread = new Worker(parsingScript, {
    eval: true,
    workerData: { library, bytes, options },
    resourceLimits: { maxOldGenerationSizeMb: heapMebibytes },
  });
  try {
    const [workbook] = await once(thread, 'message', { signal: AbortSignal.timeout(mostMs) });
    return workbook;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw code === 'ERR_WORKER_OUT_OF_MEMORY' || code === 'ABORT_ERR' ? new WorkbookTooLarge() : error;
  } finally {
    await thread.terminate();
  }
}

/** A number is read in full, however it is rounded for show. Its format matters only where it changes the meaning. */
function textOf({ t: type, v: value, w: shown, z: format }: CellObject): string {
  if (type !== 'n' || typeof value !== 'number') return shown ?? String(value ?? '');
  const pattern = String(format ?? '').replace(/"[^"]*"|\[[^\]]*\]|\\.|General/gi, '');
  // A spreadsheet keeps 15 digits, so a longer id is damaged. The exponent lets the reader of rosters say so.
  if (value >= 1e15) return value.toExponential();
  if (pattern.includes('%')) return `${Number((value * 100).toPrecision(15))}%`;
  const isPaddedId = /^0{2,}$/.test(pattern) && Number.isInteger(value);
  const isDate = /[dmyh]/i.test(pattern);
  return (isPaddedId || isDate) && shown ? shown : String(Number(value.toPrecision(15)));
}

function rowsOf(sheet: WorkSheet | undefined): Row[] {
  const grid: (CellObject | undefined)[][] = sheet?.['!data'] ?? [];
  // The grid is sparse, and `flatMap` passes over its gaps.
  return grid.flatMap((row, index) => {
    const cells = Array.from(row.slice(0, limits.columns), (cell) => (cell ? textOf(cell) : ''));
    return cells.some(Boolean) ? { line: index + 1, cells } : [];
  });
}

/** The visible sheets of a workbook, as text. A formula gives the value that was last saved with it. */
export async function readWorkbook(bytes: Buffer): Promise<Sheet[]> {
  const { SheetNames, Sheets, Workbook } = await parseInThread(isZip(bytes) ? unpacked(bytes) : bytes);
  const visible = SheetNames.filter((_, index) => !Workbook?.Sheets?.[index]?.Hidden);
  return visible.map((name) => ({ name, rows: rowsOf(Sheets[name]) }));
}
