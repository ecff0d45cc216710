import { elfSections, MalformedBinaryError, slice } from './elf.ts';

/** The device code of one translation unit. */
export interface DeviceCode {
  ptx: string;
  cubin: Buffer;
  symbols: string[];
}

interface Fatbin {
  ptx?: string;
  cubin?: Buffer;
}

const magic = 0xba55ed50;
const ptxKind = 1;
const cubinKind = 2;
const entryHeaderBytes = 64;
const maxFatbins = 4096;
const maxPtxBytes = 64 * 2 ** 20;

function readEntries(entries: Buffer, sm: number): Fatbin {
  const fatbin: Fatbin = {};
  for (let at = 0; at < entries.length; ) {
    const header = slice(entries, at, entryHeaderBytes);
    const headerBytes = header.readUInt32LE(4);
    if (headerBytes < entryHeaderBytes) throw new MalformedBinaryError('A fatbin entry has no room for its header.');
    const payload = slice(entries, at + headerBytes, header.readBigUInt64LE(8));
    at += headerBytes + payload.length;

    const compressed = header.readUInt32LE(16) !== 0;
    if (compressed || header.readUInt32LE(28) !== sm) continue;
    const kind = header.readUInt16LE(0);
    if (kind === cubinKind) fatbin.cubin = payload;
    if (kind === ptxKind && payload.length <= maxPtxBytes) {
      const end = payload.indexOf(0);
      fatbin.ptx = payload.toString('utf8', 0, end < 0 ? payload.length : end);
    }
  }
  return fatbin;
}

/** A section holds one fatbin for each translation unit, with zeros between them for alignment. */
function readFatbins(section: Buffer | undefined, sm: number): Fatbin[] {
  const fatbins: Fatbin[] = [];
  for (let at = 0; section && at + 16 <= section.length && fatbins.length < maxFatbins; ) {
    if (section.readUInt32LE(at) !== magic) {
      at += 8;
      continue;
    }
    const headerBytes = Math.max(16, section.readUInt16LE(at + 6));
    const entries = slice(section, at + headerBytes, section.readBigUInt64LE(at + 8));
    fatbins.push(readEntries(entries, sm));
    at += headerBytes + entries.length;
  }
  return fatbins;
}

const entriesOf = (ptx: string) =>
  [...ptx.matchAll(/\.entry ([\w$]+)\s*\([^)]{0,65536}\)\s*(;?)/g)].flatMap(([, symbol, prototype]) =>
    symbol && !prototype ? [symbol] : [],
  );

/** The uncompressed code for `architecture` in a host binary. Units with no PTX, such as NVIDIA's libraries, are left out. */
export function deviceCode(sections: Map<string, Buffer>, architecture: string): DeviceCode[] {
  const sm = Number.parseInt(architecture.replace('sm_', ''), 10);
  const fatbins = readFatbins(sections.get('.nv_fatbin'), sm);
  const whole = fatbins.flatMap(({ ptx, cubin }) => (ptx && cubin ? [{ ptx, cubin, symbols: entriesOf(ptx) }] : []));

  // Separate compilation keeps each unit's PTX in a section of its own, and the loadable cubin comes from nvlink.
  const linked = fatbins.flatMap(({ ptx, cubin }) => (cubin && !ptx ? [{ cubin, sections: elfSections(cubin) }] : []));
  const separate = readFatbins(sections.get('__nv_relfatbin'), sm).flatMap(({ ptx }) => {
    if (!ptx) return [];
    const entries = entriesOf(ptx);
    const inImage = (image: (typeof linked)[number]) =>
      entries.filter((symbol) => image.sections.has(`.text.${symbol}`));
    // A unit of device functions alone has no kernel to find its image by.
    const image = linked.find((candidate) => inImage(candidate).length > 0) ?? linked[0];
    return image ? [{ ptx, cubin: image.cubin, symbols: inImage(image) }] : [];
  });
  return [...whole.filter(({ symbols }) => symbols.length > 0), ...separate];
}
