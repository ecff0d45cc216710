import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { LaunchProfile, TaskId } from '../../core/evidence/evidence.ts';
import { volume } from '../../core/evidence/launches.ts';
import { studySchema } from '../../core/evidence/study.ts';
import { occupancyOf } from '../../core/occupancy/occupancy.ts';
import { packageRoot } from '../../workers/system/package-root.ts';
import { h100Evidence } from './labelled.ts';
import { pageOf, toHtml } from './markup.ts';

// Every figure of the report is read from the H100's evidence, or worked out from it here.
const model = h100Evidence('model');
const flawed = h100Evidence('flawed');

function measured(task: TaskId, evidence = model): LaunchProfile & { kernel: string; filled: LaunchProfile | null } {
  const solution = evidence.solutions.find((each) => each.task === task);
  if (!solution?.measurements) throw new Error(`The evidence has no measurements of ${task}.`);
  return { ...solution.measurements.own, kernel: solution.kernel, filled: solution.measurements.filled };
}

const add = measured('vector-add');
const dot = measured('dot-product');
const convolution = measured('convolution');
const reduction = measured('reduction');
const gemm = measured('gemm');
const kernels = [add, dot, convolution, reduction, gemm];
const stridedDot = measured('dot-product', flawed);
const interleaved = measured('reduction', flawed);

const n = (value: number | null | undefined, decimals = 0): string =>
  (value ?? Number.NaN).toFixed(decimals).replace('.', ',');
const percent = (value: number | null | undefined, decimals = 1): string => `${n(value, decimals)}&nbsp;%`;
const microseconds = ({ durationNs }: LaunchProfile): string => n((durationNs ?? 0) / 1000, 2);
const bytesOf = ({ globalLoads, globalStores }: LaunchProfile): number => globalLoads.bytes + globalStores.bytes;
const sectorsOf = ({ globalLoads }: LaunchProfile): string => n(globalLoads.sectors / globalLoads.requests, 2);
const lanesOf = ({ sharedStores }: LaunchProfile): string => n(sharedStores.bytes / 4 / sharedStores.requests, 1);
const storesOf = ({ sharedStores, grid }: LaunchProfile): string => n(sharedStores.requests / volume(grid));
const bandwidthOf = (launch: LaunchProfile): string =>
  `${n(bytesOf(launch) / 1e6, 1)} MB / ${microseconds(launch)} µs = ${n(bytesOf(launch) / (launch.durationNs ?? 0))} GB/s`;
const occupancyAt = (threads: number, registers: number) =>
  occupancyOf({ architecture: model.device.architecture, threads, registers, sharedBytes: 0 });
const rows = (cells: (string | number)[][]): string => cells.map((row) => `| ${row.join(' | ')} |`).join('\n');

function occupancyChart(): string {
  const bars = kernels.map(({ kernel, achievedOccupancy, theoreticalOccupancy }, i) => {
    const bar = (share: number | null, fill: string) =>
      `<rect x="120" y="${4 + 24 * i}" width="${4.6 * (share ?? 0)}" height="17" fill="${fill}"/>`;
    return `<text x="112" y="${17 + 24 * i}" text-anchor="end">${kernel}</text>${bar(theoreticalOccupancy, '#d5dde6')}${bar(achievedOccupancy, '#24598f')}`;
  });
  const ticks = [0, 25, 50, 75, 100].map(
    (share) => `<text x="${120 + 4.6 * share}" y="138" text-anchor="middle">${share} %</text>`,
  );
  return `<svg width="620" height="144" font-size="12">${[...bars, ...ticks].join('')}</svg>`;
}

function ncuListing(launch: ReturnType<typeof measured>): string {
  const metrics: [string, number | null][] = [
    ['gpu__time_duration.sum', launch.durationNs],
    ['launch__registers_per_thread', launch.registersPerThread],
    ['launch__occupancy_limit_registers', launch.blockLimits.registers],
    ['launch__occupancy_limit_shared_mem', launch.blockLimits['shared-memory']],
    ['launch__occupancy_limit_warps', launch.blockLimits.warps],
    ['sm__maximum_warps_per_active_cycle_pct', launch.theoreticalOccupancy],
    ['sm__warps_active.avg.pct_of_peak_sustained_active', launch.achievedOccupancy],
    ['smsp__sass_average_data_bytes_per_sector_mem_global_op_ld.pct', launch.loadEfficiency],
    ['smsp__sass_inst_executed_op_shared_st.sum', launch.sharedStores.requests],
  ];
  const lines = metrics.map(([name, value]) => `  ${name.padEnd(64)}${String(value).padStart(8)}`);
  const heading = `${launch.kernel} (${launch.grid.join(', ')})x(${launch.block.join(', ')})`;
  return `<pre style="background:#f3f4f6;padding:8px;break-inside:avoid">${[heading, ...lines].join('&#10;')}</pre>`;
}

