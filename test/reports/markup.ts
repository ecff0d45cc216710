const styles = `
body { font: 11pt/1.35 'Liberation Sans'; margin: 0 }
h1 { font-size: 17pt; column-span: all } h2 { font-size: 13pt }
table { border-collapse: collapse; margin: 1em 0; break-inside: avoid } td, th { padding: 3px 9px } td + td { text-align: right }
pre { font: 8pt/1.25 'Liberation Mono'; white-space: pre-wrap } img { max-width: 100%; display: block; margin: 1em 0 }
.serif { font-family: 'Liberation Serif' } .mono { font: 10pt/1.3 'Liberation Mono' } .mono p { margin: 0 }
.justified { text-align: justify } .two-columns { columns: 2; column-gap: 7mm; font-size: 10pt }
.ruled td, .ruled th { border: 1px solid #444; font-size: 9.5pt } .centred td { text-align: center }
.booktabs table { border-block: 1.5px solid } .booktabs th { border-bottom: 0.5px solid }
.run-together p { word-spacing: -0.27em } .slides { font-size: 18pt; background: #14213d; color: #fff } .slides h2 { font-size: 26pt }
.shot { width: 900px; padding: 8px; font: 13px 'DejaVu Sans' } .shot pre { font: 13px/1.25 'DejaVu Sans Mono'; margin: 0 }
.shot table { width: 100%; margin: 0 } .shot th { font-weight: normal; text-align: left } .shot td + td { text-align: left }
.dark { background: #1e1e1e; color: #d4d4d4 } .light { background: #f2f2f2 } .blurred { filter: blur(2.2px) }`;

export const pageOf = (look: string, html: string): string =>
  `<!doctype html><meta charset="utf-8"><style>${styles}</style><body class="${look}">${html}</body>`;

/** Text in the layout of ncu's Launch Statistics and Occupancy sections. */
export function ncuText(fields: string[]): string {
  const [kernel, grid, block = '', capability, registers, shared, limits = '', theoretical, achieved] = fields;
  const rule = `    ${'-'.repeat(32)} ${'-'.repeat(15)} ${'-'.repeat(12)}`;
  const row = (name: string, unit: string, value = '') =>
    `    ${name.padEnd(32)} ${unit.padStart(15)} ${value.padStart(12)}`;
  const section = (title: string, rows: string[]) => [
    `    Section: ${title}`,
    rule,
    row('Metric Name', 'Metric Unit', 'Metric Value'),
    rule,
    ...rows,
    rule,
  ];
  const shape = (sides = '') => `(${sides.replaceAll(',', ', ')})`;
  return [
    `  ${kernel}(const float *, float *, int) ${shape(grid)}x${shape(block)}, Context 1, Stream 7, Device 0, CC ${capability}`,
    ...section('Launch Statistics', [
      row('Block Size', '', `${block.split(',').reduce((threads, side) => threads * Number(side), 1)}`),
      row('Registers Per Thread', 'register/thread', registers),
      row('Driver Shared Memory Per Block', 'Kbyte/block', capability === '7.5' ? '0' : '1.02'),
      row('Static Shared Memory Per Block', shared === '0' ? 'byte/block' : 'Kbyte/block', shared),
    ]),
    '',
    ...section('Occupancy', [
      ...['SM', 'Registers', 'Shared Mem', 'Warps'].map((name, i) =>
        row(`Block Limit ${name}`, 'block', limits.split(' ')[i]),
      ),
      row('Theoretical Occupancy', '%', theoretical),
      row('Achieved Occupancy', '%', achieved),
    ]),
  ].join('\n');
}

export const cellsOf = (line: string): string[] => line.split('|').map((cell) => cell.trim());

/** One line is one paragraph, heading, list item or row. test/reports/README.md has the rest. */
export function toHtml(body: string, look: string): string {
  const hyphenate = (text: string) =>
    look.includes('hyphenated')
      ? text.replace(/(?<=[a-z]{2}[aeiou])(?=[b-df-hj-np-tv-z][aeiou][a-z]{2})/g, '&shy;')
      : text;
  const lines = body.trim().split('\n');
  return lines
    .map((line, i) => {
      const [mark = ''] = line.split(' ');
      const rest = line.slice(line.indexOf(' ') + 1);
      if (/^#+$/.test(mark)) return `<h${mark.length}>${rest}</h${mark.length}>`;
      if (mark === '-') return `<ul><li>${rest}</li></ul>`;
      if (mark === '@ncu') return `<pre>${ncuText(cellsOf(rest))}</pre>`;
      if (mark === '@shot') return `<div class="shot ${rest}">`;
      if (mark === '@end') return '</div>';
      if (mark === '@page') return '<div style="break-after: page"></div>';
      if (mark !== '|') return line.startsWith('<') ? line : `<p>${hyphenate(line)}</p>`;
      const opens = (at: number) => !lines[at - 1]?.startsWith('|') || lines[at]?.startsWith('| Kernel |');
      const tag = opens(i) ? 'th' : 'td';
      const row = cellsOf(line)
        .slice(1, -1)
        .map((cell) => `<${tag}>${cell}</${tag}>`);
      const tableGoesOn = lines[i + 1]?.startsWith('|') && !opens(i + 1);
      const opening = opens(i) ? '<table>' : '';
      const closing = tableGoesOn ? '' : '</table>';
      return `${opening}<tr>${row.join('')}</tr>${closing}`;
    })
    .join('');
}
