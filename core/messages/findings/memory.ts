import type { Wordings } from './wording.ts';

const checkCalls = {
  es: 'Compara con `cudaSuccess` lo que devuelve cada llamada, por ejemplo con una macro, y comprueba `cudaGetLastError()` tras cada lanzamiento.',
  en: 'Compare what each call returns with `cudaSuccess`, for instance in a macro, and check `cudaGetLastError()` after each launch.',
};

export const memory = {
  'device-leak': {
    es: {
      message: 'Los {bytes} bytes reservados aquí nunca se liberan.',
      hint: 'Llama a `cudaFree` con este puntero cuando ya no lo necesites.',
    },
    en: {
      message: 'The {bytes} bytes allocated here are never freed.',
      hint: 'Call `cudaFree` on this pointer once you are done with it.',
    },
  },
  'unchecked-call/some': {
    es: { message: 'Si aquí falla {call}, el programa sigue como si nada.', hint: checkCalls.es },
    en: { message: 'If {call} fails here, the program carries on regardless.', hint: checkCalls.en },
  },
  'unchecked-call/none': {
    es: {
      message: 'El programa no comprueba ningún error de CUDA; tampoco si aquí falla {call}.',
      hint: checkCalls.es,
    },
    en: {
      message: 'The program checks no CUDA errors, and would not notice {call} failing here.',
      hint: checkCalls.en,
    },
  },
  'invalid-pointer/call': {
    es: {
      message: '{call} recibe un puntero o un tamaño inválido y devuelve {error}.',
      hint: 'Comprueba que el puntero esté reservado y aún sin liberar, que los bytes quepan y que el sentido de la copia sea el correcto.',
    },
    en: {
      message: '{call} is given an invalid pointer or size and returns {error}.',
      hint: 'Check that the pointer is allocated and not yet freed, that the bytes fit, and that the copy goes the right way.',
    },
  },
  'invalid-pointer/argument': {
    es: {
      message: 'El argumento {position} del kernel no apunta a memoria que la GPU pueda usar.',
      hint: 'Pasa un puntero de `cudaMalloc` o `cudaMallocManaged` que no se haya liberado, en vez del arreglo del host.',
    },
    en: {
      message: "The kernel's argument {position} does not point to memory that the GPU can use.",
      hint: 'Pass a pointer from `cudaMalloc` or `cudaMallocManaged` that has not been freed, rather than the host array.',
    },
  },
  'uninitialised-read': {
    es: {
      message: 'El kernel lee aquí memoria en la que nadie ha escrito.',
      hint: 'Inicialízala con `cudaMemcpy` o `cudaMemset`, y revisa que el número de bytes incluya `sizeof`.',
    },
    en: {
      message: 'The kernel reads memory here that nothing has written.',
      hint: 'Initialise it with `cudaMemcpy` or `cudaMemset`, and check that the byte count includes `sizeof`.',
    },
  },
  'host-crash': {
    es: {
      message: 'El programa `{program}` se cae en el host con la señal {signal}.',
      hint: 'Ejecútalo en `gdb`. Las causas habituales son leer en la CPU un puntero de `cudaMalloc` o salirse de un arreglo.',
    },
    en: {
      message: 'The program `{program}` dies on the host with the signal {signal}.',
      hint: 'Run it in `gdb`. The usual causes are reading a `cudaMalloc` pointer on the CPU, or running off the end of an array.',
    },
  },
  'memory-limit': {
    es: {
      message: 'El programa `{program}` pidió más memoria de la que el calificador le concede.',
      hint: 'Reduce el tamaño del problema: unos pocos millones de elementos bastan para llenar la GPU.',
    },
    en: {
      message: 'The program `{program}` asked for more memory than the grader allows it.',
      hint: 'Shrink the problem: a few million elements are enough to fill the GPU.',
    },
  },
  'timeout/program': {
    es: {
      message: 'El programa `{program}` no terminó en {seconds} s.',
      hint: 'Busca un bucle sin fin o una espera de teclado, y reduce el tamaño si el cálculo en la CPU tarda demasiado.',
    },
    en: {
      message: 'The program `{program}` did not finish in {seconds} s.',
      hint: 'Look for an endless loop or a wait for input, and shrink the problem if the CPU part takes too long.',
    },
  },
} satisfies Wordings;
