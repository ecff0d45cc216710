import type { Localised } from '../../language.ts';

/** What a report has to do for a level. */
export const requirementTexts = {
  'mentions-occupancy': { es: 'Tratar la ocupancia', en: 'Discuss occupancy' },
  'both-occupancies': {
    es: 'Dar la ocupancia teórica y la alcanzada de un mismo kernel',
    en: 'Give theoretical and achieved occupancy for the same kernel',
  },
  calculator: {
    es: 'Usar la calculadora de ocupancia, o comparar tres tamaños de bloque',
    en: 'Use the occupancy calculator, or compare three block sizes',
  },
  'thread-proposal': { es: 'Proponer un número de hilos por bloque', en: 'Propose a number of threads for a block' },
  'mentions-resources': {
    es: 'Tratar los registros y los demás límites del SM',
    en: "Discuss registers and the SM's other limits",
  },
  limiter: {
    es: 'Nombrar el recurso que limita la ocupancia, con datos del perfilador',
    en: 'Name the resource that limits occupancy, with data from the profiler',
  },
  'limits-apart': {
    es: 'Distinguir los límites del bloque de los del SM',
    en: "Keep a block's limits apart from an SM's",
  },
  'resource-figures': {
    es: 'Dar los registros o la memoria compartida del kernel',
    en: "Give the kernel's registers or shared memory",
  },
  'launch-bounds': { es: 'Proponer un uso de `__launch_bounds__`', en: 'Propose a use of `__launch_bounds__`' },
  'mentions-coalescing': { es: 'Tratar el coalescing', en: 'Discuss coalescing' },
  'memory-metric': {
    es: 'Dar la eficiencia, los sectores por petición o el ancho de banda de un kernel',
    en: "Give a kernel's efficiency, sectors a request or bandwidth",
  },
  'access-pattern': {
    es: 'Explicar qué direcciones leen los hilos de un warp',
    en: 'Explain which addresses the threads of a warp read',
  },
  derivation: { es: 'Escribir el cálculo, con sus números', en: 'Write out the calculation, with its numbers' },
  alignment: {
    es: 'Relacionar la alineación, o los bytes desperdiciados, con el ancho de banda',
    en: 'Relate alignment, or wasted bytes, to the bandwidth',
  },
  'mentions-divergence': {
    es: 'Señalar la divergencia, sin negar la que hay',
    en: 'Point to divergence, and not deny what there is',
  },
  'divergence-handled': {
    es: 'Medir la divergencia, o explicar cómo la reduce el código entregado',
    en: 'Measure divergence, or explain how the code that was handed in lessens it',
  },
  'divergence-figure': { es: 'Cuantificar la divergencia', en: 'Put a figure on divergence' },
  'divergence-remedy': { es: 'Decir cómo uniformar el flujo', en: 'Say how to make the flow uniform' },
  'mostly-right': {
    es: 'Que no más de un tercio de lo afirmado quede contradicho',
    en: 'Have no more than a third of the claims contradicted',
  },
  'all-right': { es: 'Que nada de lo afirmado quede contradicho', en: 'Have no claim contradicted' },
  trustworthy: {
    es: 'Que, en todo el informe, quede contradicho menos de un tercio de lo comprobado',
    en: 'Have under a third of the checked claims contradicted, over the whole report',
  },
  'something-true': {
    es: 'Que algo de lo afirmado sobre este tema se confirme',
    en: 'Have some claim on this subject confirmed',
  },
  'profiler-data': { es: 'Incluir datos o capturas del perfilador', en: 'Include data or captures from the profiler' },
  complete: {
    es: 'Tratar ocupancia, recursos, coalescing y divergencia',
    en: 'Cover occupancy, resources, coalescing and divergence',
  },
  legible: {
    es: 'Mostrar los datos en tablas, gráficas o capturas legibles',
    en: 'Show the data in tables, graphs or captures that can be read',
  },
  captures: {
    es: 'Incluir capturas del perfilador, todas legibles',
    en: 'Include captures of the profiler, all of them legible',
  },
  comparison: {
    es: 'Comparar kernels o configuraciones en una tabla',
    en: 'Compare kernels or configurations in a table',
  },
  conclusions: { es: 'Cerrar con conclusiones', en: 'End with conclusions' },
} satisfies Record<string, Localised>;

export type RequirementId = keyof typeof requirementTexts;
