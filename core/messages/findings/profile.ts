import type { Wordings } from './wording.ts';

export const profile = {
  'uncoalesced-access': {
    es: {
      message: 'El kernel solo aprovecha el {efficiency} % de los bytes que trae de la memoria global.',
      hint: 'Haz que hilos consecutivos lean direcciones consecutivas. Si cada hilo procesa varios elementos, avanza de `blockDim.x * gridDim.x` en `blockDim.x * gridDim.x`.',
    },
    en: {
      message: 'The kernel uses only {efficiency} % of the bytes that it fetches from global memory.',
      hint: 'Have neighbouring threads read neighbouring addresses. If a thread handles several elements, step by `blockDim.x * gridDim.x`.',
    },
  },
  'low-occupancy/theoretical': {
    es: {
      message: 'La ocupancia teórica es del {occupancy} %, limitada por {limiter}.',
      hint: 'Parte del tamaño que sugiere `cudaOccupancyMaxPotentialBlockSize`. Si limitan los registros, prueba `__launch_bounds__`; si es la memoria compartida, mosaicos más pequeños.',
    },
    en: {
      message: 'Theoretical occupancy is {occupancy} %, limited by {limiter}.',
      hint: 'Start from the size that `cudaOccupancyMaxPotentialBlockSize` suggests. If registers are the limit, try `__launch_bounds__`; if shared memory is, smaller tiles.',
    },
  },
  'low-occupancy/achieved': {
    es: {
      message: 'Con la GPU llena, la ocupancia alcanzada es del {achieved} %, frente al {occupancy} % teórico.',
      hint: 'Reparte el trabajo por igual entre los warps y da más a cada hilo si los bloques terminan enseguida.',
    },
    en: {
      message: 'With the GPU full, achieved occupancy is {achieved} % against a theoretical {occupancy} %.',
      hint: 'Spread the work evenly over the warps, and give each thread more of it if blocks finish almost at once.',
    },
  },
  'register-spill': {
    es: {
      message: 'Los registros no alcanzan y el compilador desborda {bytes} bytes por hilo a memoria local.',
      hint: 'Compila con `-Xptxas -v` para verlo. Usa menos variables a la vez, o relaja `-maxrregcount` o `__launch_bounds__`.',
    },
    en: {
      message: 'Registers run out, and the compiler spills {bytes} bytes a thread to local memory.',
      hint: 'Compile with `-Xptxas -v` to see it. Keep fewer variables live at once, or relax `-maxrregcount` or `__launch_bounds__`.',
    },
  },
} satisfies Wordings;
