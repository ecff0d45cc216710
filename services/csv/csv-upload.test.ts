import { type BookType, utils, write } from '@e965/xlsx';
import { strToU8, zipSync } from 'fflate';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { contentsOf } from './csv-upload.ts';
import { Table } from './table.ts';

const read = (bytes: Uint8Array) => contentsOf({ file: new File([bytes], 'lista') }, 'es');

function workbook(sheets: Record<string, unknown[][]>, bookType: BookType = 'xlsx'): Buffer {
  const book = utils.book_new();
  for (const [name, rows] of Object.entries(sheets)) utils.book_append_sheet(book, utils.aoa_to_sheet(rows), name);
  return write(book, { type: 'buffer', bookType, compression: true });
}

describe('a text file', () => {
  const short = 'login;nombre\r\ne1;Peña O’Dos\r\n';
  const long = `${'e1;a name with no accent in it at all, and a long one\r\n'.repeat(8000)}e2;Íñigo`;

  it.each([
    ['utf-8', false],
    ['utf-8', true],
    ['windows-1252', false],
    ['utf-16le', true],
    ['utf-16le', false],
    ['utf-16be', true],
  ])('is read as %s, with a byte order mark: %s', async (encoding, addBOM) => {
    for (const text of [short, long]) expect(await read(iconv.encode(text, encoding, { addBOM }))).toBe(text);
  });

  it('is refused when it is a picture', async () => {
    await expect(read(Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex'))).rejects.toThrow(/no es texto/);
  });
});

describe('a workbook', () => {
  it.each(['xlsx', 'xls', 'ods'] as const)('is read from .%s, with its own row numbers', async (bookType) => {
    const bytes = workbook({ Lista: [['Curso de CUDA'], [], ['Usuario', 'Nota'], ['0042', 17.5]] }, bookType);
    const table = new Table(await read(bytes), { lang: 'es' }, []);
    expect(table.rows).toEqual([{ line: 4, cells: ['0042', '17.5'] }]);
  });

  it('gives what a number means, and not what a narrow column shows', async () => {
    const formatted = (v: number, z: string) => ({ t: 'n', v, z });
    const row = [formatted(42, '00000'), 202600010001, formatted(0.875, '0%'), formatted(17.46, '0.0'), 1234e13];
    expect(await read(workbook({ A: [[...row, formatted(46149, 'd-mmm')]] }))).toMatchObject([
      { rows: [{ cells: ['00042', '202600010001', '87.5%', '17.46', '1.234e+16', '7-May'] }] },
    ]);
  });

  it('asks which sheet to read only when several have students', async () => {
    const students = (login: string) => [['Usuario'], [login]];
    const one = await read(workbook({ Portada: [['Curso de CUDA']], A: students('e1') }));
    expect(new Table(one, { lang: 'es' }, [])).toMatchObject({ problems: [], rows: [{ cells: ['e1'] }] });
    const two = await read(workbook({ A: students('e1'), B: students('e2') }));
    expect(new Table(two, { lang: 'es' }, []).problems[0]?.message).toContain('A, B');
    expect(new Table(two, { lang: 'es', sheet: 'B' }, [])).toMatchObject({ problems: [], rows: [{ cells: ['e2'] }] });
  });

  it('is refused when it unpacks to too much, whatever size it declares', async () => {
    const archive = Buffer.from(zipSync({ 'xl/sharedStrings.xml': new Uint8Array(40 * 2 ** 20) }, { level: 1 }));
    archive.writeUInt32LE(100, 22);
    await expect(read(archive)).rejects.toMatchObject({ statusCode: 413, message: expect.stringContaining('32 MiB') });
  });

  it('is refused when it is cut short, or is some other archive', async () => {
    const cut = workbook({ A: [['Usuario']] }).subarray(0, 900);
    for (const bytes of [cut, zipSync({ 'word/document.xml': strToU8('<a/>') })]) {
      await expect(read(bytes)).rejects.toMatchObject({ errorCode: 'bad-workbook' });
    }
  });
});
