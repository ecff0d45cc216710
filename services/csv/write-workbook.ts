import type { Cell } from './write-csv.ts';

const widths = { least: 8, most: 45 };

/** An .xlsx file of one sheet. Each cell has a type, so text is never run as a formula or turned into a number. */
export async function writeWorkbook(name: string, rows: Cell[][]): Promise<Buffer> {
  // The library is large and seldom needed, so it is not loaded with the service.
  const { utils, write } = await import('@e965/xlsx');
  // The format "@" keeps a cell as text even after someone edits it.
  const typed = rows.map((row) => row.map((cell) => (typeof cell === 'string' ? { t: 's', v: cell, z: '@' } : cell)));
  const sheet = utils.aoa_to_sheet(typed);
  sheet['!cols'] = rows[0]?.map((_, column) => {
    const longest = rows.reduce((most, row) => Math.max(most, String(row[column] ?? '').length), widths.least);
    return { wch: Math.min(longest + 2, widths.most) };
  });
  sheet['!autofilter'] = { ref: sheet['!ref'] ?? 'A1' };
  return write(utils.book_new(sheet, name), { type: 'buffer', bookType: 'xlsx', bookSST: true, compression: true });
}
