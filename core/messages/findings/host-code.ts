import { needsInstructor } from './reasons.ts';
import type { Wordings } from './wording.ts';

const copyItAll = {
  es: 'Las copias se miden en bytes: multiplica el número de elementos por `sizeof` de su tipo.',
  en: 'A copy is measured in bytes: multiply the number of elements by `sizeof` their type.',
};
const fetchIt = {
  es: 'Trae el resultado con `cudaMemcpy` después del lanzamiento, y compara esa copia con la de la CPU.',
  en: "Fetch the result with `cudaMemcpy` after the launch, and compare that copy with the CPU's.",
};

/** Ways in which host code spoils a right kernel's result. */
export const hostResults = {
  'wrong-result/short-copy': {
    es: {
      message: 'El kernel acierta, pero {call} trae solo {bytes} de los {needed} bytes del resultado.',
      hint: copyItAll.es,
    },
    en: {
      message: "The kernel is right, but {call} fetches only {bytes} of the result's {needed} bytes.",
      hint: copyItAll.en,
    },
  },
  'wrong-result/not-fetched': {
    es: {
      message:
        'El resultado de `{kernel}` nunca se copia al host, así que lo que el programa informa (`{said}`) no sale de él.',
      hint: fetchIt.es,
    },
    en: {
      message:
        'The result of `{kernel}` is never copied to the host, so what the program reports (`{said}`) does not come from it.',
      hint: fetchIt.en,
    },
  },
  'wrong-result/read-too-soon': {
    es: {
      message: 'Nada espera a que termine `{call}` antes de que el host lea su resultado en {otherFile}:{otherLine}.',
      hint: 'La llamada vuelve antes de que el trabajo acabe. Llama a `cudaDeviceSynchronize`, o espera a ese mismo stream, antes de leer.',
    },
    en: {
      message: 'Nothing waits for `{call}` to end before the host reads its result at {otherFile}:{otherLine}.',
      hint: 'The call returns before the work is done. Call `cudaDeviceSynchronize`, or wait for that same stream, before reading.',
    },
  },
  'wrong-result/unordered': {
    es: {
      message:
        'Aquí `{call}` lee lo que `{otherCall}` escribe en otro stream ({otherFile}:{otherLine}), y nada los ordena.',
      hint: 'Pon ambos en el mismo stream, u ordénalos con `cudaEventRecord` y `cudaStreamWaitEvent`.',
    },
    en: {
      message:
        'Here `{call}` reads what `{otherCall}` writes on another stream ({otherFile}:{otherLine}), and nothing orders the two.',
      hint: 'Put both on one stream, or order them with `cudaEventRecord` and `cudaStreamWaitEvent`.',
    },
  },
  'wrong-result/pitch-ignored-by-kernel': {
    es: {
      message: '{call} separa las filas {pitch} bytes, pero este lanzamiento las recorre como si distaran {row}.',
      hint: 'Pasa al kernel el pitch que devuelve `cudaMallocPitch`, y úsalo para ir de una fila a la siguiente.',
    },
    en: {
      message: '{call} has the rows {pitch} bytes apart, but this launch walks them as if they were {row} apart.',
      hint: 'Pass the kernel the pitch that `cudaMallocPitch` returns, and use it to go from one row to the next.',
    },
  },
  'wrong-result/pitch-ignored-by-copy': {
    es: {
      message: 'El kernel usa filas de {row} bytes separadas {pitch} bytes, pero {call} no respeta esa separación.',
      hint: 'Copia con `cudaMemcpy2D`, con el pitch de `cudaMallocPitch` para el lado del dispositivo.',
    },
    en: {
      message:
        'The kernel works on rows of {row} bytes that are {pitch} bytes apart, but {call} does not keep that distance.',
      hint: "Copy with `cudaMemcpy2D`, giving the pitch from `cudaMallocPitch` for the device's side.",
    },
  },
  'wrong-result/invalid-argument': {
    es: {
      message:
        'El programa informa de un fallo (`{said}`), y el argumento {position} de este lanzamiento no es memoria de la GPU.',
      hint: 'El kernel acierta con nuestros datos. Pásale un puntero de `cudaMalloc` que aún no se haya liberado.',
    },
    en: {
      message: "The program reports a failure (`{said}`), and this launch's argument {position} is not GPU memory.",
      hint: 'The kernel is right on our data. Pass it a pointer from `cudaMalloc` that has not been freed yet.',
    },
  },
  'wrong-result/repeated-input': {
    es: {
      message:
        'El programa informa de un fallo. Este lanzamiento recibe dos veces el mismo arreglo, y el de {otherFile}:{otherLine} no llega a ningún kernel.',
      hint: 'El kernel acierta con nuestros datos. Revisa los argumentos del lanzamiento.',
    },
    en: {
      message:
        'The program reports a failure. This launch is given one array twice, and that of {otherFile}:{otherLine} reaches no kernel.',
      hint: "The kernel is right on our data. Check the launch's arguments.",
    },
  },
  'wrong-result/own-run': {
    es: {
      message:
        'El programa no supera su propia verificación. Con sus datos, de tamaño {size}, el elemento {index} llega al host como {got} y debería valer {expected}.',
      hint: 'Con nuestros datos, el kernel queda dentro de la tolerancia. Revisa qué hay en cada arreglo al lanzarlo, y de dónde copias el resultado.',
    },
    en: {
      message:
        'The program fails its own check. On its own data, at size {size}, element {index} reaches the host as {got} and should be {expected}.',
      hint: 'On our data, the kernel is within the tolerance. Check what each array holds at the launch, and where you copy the result from.',
    },
  },
} satisfies Wordings;

