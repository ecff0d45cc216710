# The built-in pack `ec4`. Copy this file, change it, and grade with `--rubric FILE`.
# Points, shares and what the levels mean come from the course. Whatever is marked "our default" fills in what
# the course leaves open. docs/rubric.md explains the rules and lists the finding codes.
version: 1

# EC4's percentage of the course grade.
courseShare: 22

# Our default: all off.
settings:
  # A CMake project counts as having a Makefile.
  acceptCmake: false
  # Any block size is fine if it came from the occupancy API or from timing several.
  acceptTunedBlockSize: false
  # Faults count in every kernel that was launched, not only in the best one for each task.
  countEveryKernel: false

report:
  mostPages: 6
  # Our default: none. Taken off the 100 points of `profiling` for each page over the limit.
  pointsPerExtraPage: 0

# Our default: the weights. The course lists the first two tasks as one program. A weight of 0 drops a task.
tasks:
  vector-add:
    weight: 0.5
    title: { es: Suma de vectores, en: Vector addition }
  dot-product:
    weight: 0.5
    title: { es: Producto punto, en: Dot product }
  convolution:
    weight: 1
    title: { es: Convolución 2D, en: 2D convolution }
  reduction:
    weight: 1
    title: { es: Reducción, en: Reduction }
    sharedMemory: tree
  gemm:
    weight: 1
    title: { es: Producto de matrices, en: Matrix product }
    sharedMemory: tiles

# Our default, apart from the block sizes. Percentages are plain numbers from 0 to 100.
thresholds:
  # Threads a block, over all of its dimensions.
  blockSizes: [128, 256]
  # A matrix product reuses its tiles if it loads from shared memory this many times what it stores, in bytes or requests.
  sharedReuse: 2
  # Active lanes per shared store and per shared load in a reduction, as a percentage of the lanes per store
  # that sequential addressing reaches at the same block size.
  storeLanes: 75
  loadLanes: 33.33
  theoreticalOccupancy: 50
  # As a percentage of the theoretical occupancy, on a grid that fills the device.
  achievedOccupancy: 50
  # The occupancy that registers and shared memory alone must allow.
  resourceOccupancy: 50
  loadEfficiency: 60

# Our default: `caps` and `statusCaps`. A task starts at level 4, and each finding lowers it to its cap.
# `code/variant` wins over plain `code`. A finding that is not listed, or is capped at 4, costs nothing.
code:
  title: { es: Código, en: Code }
  # Percentage of EC4.
  share: 40
  criteria:
    correctness:
      title: { es: Corrección, en: Correctness }
      points: 25
      levels:
        4:
          es: El programa compara cada kernel con la CPU, con una tolerancia estricta
          en: The program compares each kernel with the CPU, to a strict tolerance
        3:
          es: Los resultados son correctos, pero se revisan a ojo
          en: The results are right, but checked by eye
        2:
          es: Hay pequeñas diferencias de punto flotante
          en: There are small floating-point differences
        1:
          es: Los resultados son incorrectos
          en: The results are wrong
      statusCaps: { imprecise: 2, wrong: 1, crashed: 1 }
      caps:
        no-self-check: 3
        loose-self-check: 3
        imprecise-result: 2
        wrong-result: 1
        kernel-crash: 1
        timeout/kernel: 1

    launch:
      title: { es: Grillas/Bloques, en: Grids and blocks }
      points: 20
      levels:
        4:
          es: Bloques de 128 o 256 hilos, y el resto de los datos bien cubierto
          en: Blocks of 128 or 256 threads, with any remainder covered
        3:
          es: Configuración adecuada, con guarda de límites
          en: A workable configuration with a bounds guard
        2:
          es: Sin control de límites, hay accesos fuera de rango
          en: With bounds unchecked, accesses go out of range
        1:
          es: El kernel falla por su configuración
          en: The kernel fails because of its configuration
      caps:
        block-size: 3
        uncovered-elements: 3
        out-of-bounds: 2
        uncovered-elements/own-size: 1
        launch-failed: 1

    memory:
      title: { es: Memoria/API, en: Memory and API }
      points: 20
      levels:
        4:
          es: Punteros de dispositivo impecables y todas las llamadas comprobadas
          en: Device pointers are faultless and every call is checked
        3:
          es: Memoria bien gestionada, con comprobación básica de errores
          en: Memory is managed well, with basic error checks
        2:
          es: Hay fugas en el dispositivo, o no se comprueba ningún error
          en: Device memory leaks, or no error is checked
        1:
          es: Fallos de segmentación o punteros inválidos
          en: Segmentation faults or invalid pointers
      caps:
        unchecked-call: 3
        uninitialised-read: 3
        unchecked-call/none: 2
        device-leak: 2
        invalid-pointer: 1
        host-crash: 1
        timeout/program: 1

    # Judges the reduction and the matrix product. Another task counts only where its misuse lowers the mean.
    shared-memory:
      title: { es: Memoria compartida, en: Shared memory }
      points: 20
      levels:
        4:
          es: Sin divergencia y con sincronización impecable
          en: No divergence, and faultless synchronisation
        3:
          es: Uso correcto, con algo de divergencia o un resultado por corregir
          en: Used properly, with some divergence or a result still to fix
        2:
          es: Riesgo de condiciones de carrera
          en: Races are possible
        1:
          es: No se usa, o se usa mal
          en: Unused or misused
      statusCaps: { wrong: 3, crashed: 3 }
      caps:
        warp-divergence: 3
        wrong-result: 3
        shared-race: 2
        barrier-misuse: 2
        no-shared-memory: 1
        out-of-bounds/shared: 1

    # Judged once for the repository. Its points follow the share of the tasks that were handed in, by their weights.
    quality:
      title: { es: Calidad, en: Quality }
      points: 15
      levels:
        4:
          es: Repositorio estructurado, código limpio y tiempos medidos con eventos de CUDA
          en: A structured repository with clean code, timed with CUDA events
        3:
          es: Legible, comentado y con un Makefile que funciona
          en: Readable and commented, with a Makefile that works
        2:
          es: Desordenado o sin Makefile
          en: Untidy, or without a Makefile
        1:
          es: Confuso o imposible de reproducir
          en: Confusing, or cannot be reproduced
      caps:
        no-event-timing: 3
        no-readme: 3
        uncommented-kernel: 3
        # These five cost points only where they are widespread.
        pasted-code: 3
        dead-code: 3
        unstructured/long-function: 3
        unstructured: 2
        cryptic-names: 2
        no-makefile: 2
        build-repaired/own-fault: 2
        build-failed/nothing-builds: 1

