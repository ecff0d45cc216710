import type { ClaimKind, Resource } from '../../evidence/report.ts';
import type { Localised } from '../../language.ts';

export const claimTitles: Record<ClaimKind, Localised> = {
  'theoretical-occupancy': { es: 'Ocupancia teórica', en: 'Theoretical occupancy' },
  'achieved-occupancy': { es: 'Ocupancia alcanzada', en: 'Achieved occupancy' },
  occupancy: { es: 'Ocupancia', en: 'Occupancy' },
  'block-size': { es: 'Hilos por bloque', en: 'Threads a block' },
  registers: { es: 'Registros por hilo', en: 'Registers a thread' },
  'shared-memory': { es: 'Memoria compartida por bloque', en: 'Shared memory a block' },
  'block-limit': { es: 'Límite de bloques', en: 'Block limit' },
  limiter: { es: 'Recurso limitante', en: 'Limiting resource' },
  'not-limiter': { es: 'Recurso que no limita', en: 'Resource that does not limit' },
  'most-threads-per-block': { es: 'Máximo de hilos por bloque', en: 'Most threads in a block' },
  'most-threads-per-sm': { es: 'Máximo de hilos por SM', en: 'Most threads on an SM' },
  'load-efficiency': { es: 'Eficiencia de lectura', en: 'Load efficiency' },
  'store-efficiency': { es: 'Eficiencia de escritura', en: 'Store efficiency' },
  'sectors-per-request': { es: 'Sectores por petición', en: 'Sectors a request' },
  bandwidth: { es: 'Ancho de banda', en: 'Bandwidth' },
  'dram-bandwidth': { es: 'Ancho de banda de DRAM', en: 'DRAM bandwidth' },
  'memory-throughput': { es: 'Fracción del ancho de banda pico', en: 'Share of peak bandwidth' },
  'peak-bandwidth': { es: 'Ancho de banda pico', en: 'Peak bandwidth' },
  coalesced: { es: 'Accesos coalescentes (eficiencia de lectura)', en: 'Coalesced accesses (load efficiency)' },
  calculation: { es: 'Cálculo', en: 'Calculation' },
  'active-lanes': { es: 'Hilos activos por warp', en: 'Active threads a warp' },
  'lanes-per-store': { es: 'Hilos activos por escritura compartida', en: 'Active threads a shared store' },
  'branch-efficiency': { es: 'Eficiencia de ramas', en: 'Branch efficiency' },
  'warp-efficiency': { es: 'Eficiencia de ejecución del warp', en: 'Warp execution efficiency' },
  'divergent-branches': { es: 'Ramas divergentes', en: 'Divergent branches' },
  'divergence-cost': { es: 'Costo de la divergencia', en: 'Cost of divergence' },
  'divergence-free': {
    es: 'Sin divergencia (hilos activos por escritura compartida)',
    en: 'No divergence (active threads a shared store)',
  },
};

export const resourceNames: Record<Resource, Localised> = {
  warps: { es: 'warps por SM', en: 'warps on an SM' },
  blocks: { es: 'bloques por SM', en: 'blocks on an SM' },
  registers: { es: 'registros', en: 'registers' },
  'shared-memory': { es: 'memoria compartida', en: 'shared memory' },
  grid: { es: 'grilla pequeña', en: 'a small grid' },
};

/** How a claim was checked, or why it could not be. */
export const checkMessages = {
  dismissed: {
    es: 'El docente descartó nuestra comprobación de esta cifra.',
    en: 'The instructor dismissed our check of this figure.',
  },
  measured: { es: 'Nuestra medición da {ours}.', en: 'Our measurement gives {ours}.' },
  compiled: { es: 'Al compilar para {gpu} obtenemos {ours}.', en: 'Compiling for {gpu} gives us {ours}.' },
  computed: {
    es: 'Para {gpu}, el modelo de ocupancia da: {ours}.',
    en: 'For {gpu}, the occupancy model gives: {ours}.',
  },
  'runner-up': {
    es: 'Entre registros y memoria compartida, en {gpu} se agota antes: {ours}.',
    en: 'Of registers and shared memory, the first to run out on {gpu} is: {ours}.',
  },
  'data-sheet': { es: 'El límite de {gpu} es {ours}.', en: 'The limit of {gpu} is {ours}.' },
  arithmetic: { es: 'La operación da {ours}.', en: 'The arithmetic comes to {ours}.' },
  impossible: { es: 'No puede pasar de {ours} en ninguna GPU.', en: 'It cannot exceed {ours} on any GPU.' },
  'above-theoretical': {
    es: 'No puede superar la ocupancia teórica, que en {gpu} es como mucho del {ours}.',
    en: 'It cannot exceed theoretical occupancy, which on {gpu} is at most {ours}.',
  },
  'above-own-theoretical': {
    es: 'No puede superar la ocupancia teórica, que el propio informe fija en el {ours}.',
    en: 'It cannot exceed theoretical occupancy, which the report itself puts at {ours}.',
  },
  'above-grid': {
    es: 'Con tan pocos bloques, {gpu} no pasa del {ours}.',
    en: 'With so few blocks, {gpu} cannot exceed {ours}.',
  },
  'above-peak': {
    es: 'La memoria de {gpu} entrega como mucho {ours}.',
    en: 'The memory of {gpu} delivers at most {ours}.',
  },
  close: {
    es: 'Medimos {ours}; otro tamaño u otra forma de contar pueden explicar la diferencia.',
    en: 'We measure {ours}; another size, or another way of counting, may explain the difference.',
  },
  'other-compiler': {
    es: 'Obtenemos: {ours}. Otra versión de nvcc puede asignar otros registros.',
    en: 'We get: {ours}. Another version of nvcc may allot other registers.',
  },
  'depends-on-run': {
    es: 'Es posible, y depende de la GPU y del tamaño del problema.',
    en: "It is possible, and depends on the GPU and on the problem's size.",
  },
  'above-our-runs': {
    es: 'En {gpu} no pasamos del {ours}, ni con un problema que llena la GPU.',
    en: 'On {gpu} we get no more than {ours}, even with a problem that fills the GPU.',
  },
  'needs-larger-problem': {
    es: 'Con la grilla que vimos lanzar medimos {ours}; haría falta un problema mayor, y el informe no habla de uno.',
    en: 'With the grid that we saw launched we measure {ours}; it would take a larger problem, and the report tells of none.',
  },
  'grid-fills': {
    es: 'La grilla que vimos lanzar llena {gpu}; con un problema menor puede ser cierto.',
    en: 'The grid that we saw launched fills {gpu}; it may be true of a smaller problem.',
  },
  'no-gpu-named': {
    es: 'Depende de la GPU, y el informe no nombra una que conozcamos.',
    en: 'It depends on the GPU, and the report names none that we know.',
  },
  'old-gpu': { es: 'No tenemos un modelo de {gpu}.', en: 'We have no model of {gpu}.' },
  'not-measured': { es: 'No medimos esta cifra.', en: 'We do not measure this figure.' },
  'no-such-kernel': {
    es: 'Puede referirse a un kernel que no medimos.',
    en: 'It may be about a kernel that we did not measure.',
  },
  aside: {
    es: 'Parece referirse a otra versión, a otra configuración o a un caso general.',
    en: 'It seems to be about another version, another configuration or a general case.',
  },
  unsure: {
    es: 'No estamos seguros de haber leído bien la cifra.',
    en: 'We are not sure that we read the figure correctly.',
  },
} satisfies Record<string, Localised>;

export type CheckReason = keyof typeof checkMessages;