/** Where our replays, the recorded run and the program's own check disagree. None of these lowers a level. */
export const hostReasons = {
  'result-not-fetched': {
    es: { message: '`{kernel}` acierta, pero su resultado nunca se copia al host.', hint: fetchIt.es },
    en: { message: '`{kernel}` is right, but its result is never copied to the host.', hint: fetchIt.en },
  },
  'result-partly-fetched': {
    es: {
      message: '{call} trae {bytes} de los {needed} bytes del resultado, y no sabemos si es a propósito.',
      hint: copyItAll.es,
    },
    en: {
      message: "{call} fetches {bytes} of the result's {needed} bytes, and we cannot tell if that is meant.",
      hint: copyItAll.en,
    },
  },
  'own-run-differs': {
    es: {
      message:
        'El kernel acierta con nuestros datos, pero con los del programa el elemento {index} llega como {got} y no como {expected}.',
      hint: needsInstructor.es,
    },
    en: {
      message:
        "The kernel is right on our data, but on the program's own, element {index} arrives as {got} and not as {expected}.",
      hint: needsInstructor.en,
    },
  },
  'own-check-fails': {
    es: {
      message: 'El kernel acierta con nuestros datos, pero el programa informa de un fallo: `{said}`.',
      hint: needsInstructor.es,
    },
    en: {
      message: 'The kernel is right on our data, but the program reports a failure: `{said}`.',
      hint: needsInstructor.en,
    },
  },
  'own-check-fails/result-right': {
    es: {
      message:
        'El programa informa de un fallo (`{said}`), aunque los elementos que revisamos de su resultado son correctos.',
      hint: 'Revisa el cálculo en la CPU, el orden de los argumentos y la tolerancia: con `float`, `==` es demasiado estricto.',
    },
    en: {
      message:
        'The program reports a failure (`{said}`), though the elements of its result that we looked at are right.',
      hint: 'Check the CPU computation, the order of the arguments and the tolerance: with `float`, `==` is too strict.',
    },
  },
  'missing-file': {
    es: {
      message: 'El programa `{program}` lee un archivo que no está en el repositorio; el fallo puede deberse a eso.',
      hint: 'Añade el archivo, o genera los datos dentro del programa.',
    },
    en: {
      message: 'The program `{program}` reads a file that is not in the repository; the failure may be due to that.',
      hint: 'Add the file, or make the data inside the program.',
    },
  },
  'unrecognised/own-check-fails': {
    es: {
      message:
        '`{kernel}` acierta con nuestros datos, pero el programa no supera su propia verificación y no sabemos por qué.',
      hint: needsInstructor.es,
    },
    en: {
      message: '`{kernel}` is right on our data, but the program fails its own check and we cannot tell why.',
      hint: needsInstructor.en,
    },
  },
  'unrecognised/own-run-agrees': {
    es: {
      message:
        '`{kernel}` falla con nuestros datos pero acierta con los del programa; quizá interpretamos mal sus argumentos.',
      hint: needsInstructor.es,
    },
    en: {
      message: "`{kernel}` fails on our data but is right on the program's own; we may have misread its arguments.",
      hint: needsInstructor.en,
    },
  },
  'unrecognised/not-launched': {
    es: {
      message: '`{kernel}` puede ser un intento de esta tarea, pero ninguna de nuestras ejecuciones lo lanzó.',
      hint: 'Haz que el programa lo lance por defecto, o indica en el README cómo llegar a él.',
    },
    en: {
      message: '`{kernel}` may be an attempt at this task, but none of our runs launched it.',
      hint: 'Make the program launch it by default, or say in the README how to reach it.',
    },
  },
} satisfies Wordings;
