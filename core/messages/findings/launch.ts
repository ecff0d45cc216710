import type { Wordings } from './wording.ts';

const roundUp = {
  es: 'Redondea hacia arriba el número de bloques en cada dimensión: `(n + hilos - 1) / hilos`.',
  en: 'Round the block count up in each dimension: `(n + threads - 1) / threads`.',
};
const sizeTheArray = {
  es: 'Compara el mayor índice que se usa con el tamaño del arreglo `__shared__` o con los bytes pedidos en `<<<...>>>`.',
  en: 'Compare the largest index used with the size of the `__shared__` array, or the bytes asked for in `<<<...>>>`.',
};

export const launch = {
  'out-of-bounds/global': {
    es: {
      message: 'Con tamaño {size}, un hilo {access} fuera de su arreglo en memoria global.',
      hint: 'El último bloque suele tener hilos de sobra. Protege el acceso con una guarda como `if (i < n)`.',
    },
    en: {
      message: 'At size {size}, a thread {access} outside its array in global memory.',
      hint: 'The last block usually has threads to spare. Protect the access with a guard such as `if (i < n)`.',
    },
  },
  'out-of-bounds/extra-block': {
    es: {
      message: 'El kernel no recibe el tamaño de los datos y, con un bloque más, un hilo {access} fuera de su arreglo.',
      hint: 'Pasa el tamaño como argumento y compara el índice con él antes de acceder.',
    },
    en: {
      message:
        'The kernel is not told the size of its data, and with one more block a thread {access} outside its array.',
      hint: 'Pass the size as an argument and compare the index with it before the access.',
    },
  },
  'out-of-bounds/shared': {
    es: {
      message: 'Con tamaño {size}, un hilo {access} fuera de la memoria compartida del bloque.',
      hint: sizeTheArray.es,
    },
    en: { message: "At size {size}, a thread {access} outside the block's shared memory.", hint: sizeTheArray.en },
  },
  'out-of-bounds/shared-other-size': {
    es: {
      message: 'Con tu tamaño no ocurre, pero con tamaño {size} un hilo {access} fuera de la memoria compartida.',
      hint: sizeTheArray.es,
    },
    en: {
      message: 'Not at your size, but at size {size}, a thread {access} outside shared memory.',
      hint: sizeTheArray.en,
    },
  },
  'uncovered-elements/own-size': {
    es: {
      message:
        'Con tu tamaño, {size}, parte del resultado queda sin calcular (elementos: {count}; el primero: {index}).',
      hint: roundUp.es,
    },
    en: {
      message: 'At your size, {size}, part of the result is never computed (elements: {count}; the first: {index}).',
      hint: roundUp.en,
    },
  },
  'uncovered-elements/other-size': {
    es: {
      message:
        'Tu tamaño queda cubierto, pero con tamaño {size} parte del resultado queda sin calcular (elementos: {count}; el primero: {index}).',
      hint: roundUp.es,
    },
    en: {
      message:
        'Your size is covered, but at size {size} part of the result is never computed (elements: {count}; the first: {index}).',
      hint: roundUp.en,
    },
  },
  'uncovered-elements/other-size-differs': {
    es: {
      message:
        'Con tu tamaño el resultado es correcto, pero con tamaño {size} el elemento {index} vale {got} y debería valer {expected}.',
      hint: 'Prueba un tamaño que no sea múltiplo del bloque: el último bloque o mosaico debe procesarse, con ceros donde no haya datos.',
    },
    en: {
      message:
        'The result is right at your size, but at size {size} element {index} is {got} and should be {expected}.',
      hint: 'Try a size that is no multiple of the block: the last block or tile must be processed, with zeros where it has no data.',
    },
  },
  'uncovered-elements/grid-formula': {
    es: {
      message:
        'Tu tamaño queda cubierto, pero con tamaño {size} esta fórmula da una grilla de {blocks} bloques, que deja elementos sin calcular.',
      hint: 'Redondea hacia arriba con `(n + hilos - 1) / hilos`, y comprueba que `x` recorra las columnas e `y` las filas, como en el kernel.',
    },
    en: {
      message:
        'Your size is covered, but at size {size} this formula gives a grid of {blocks} blocks, which leaves elements uncomputed.',
      hint: 'Round up with `(n + threads - 1) / threads`, and check that `x` spans the columns and `y` the rows, as in the kernel.',
    },
  },
  'block-size': {
    es: {
      message: 'El número de hilos por bloque es {threads}; la rúbrica pide uno de estos: {sizes}.',
      hint: 'Cuenta el producto de las dimensiones: un bloque de 16×16 tiene 256 hilos. Los muy pequeños no ocultan la latencia y los muy grandes agotan los recursos.',
    },
    en: {
      message: 'The number of threads in a block is {threads}; the rubric asks for one of these: {sizes}.',
      hint: 'The dimensions multiply: a 16×16 block has 256 threads. Very small blocks cannot hide latency, and very large ones use up resources.',
    },
  },
  'launch-failed': {
    es: {
      message: 'CUDA rechaza este lanzamiento con el error {error}, así que el kernel no se ejecuta.',
      hint: 'Un bloque admite hasta 1024 hilos y la grilla no puede estar vacía. Llama a `cudaGetLastError()` tras lanzar para ver estos errores.',
    },
    en: {
      message: 'CUDA refuses this launch with the error {error}, so the kernel does not run.',
      hint: 'A block takes up to 1024 threads, and the grid cannot be empty. Call `cudaGetLastError()` after a launch to see such errors.',
    },
  },
} satisfies Wordings;