# `levels` describe a report. Our default: with no report, the levels are estimated from the thresholds above,
# stop at 3, and read as `estimates` says. Level 2 reaches down to half of each threshold. An estimate is not in the total.
profiling:
  title: { es: Perfilado, en: Profiling }
  share: 30
  criteria:
    occupancy:
      title: { es: Ocupancia, en: Occupancy }
      points: 25
      levels:
        4:
          es: Análisis a fondo con la calculadora de ocupancia, y propuesta de un número de hilos
          en: A thorough analysis with the occupancy calculator, which proposes a thread count
        3:
          es: La ocupancia teórica y la alcanzada son correctas
          en: Both theoretical and achieved occupancy are right
        2:
          es: Se menciona, sin contrastar la teórica con la alcanzada
          en: Mentioned without comparing theoretical and achieved
        1: { es: Se omite, en: Left out }
      estimates:
        3: { es: Buena ocupancia teórica y alcanzada, en: Good theoretical and achieved occupancy }
        2: { es: Ocupancia baja, en: Low occupancy }
        1: { es: Ocupancia muy baja, en: Very low occupancy }

    resources:
      title: { es: Recursos, en: Resources }
      points: 25
      levels:
        4:
          es: Precisa si limitan los registros o la memoria compartida, y propone __launch_bounds__
          en: Shows whether registers or shared memory are the limit, and proposes __launch_bounds__
        3:
          es: Identifica el principal recurso limitante
          en: Identifies the resource that limits most
        2:
          es: Confunde los límites del bloque con los del SM
          en: Mixes up the limits of a block and of an SM
        1: { es: Desconoce los límites, en: Unaware of the limits }
      estimates:
        3: { es: Registros y memoria compartida holgados, en: Registers and shared memory leave room }
        2: { es: Los recursos frenan al kernel, en: Resources hold the kernel back }
        1: { es: Los recursos dejan muy pocos warps, en: Resources leave very few warps }

    coalescing:
      title: { es: Coalescing, en: Coalescing }
      points: 25
      levels:
        4:
          es: Demuestra con cálculos el efecto de la alineación y la contigüidad en el ancho de banda
          en: Works out what alignment and contiguity do to bandwidth
        3:
          es: Explica el coalescing de su kernel
          en: Explains how this kernel's accesses coalesce
        2:
          es: Solo teoría, sin métricas del perfilador
          en: Theory alone, without the profiler's metrics
        1: { es: Accesos dispersos sin justificar, en: Scattered accesses with no justification }
      estimates:
        3: { es: Lecturas contiguas en su mayoría, en: Loads are mostly contiguous }
        2: { es: Lecturas en parte dispersas, en: Loads are partly scattered }
        1: { es: Lecturas dispersas, en: Loads are scattered }

    divergence:
      title: { es: Divergencia, en: Divergence }
      points: 15
      levels:
        4:
          es: La cuantifica y propone cómo uniformar el flujo
          en: Measures it and proposes how to make the flow uniform
        3:
          es: La detecta y la reduce en el código
          en: Finds it and lessens it in the code
        2:
          es: La señala sin cuantificar su costo
          en: Notes it without measuring its cost
        1: { es: Pasa por alto una divergencia alta, en: Overlooks high divergence }
      estimates:
        3: { es: Poca divergencia en la reducción, en: Little divergence in the reduction }
        2: { es: Divergencia apreciable en la reducción, en: Noticeable divergence in the reduction }
        1: { es: Divergencia alta en la reducción, en: High divergence in the reduction }

    presentation:
      title: { es: Presentación, en: Presentation }
      points: 10
      levels:
        4:
          es: Capturas nítidas, tablas comparativas y conclusiones sólidas
          en: Crisp captures, tables that compare, and solid conclusions
        3:
          es: Completo y ordenado, con gráficas claras
          en: Complete and in order, with clear graphs
        2:
          es: Incompleto, con capturas ilegibles
          en: Incomplete, with captures that cannot be read
        1: { es: Sin capturas ni datos del perfilador, en: Neither captures nor profiler data }
