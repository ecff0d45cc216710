import { PassThrough } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { constants } from 'node:zlib';
import { PNG } from 'pngjs';
import { reportLimits } from '../../../core/report/limits.ts';
import type { Sandbox } from '../../sandbox/job/sandbox.ts';
import { parseNetpbm, type Raster } from './netpbm.ts';
import { pdfPath, withPdfTools } from './pdf-tools.ts';

const longestSide = 1400;

/** poppler's own PNGs are compressed so hard that a page takes longer than reading the whole report. */
function toPng({ width, height, pixels }: Raster): Promise<Buffer> {
  const rgb = { colorType: 2, inputColorType: 2, inputHasAlpha: false } as const;
  const png = new PNG({ ...rgb, filterType: 0, deflateLevel: 4, deflateStrategy: constants.Z_DEFAULT_STRATEGY });
  return buffer(Object.assign(png, { width, height, data: pixels }).pack().pipe(new PassThrough()));
}

/** The first pages as PNGs, in order, for showing to a person. A file that cannot be read has none. */
export function renderPages({ sandbox, pdf }: { sandbox: Sandbox; pdf: string }): Promise<Buffer[]> {
  return withPdfTools(sandbox, pdf, async (run) => {
    const size = ['-l', `${reportLimits.pages}`, '-scale-to', `${longestSide}`];
    const { files } = await run(['pdftoppm', ...size, pdfPath, '/out/page']);
    const pages = [...files].sort(([a], [b]) => (a < b ? -1 : 1)).flatMap(([, file]) => parseNetpbm(file, 'rgb') ?? []);
    return Promise.all(pages.slice(0, reportLimits.pages).map(toPng));
  });
}
