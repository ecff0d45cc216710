import type { Wordings } from './wording.ts';

const sequentialAddressing = {
  es: 'Haz que trabajen hilos consecutivos: empieza con `paso = blockDim.x / 2`, suma bajo `if (tid < paso)` y divide el paso entre dos en cada vuelta.',
  en: 'Keep neighbouring threads working: start at `stride = blockDim.x / 2`, add under `if (tid < stride)`, and halve the stride each round.',
};

export const sharedMemory = {
  'shared-race': {
    es: {
      message:
        'Un hilo accede aquí a una posición de memoria compartida que otro usa en la línea {otherLine}, y ninguna barrera los ordena.',
      hint: 'Pon un `__syncthreads()` entre los dos accesos. En un bucle, también hace falta antes de que la siguiente vuelta sobrescriba los datos.',
    },
    en: {
      message:
        'A thread touches a shared-memory location here that another uses on line {otherLine}, with no barrier to order them.',
      hint: 'Put a `__syncthreads()` between the two accesses. A loop also needs one before its next round overwrites the data.',
    },
  },
  'shared-race-warning': {
    es: {
      message: 'Este acceso y el de la línea {otherLine} dan por hecho que los hilos de un warp avanzan a la vez.',
      hint: 'Desde Volta eso no está garantizado, ni con `volatile`. Usa `__syncwarp()` o `__shfl_down_sync`.',
    },
    en: {
      message: 'This access and the one on line {otherLine} assume that the threads of a warp move in step.',
      hint: 'Since Volta that is not guaranteed, even with `volatile`. Use `__syncwarp()` or `__shfl_down_sync`.',
    },
  },
  'barrier-misuse': {
    es: {
      message: 'No todos los hilos que deberían llegar a esta barrera llegan a ella.',
      hint: 'Saca `__syncthreads()` de las condiciones que dependen del hilo y no uses `return` antes de la barrera.',
    },
    en: {
      message: 'Not all of the threads that should reach this barrier do.',
      hint: 'Move `__syncthreads()` out of conditions that depend on the thread, and do not `return` ahead of it.',
    },
  },
  'no-shared-memory/unused': {
    es: {
      message: 'La tarea pide memoria compartida y este kernel no la usa.',
      hint: 'Carga los datos del bloque en un arreglo `__shared__`, sincroniza y calcula a partir de él.',
    },
    en: {
      message: 'The task calls for shared memory, and this kernel does not use it.',
      hint: "Load the block's data into a `__shared__` array, synchronise, and compute from there.",
    },
  },
  'no-shared-memory/shuffles-only': {
    es: {
      message: 'La reducción usa shuffles, pero no la memoria compartida que pide la tarea.',
      hint: 'Guarda la suma de cada warp en un arreglo `__shared__` y combínalas dentro del bloque.',
    },
    en: {
      message: 'The reduction uses shuffles, but not the shared memory that the task calls for.',
      hint: "Store each warp's sum in a `__shared__` array and combine them within the block.",
    },
  },
  'no-shared-memory/not-reused': {
    es: {
      message: 'La memoria compartida apenas se reutiliza: las lecturas por cada dato guardado son {reuse}.',
      hint: 'Cada hilo debe cargar un elemento del mosaico y, tras la barrera, recorrer una fila y una columna enteras de él.',
    },
    en: {
      message: 'Shared memory is hardly reused: loads for each value stored come to {reuse}.',
      hint: 'Each thread should load one element of the tile and, after the barrier, walk a whole row and column of it.',
    },
  },
  'no-shared-memory/no-sum': {
    es: {
      message: 'Los valores pasan por la memoria compartida, pero ahí no se suman entre sí.',
      hint: 'Suma en árbol los valores del bloque dentro de la memoria compartida, y escribe un solo resultado por bloque.',
    },
    en: {
      message: 'The values pass through shared memory, but are not added to each other there.',
      hint: "Add up the block's values as a tree in shared memory, and write one result for each block.",
    },
  },
  'warp-divergence/scattered': {
    es: {
      message:
        'En cada escritura a memoria compartida trabajan de media {lanes} de los 32 hilos del warp; con direccionamiento secuencial serían {sequential}.',
      hint: sequentialAddressing.es,
    },
    en: {
      message:
        "On average {lanes} of a warp's 32 lanes take part in each shared-memory store; sequential addressing reaches {sequential}.",
      hint: sequentialAddressing.en,
    },
  },
  'warp-divergence/serial': {
    es: {
      message:
        'En cada lectura de memoria compartida trabajan de media {lanes} de los 32 hilos del warp: casi todos esperan mientras otro suma.',
      hint: sequentialAddressing.es,
    },
    en: {
      message:
        "On average {lanes} of a warp's 32 lanes take part in each shared-memory load: nearly all wait while another adds.",
      hint: sequentialAddressing.en,
    },
  },
  'bank-conflict': {
    es: {
      message: 'Este acceso a memoria compartida tiene un conflicto de bancos de {ways} vías.',
      hint: 'Haz que hilos consecutivos usen posiciones consecutivas, o añade una columna de relleno al mosaico.',
    },
    en: {
      message: 'This shared-memory access has a bank conflict of {ways} ways.',
      hint: 'Have neighbouring threads use neighbouring locations, or pad the tile with one more column.',
    },
  },
} satisfies Wordings;