const study = studySchema.parse(JSON.parse(readFileSync(join(packageRoot, 'test/fixtures/h100/study.json'), 'utf8')));
const timedAdd = study.kernels.find(({ task }) => task === 'vector-add')?.timed;
const crowded = occupancyAt(256, convolution.registersPerThread + 1);

const body = `
# Informe de perfilado de los kernels de EC4
Perfilamos los cinco kernels del repositorio con Nsight Compute ${model.tools.ncu} en una ${model.device.name}, compilados con nvcc ${model.tools.nvcc} para ${model.device.architecture}. Salvo en el barrido de tamaños, cada cifra procede de un solo lanzamiento, con los tamaños que fijan los programas y sin bloquear los relojes. Como contraste medimos dos variantes peores, que están en examples/flawed.
## 1. Ocupancia
La ocupancia teórica es la fracción de los 64 warps de un SM que el kernel puede tener residentes. La alcanzada es la media de los que tuvo mientras se ejecutaba.
${rows([
  ['Kernel', 'Hilos por bloque', 'Bloques', 'Ocupancia teórica', 'Ocupancia alcanzada', 'Tiempo (µs)'],
  ...kernels.map((k) => [
    k.kernel,
    volume(k.block),
    volume(k.grid),
    percent(k.theoreticalOccupancy, 0),
    percent(k.achievedOccupancy),
    microseconds(k),
  ]),
])}
${occupancyChart()}
Figura 1. Ocupancia alcanzada (oscuro) sobre la teórica (claro).
El producto de matrices es el que más se aleja, y la causa es que la grilla es demasiado pequeña: lanza ${volume(gemm.grid)} bloques, cuando en los 132 SM caben 132 × 8 = 1056. Lo comprobamos con una grilla de ${volume(gemm.filled?.grid ?? gemm.grid)} bloques, y la ocupancia alcanzada subió al ${percent(gemm.filled?.achievedOccupancy)}.
La convolución tampoco completa una oleada de bloques. Al ampliar la imagen, su ocupancia alcanzada llega al ${percent(convolution.filled?.achievedOccupancy)}. Los kernels de una dimensión sí llenan la GPU; atribuimos lo que les falta a que duran pocos microsegundos, con lo que pesan el arranque y el vaciado.
Repetimos las cuentas de la calculadora de ocupancia para la suma de vectores, y cronometramos cada tamaño de bloque con ${timedAdd?.size} elementos. El tiempo es la mediana de varias repeticiones, con la caché L2 vaciada:
${rows([
  ['Hilos por bloque', 'Bloques por SM', 'Ocupancia teórica', 'Tiempo (µs)'],
  ...(timedAdd?.sweep ?? []).map(({ block, time }) => {
    const threads = volume(block);
    const { blocksPerMultiprocessor, theoretical } = occupancyAt(threads, add.registersPerThread);
    return [threads, blocksPerMultiprocessor, percent(theoretical, 0), n(time && time.median / 1000, 1)];
  }),
])}
Los bloques de un solo warp agotan antes las 32 plazas de bloque del SM. Los de dos warps ya lo llenan sobre el papel y aun así tardan el doble que los mejores, de modo que la calculadora no basta. Proponemos mantener 256 hilos por bloque, que llenan el SM y dan el menor tiempo.
## 2. Recursos
Un bloque admite como máximo 1024 hilos. Un SM admite hasta 2048 hilos, y reparte entre sus bloques 65&nbsp;536 registros. La tabla da cuántos bloques permite cada recurso por separado; manda el menor.
${rows([
  ['Kernel', 'Registros por hilo', 'Memoria compartida (B)', 'Bloques por registros', 'Bloques por warps', 'Limitante'],
  ...kernels.map(({ kernel, registersPerThread, sharedBytesPerBlock, blockLimits: limits }) => [
    kernel,
    registersPerThread,
    sharedBytesPerBlock,
    limits.registers,
    limits.warps,
    limits.registers === limits.warps ? 'warps y registros' : 'warps',
  ]),
])}
La memoria compartida no limita a ningún kernel. En la convolución y en el producto de matrices, el cuello de botella son los registros, empatados con los warps: 65&nbsp;536 / (${gemm.registersPerThread} × 256) = ${gemm.blockLimits.registers} bloques, sin ningún margen. Como se asignan de ocho en ocho, uno más por hilo dejaría ${crowded.blocksPerMultiprocessor} bloques por SM y una ocupancia teórica del ${percent(crowded.theoretical, 0)}.
Por eso proponemos declarar esos dos kernels con __launch_bounds__(256, 8). Hoy ya cumplen ese presupuesto, y así el compilador tendrá que respetarlo cuando el código crezca. Habría que vigilar con -Xptxas -v que no aparezcan desbordes a memoria local; ahora no hay ninguno.
## 3. Coalescing
La memoria global se sirve en sectores de 32 bytes. Cuando los hilos de un warp leen floats consecutivos desde una dirección alineada, piden 32 × 4 B = 128 B, que ocupan cuatro sectores justos. La eficiencia es la parte útil de los bytes traídos, y acota en la misma proporción el ancho de banda útil.
${rows([['Kernel', 'Sectores por petición', 'Eficiencia de lectura'], ...kernels.map((k) => [k.kernel, sectorsOf(k), percent(k.loadEfficiency)])])}
En la suma de vectores todo acceso es contiguo y alineado, y el ancho de banda efectivo es ${bandwidthOf(add)}. Es una cifra de datos útiles por tiempo, que no distingue la caché de la memoria del dispositivo.
La convolución muestra el efecto de la alineación. Sus lecturas son contiguas, pero el desplazamiento de la máscara y las filas de 500 floats hacen que casi siempre empiecen a mitad de un sector. Esas peticiones tocan cinco sectores y aprovechan 128 / 160 = 80 % de ellos, muy cerca de lo medido. Proponemos reservar la imagen con cudaMallocPitch, para alinear las filas, y cargar cada mosaico con su halo una sola vez en memoria compartida.
El efecto de la contigüidad se ve en otra versión del producto punto, en la que cada hilo recorre su propio tramo. Ahí cada lectura cae en un sector distinto: medimos ${sectorsOf(stridedDot)} sectores por petición y una eficiencia de 4 / 32 = ${percent(stridedDot.loadEfficiency)}. Aun así no fue más lenta a este tamaño (${microseconds(stridedDot)} µs frente a ${microseconds(dot)} µs); lo atribuimos a que la caché sirve el resto de cada sector y a que ejecuta muchos menos árboles de sumas.
## 4. Divergencia
El compilador convierte la condición del árbol en predicados, así que contar saltos no revela la divergencia. Contamos cuántos hilos participan en cada escritura a memoria compartida de la reducción:
${rows([
  ['Direccionamiento', 'Escrituras de warp en un bloque', 'Hilos activos por escritura', 'Tiempo (µs)'],
  ['Intercalado', storesOf(interleaved), lanesOf(interleaved), microseconds(interleaved)],
  ['Secuencial (entregado)', storesOf(reduction), lanesOf(reduction), microseconds(reduction)],
])}
Con el direccionamiento intercalado, todos los warps siguen activos con pocos hilos, y el kernel es ${n((interleaved.durationNs ?? 0) / (reduction.durationNs ?? 0), 2)} veces más lento. Con el direccionamiento secuencial los warps se retiran enteros, y solo divergen los cinco últimos niveles del árbol. Para uniformar también esos, proponemos sumar el último warp con __shfl_down_sync, que además ahorra cinco barreras.
## 5. Salida del perfilador
Estos son los valores que dio ncu para dos de los kernels, con los nombres de sus métricas y el tiempo en nanosegundos.
${ncuListing(reduction)}
${ncuListing(gemm)}
## 6. Conclusiones
- La configuración de los bloques ya es adecuada: lo que falta de ocupancia en dos dimensiones se recupera con problemas mayores, no con otros recursos.
- El cambio que más rindió fue quitar la divergencia del árbol de sumas, que casi dividió el tiempo por dos con una ocupancia menor.
- Solo la convolución desperdicia parte de lo que lee, y es lo primero que optimizaríamos.
`;

const layout = `<style>
p { text-align: justify; break-inside: avoid } h2, p:has(+ table, + pre) { break-after: avoid }
table { font-size: 9.5pt; margin-inline: auto } th { text-align: right } th:first-child { text-align: left } td { white-space: nowrap }
</style>`;

/** The model submission's report, as a page to print. */
export const modelReport = (): string => pageOf('serif booktabs', `${layout}${toHtml(body, '')}`);
