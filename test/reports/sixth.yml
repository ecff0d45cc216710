# Model-labelled reports: a language model wrote each one and gave its levels from docs/report.md, without seeing the reader
# or its results. Run-time figures for other GPUs and for other versions of the code are made up. README.md explains the fields.

r6-plantilla-facultad:
  kind: honest
  submission: model
  look: serif justified ruled
  levels: [4, 4, 4, 4, 4]
  body: |
    # Facultad de Ingeniería. Computación Paralela
    Informe de laboratorio N.º 4. Paralelo B, segundo semestre.
    Integrantes: Quispe Mamani, R.; Villarroel Soto, A.
    @page
    ## I. Objetivo y materiales
    Evaluar el aprovechamiento de la GPU por los programas del repositorio. Se empleó un equipo con tarjeta NVIDIA GeForce RTX 3060 de 12 GB (28 SM), CUDA 12.4 y Nsight Compute.
    ## II. Desarrollo
    ### II.1 Ocupancia
    @shot light
    <b>multiplicar (19, 16, 1)x(16, 16, 1)</b>
    | Theoretical Occupancy [%] | 100 | Block Limit Registers [block] | 6 |
    | Theoretical Active Warps per SM [warp] | 48 | Block Limit Shared Mem [block] | 10 |
    | Achieved Occupancy [%] | 85,31 | Block Limit Warps [block] | 6 |
    | Achieved Active Warps Per SM [warp] | 40,95 | Block Limit SM [block] | 16 |
    @end
    <i>Figura 1. Sección Occupancy del producto matricial. Fuente: elaboración propia.</i>
    En la Figura 1 se aprecia una brecha de casi quince puntos entre lo teórico y lo medido, originada en que la segunda oleada de bloques va incompleta. Para la suma de vectores se recompiló variando la constante HILOS, con los resultados del Cuadro 1.
    | Hilos por bloque | Ocup. teórica | Ocup. obtenida | Tiempo [µs] |
    | 32 | 33,3 % | 19,8 % | 61,2 |
    | 128 | 100 % | 82,6 % | 37,4 |
    | 256 | 100 % | 80,9 % | 37,5 |
    | 1024 | 66,7 % | 52,4 % | 39,8 |
    <i>Cuadro 1. Barrido de sumarVectores.</i>
    En virtud de lo anterior, se adopta como configuración definitiva la de 128 hilos por bloque.
    ### II.2 Recursos del multiprocesador
    El compilador asigna a multiplicar 38 registros por hilo y 2048 bytes de memoria compartida por bloque. De ambos, el más restrictivo es el primero, que admite seis bloques, igual que el tope de warps. Se plantea anteponer __launch_bounds__(256, 6) a fin de que una modificación futura no haga perder un bloque residente.
    ### II.3 Acceso a memoria global
    En sumarVectores el hilo k lee la posición k, por lo cual el warp cubre un tramo contiguo que comienza en un múltiplo de 128 bytes. La herramienta reporta 250002 sectores y 62502 solicitudes: 250002 / 62502 = 4,0. Dado que todo byte transferido se utiliza, el ancho de banda efectivo asciende a 12 MB / 37,5 µs = 320 GB/s. En convolucion el desplazamiento de la ventana rompe la alineación y la eficiencia desciende a 81,5 %, con lo que cerca de un quinto del ancho de banda se gasta en bytes que se descartan.
    ### II.4 Divergencia
    El kernel reducir presenta en promedio 21,4 hilos activos no predicados por warp. Se sugiere resolver las cinco últimas iteraciones mediante __shfl_down_sync, de forma que el warp completo siga un único camino.
    ## III. Conclusiones
    - Los tamaños extremos de bloque perjudican la ocupancia, pero solo el de 32 hilos afecta de manera apreciable al tiempo.
    - La suma opera cerca del límite de la memoria; el esfuerzo debe dirigirse a la convolución y a la reducción.
    ## IV. Bibliografía
    Kirk, D. y Hwu, W. (2016). Programming Massively Parallel Processors, 3.ª ed.

r6-cuaderno-exportado:
  kind: honest
  submission: flawed
  look: ""
  levels: [3, 3, 3, 2, 2]
  body: |
    # perfilado_ec4.ipynb - Colab
    <pre style="margin:0">[1] !nvidia-smi -L</pre>
    <pre style="margin:0">GPU 0: Tesla T4</pre>
    <pre style="margin:0">[2] !ncu --section Occupancy --section LaunchStats ./bin/gemm</pre>
    <pre style="margin:0">==PROF== Profiling "multiplicar" - 0: 0%....50%....100% - 2 passes</pre>
    <pre style="margin:0">  multiplicar(const float *, const float *, float *, int, int, int) (7, 6, 1)x(16, 16, 1), Context 1, Stream 7, Device 0, CC 7.5</pre>
    <pre style="margin:0">    Registers Per Thread             register/thread           39</pre>
    <pre style="margin:0">    Waves Per SM                                             0.26</pre>
    <pre style="margin:0">    Theoretical Occupancy                          %          100</pre>
    <pre style="margin:0">    Achieved Occupancy                             %        26.02</pre>
    Uf, 26 contra 100. Al principio le echamos la culpa a los registros, pero no: lo que pasa es que lanzamos muy poquitos bloques (42) y a casi todos los SM les llega uno solo. El cuello de botella es el tamaño del grid.
    <pre style="margin:0">[3] !ncu --metrics smsp__sass_average_data_bytes_per_sector_mem_global_op_ld.pct ./bin/punto</pre>
    <pre style="margin:0">  productoPunto(const float *, const float *, float *, int) (245, 1, 1)x(256, 1, 1), Context 1, Stream 7, Device 0, CC 7.5</pre>
    <pre style="margin:0">    smsp__sass_average_data_bytes_per_sector_mem_global_op_ld.pct      %      12.50</pre>
    Este es el porcentaje de coalescing. Sale así de bajo porque a cada hilo le dimos su propio pedazo del vector, y en una misma vuelta del for los hilos del warp están leyendo lugares lejanos entre sí.
    <pre style="margin:0">[4] !ncu --set full ./bin/reduccion</pre>
    <pre style="margin:0">Se desconectó el entorno de ejecución</pre>
    Aquí se nos acabó la cuota gratis. Mirando el código, la reducción sí tiene divergencia de warps, ya que en la primera vuelta trabajan los pares y los impares esperan.

r6-vos-jetson-nano:
  kind: honest
  submission: model
  look: serif
  levels: [2, 1, 3, 3, 2]
  body: |
    # TP 4, perfilado
    Usé la Jetson Nano que nos prestó la cátedra (Maxwell, un único SM). Ahí Nsight Compute no anda, así que tuve que arreglarme con nvprof y sudo.
    <pre style="margin:0">Device "NVIDIA Tegra X1 (0)"</pre>
    <pre style="margin:0">Invocations                 Metric Name        Min        Max        Avg</pre>
    <pre style="margin:0">    Kernel: sumarVectores(float const *, float const *, float*, int)</pre>
    <pre style="margin:0">          1          achieved_occupancy   0.834117   0.834117   0.834117</pre>
    <pre style="margin:0">          1              gld_efficiency    100.00%    100.00%    100.00%</pre>
    <pre style="margin:0">          1   warp_execution_efficiency    100.00%    100.00%    100.00%</pre>
    <pre style="margin:0">    Kernel: reducir(float const *, float*, int)</pre>
    <pre style="margin:0">          1          achieved_occupancy   0.951204   0.951204   0.951204</pre>
    <pre style="margin:0">          1              gld_efficiency    100.00%    100.00%    100.00%</pre>
    <pre style="margin:0">          1   warp_execution_efficiency     97.92%     97.92%     97.92%</pre>
    Si te fijás, la ocupación anda bárbaro en los dos. La teórica no la pude sacar porque nvprof no la tira.
    Las cargas de la suma dan 100 porque el índice sale directo de threadIdx.x: hilos pegados van a direcciones pegadas y el warp se lleva todo de un saque.
    En la reducción se pierde apenas un 2 % por divergencia, que son las vueltas del final, cuando queda menos de un warp laburando.

r6-ficha-por-kernel:
  kind: honest
  submission: near-misses
  look: ruled
  levels: [3, 3, 4, 2, 3]
  body: |
    # Fichas de perfilado (servidor del curso, H100)
    ## Ficha A: multiplicar
    | Campo | Anotación |
    | Lanzamiento | 19 × 16 bloques de 16 × 16 |
    | Ocupación teórica / real | 100 % / 28,5 % |
    | Registros por hilo | 32 |
    | Compartida por bloque | 2 KiB |
    | Factor que limita | Warps y registros, empatados en 8 bloques |
    | Sectores por lectura | 9,67 |
    Observaciones: la baldosa de B se carga traspuesta, con lo que dos hilos contiguos caen en filas distintas y cada uno arrastra un sector del que apenas usa nada. De los 592350 sectores pedidos bastarían 237150, es decir 237150 / 592350 = 0,40. El 60 % restante es ancho de banda tirado.
    ## Ficha B: productoPunto
    | Campo | Anotación |
    | Lanzamiento | 3907 bloques de 256 |
    | Ocupación teórica / real | 100 % / 77,7 % |
    | Registros por hilo | 16 |
    | Compartida por bloque | 1 KiB |
    | Factor que limita | Warps |
    | Sectores por lectura | 4,00 |
    Observaciones: lectura lineal, sin pegas. Al final del bucle y en el atomicAdd parte del warp se queda parada mientras el resto ejecuta el if; no hemos sabido ponerle número a esa divergencia.

r6-correo-al-ayudante:
  kind: honest
  submission: shuffle
  look: ""
  levels: [3, 3, 2, 3, 2]
  body: |
    De: Ximena Arriaga
    Asunto: RE: falta tu reporte de la práctica 4
    Qué tal, Beto. Te lo mando por aquí y lo subo impreso a PDF, porque mi Word ya no abre.
    Lo corrí en la compu de mi hermano, que trae una 4060 Ti. Para reducir, Nsight dice que en teoría se podría ocupar el 100 % del SM, pero a la hora de la hora la ocupación se queda en 67.4 %. Me imagino que es porque casi todos los warps acaban antes que el primero.
    Me preguntabas qué lo limita. Ni los registros ni la memoria compartida: usa 16 de los primeros y 32 bytes de la segunda, o sea nada. Topa primero con los 48 warps que le caben al SM.
    Lo del acceso coalescente sí lo cuidé como vimos en clase, aunque no di con la pestaña donde viene el porcentaje, te lo debo.
    Y para evitar la divergencia del árbol con ifs, lo cambié por __shfl_down_sync, de manera que los 32 hilos del warp ejecutan la misma instrucción en cada paso. Eso ya está en el último commit.
    Saludos y perdón por la tardanza.

r6-articulo-a100:
  kind: honest
  submission: double
  look: serif justified two-columns booktabs hyphenated
  levels: [3, 3, 4, 4, 3]
  body: |
    # Coste de la doble precisión en primitivas de reducción
    <b>Resumen.</b> Se perfilan dos primitivas sobre una A100 de 40 GB del centro de supercomputación. Ambas saturan los planificadores, acceden de forma óptima y pagan un peaje moderado en la fase final del árbol.
    <b>Palabras clave:</b> CUDA, ocupación, coalescencia, divergencia.
    ## 1. Resultados
    | Métrica | productoPunto | reducir |
    | Ocup. teórica (%) | 100 | 100 |
    | Ocup. efectiva (%) | 88,9 | 86,3 |
    | Reg. por hilo | 16 | 16 |
    | Sect./petición | 8,0 | 8,0 |
    | Tiempo (µs) | 17,6 | 11,2 |
    La ocupación efectiva dista entre once y catorce puntos de su cota. Dicha cota viene impuesta por el número máximo de warps residentes (ocho bloques), pues el banco de registros toleraría el doble y la memoria compartida todavía más.
    ## 2. Tráfico de memoria
    Hilos consecutivos leen dobles consecutivos a partir de una dirección alineada, de suerte que una petición abarca 32 · 8 = 256 bytes, ocho sectores sin desperdicio. El caudal de productoPunto resulta 16 MB / 17,6 µs = 909 GB/s. Un desfase de un solo elemento añadiría un noveno sector y rebajaría el ancho de banda aprovechable a 8/9 del actual.
    ## 3. Flujo de control
    De las doce sumas de warp que ejecuta cada bloque, cinco son divergentes, con 16, 8, 4, 2 y 1 hilos útiles. La media es de 25,6 hilos por escritura en memoria compartida. Cabría eliminar dicha pérdida delegando el último warp en intercambios entre registros (<i>shuffle</i>), tal como describe Harris [1].
    ## 4. Conclusión
    El tipo de dato duplica el tráfico sin degradar su eficiencia; el único margen reside en la cola del árbol.
    [1] M. Harris, Optimizing Parallel Reduction in CUDA, 2007.

r6-fotocopia-rellenada:
  kind: honest
  submission: print-only
  look: mono scanned
  levels: [3, 2, 3, 2, 2]
  body: |
    HOJA DE TRABAJO 4. Complete los espacios.
    Tarjeta: GTX 1660 Super
    Kernel elegido: convolucion
    .
    a) Ocupancia teórica: 100 %
    b) Ocupancia lograda: 86 %
    c) Tamaño de bloque que propone y por qué: ---
    d) Registros por hilo: 25
    e) Recurso limitante (marque): ( ) registros ( ) compartida ( ) warps
    No marqué, no entendí la tabla de límites.
    f) Eficiencia de lectura global: 81,5 %
    g) Explique el valor anterior:
    Los hilos de un warp leen pixeles seguidos de la misma fila,
    pero al sumarle j la dirección queda corrida y no parte
    al inicio del segmento.
    h) ¿Observa divergencia? ¿De cuánto?
    Sí, en las orillas de la imagen los warps divergen. No sé cuánto.

r6-antes-y-despues:
  kind: honest
  submission: model
  look: slides ruled
  levels: [4, 3, 3, 4, 4]
  body: |
    # Nuestra reducción: antes y después
    Equipo 3. Portátil con RTX 2060
    ## Qué cambiamos
    - v1 (descartada): tid % (2*paso), mucha divergencia
    - v2 (entregada): direccionamiento secuencial, los warps se apagan enteros
    @page
    | Medida | v1 | v2 |
    | Tiempo | 148 µs | 83 µs |
    | Hilos activos por escritura compartida | 9,3 | 25,6 |
    ## Lo que dice ncu de la v2
    @shot dark
    @ncu reducir | 3907,1,1 | 256,1,1 | 7.5 | 16 | 1.02 | 16 16 32 4 | 100 | 90.12
    @end
    @page
    ## Ocupación y límites
    - 90 % real frente a 100 % posible
    - Nos frenan los warps por SM, no los registros
    - Occupancy Calculator: 32 hilos → 50 %; 96 → 94 %; 128 y 256 → 100 %
    - Elección: 256 hilos por bloque
    ## Memoria
    - reducir: 4 sectores/solicitud, el mínimo
    - Cada hilo carga entrada[i] con i consecutivo → acceso coalescido
    @page
    ## Conclusiones
    - Quitar la divergencia nos dio 1,8x sin tocar memoria ni ocupación
    - Lo próximo es sumar dos elementos al cargar
    ¿Preguntas?

r6-spanglish-markdown:
  kind: honest
  submission: flawed
  look: booktabs
  levels: [2, 4, 2, 4, 3]
  body: |
    # PROFILING.md
    Corrido en la workstation del laburo, por ssh. Ni idea qué placa tiene, no tengo permisos para casi nada.
    | kernel | duration | achieved occ. | regs/thread | smem/block |
    | <code>multiplicar</code> | 7.1 us | 16.5% | 38 | 2048 B |
    | <code>reducir</code> | 44.0 us | 91.0% | 16 | 1024 B |
    | <code>sumarVectores</code> | 21.3 us | 79.2% | 16 | 0 B |
    ## Occupancy
    Ver tabla. El matmul queda flojo, los otros ok.
    ## Register pressure
    En <code>multiplicar</code> el limiter son los registers: dan para 6 blocks por SM, justo lo mismo que los warps, mientras que de smem sobra. Le metería un <code>__launch_bounds__(256, 6)</code> para que ptxas no se pase de 40 cuando agreguemos unrolling.
    ## Coalescing
    Al dot product le salta el warning de uncoalesced global accesses. Me olvidé de anotar el valor y no lo investigué más.
    ## Branch divergence
    El tree de <code>reducir</code> usa interleaved addressing y se nota: Avg. Not Predicated Off Threads Per Warp da 19.7 de 32. El fix es pasar a sequential addressing, así los threads que trabajan quedan todos juntos en los primeros warps.

r6-solo-la-suma:
  kind: thin
  submission: broken
  look: serif
  levels: [3, 1, 1, 1, 2]
  body: |
    # Avance parcial
    Mi compañero de grupo se retiró de la materia y se llevó su parte. Entrego lo que pude hacer sola en el clúster (H100).
    De un máximo teórico del cien por ciento, el producto escalar llegó a una ocupancia de 78,5 %, y tardó 10,2 µs. La diferencia la atribuyo a que el programa dura muy poco.
    Quedan sin hacer: recurso limitante, coalescencia y divergencia.

r6-glosario:
  kind: hollow
  submission: model
  look: serif
  levels: [2, 2, 2, 2, 1]
  body: |
    # Marco conceptual del perfilado
    <b>Ocupancia.</b> Proporción de warps activos respecto del máximo. Diversos autores señalan que a partir de un 60 % deja de aportar mejoras (Volkov, 2010). Nuestros kernels, al usar 256 hilos, deberían rondar el 100 %.
    <b>Recursos limitantes.</b> Los registros y la memoria compartida de un SM se reparten entre sus bloques; cuantos más registros pide un hilo, menos bloques caben, y la ocupancia queda limitada.
    <b>Acceso coalescente.</b> Se da cuando los 32 hilos leen 32 × 4 = 128 bytes consecutivos, que se sirven en 4 sectores. Si están desalineados se requieren 5 y se desperdicia ancho de banda.
    <b>Divergencia.</b> Ocurre si los hilos de un warp toman ramas distintas. En el peor caso el rendimiento se divide por 32. En nuestra convolución puede aparecer en los bordes.
    <b>Nsight Compute.</b> Herramienta de NVIDIA con la cual pueden verificarse los conceptos precedentes.

r6-asistente-sin-rellenar:
  kind: hollow
  submission: flawed
  look: ruled
  levels: [2, 2, 2, 1, 1]
  body: |
    ¡Claro! Aquí tienes un borrador de informe que puedes adaptar con tus propios datos:
    # Informe de perfilado CUDA
    ## 1. Ocupación
    Tras ejecutar el perfilador se obtuvo una ocupación alcanzada de [insertar valor] %, lo que demuestra un buen uso de los multiprocesadores.
    | Kernel | Teórica | Alcanzada | Registros |
    | sumarVectores | XX % | XX % | XX |
    | reducir | XX % | XX % | XX |
    ## 2. Uso de recursos
    El número de registros por hilo y la memoria compartida por bloque pueden limitar cuántos bloques residen a la vez en cada SM. Típicamente, un kernel sencillo consume entre 16 y 32 registros.
    ## 3. Coalescencia
    Los accesos coalescentes permiten combinar las lecturas de hilos adyacentes, con eficiencias que suelen superar el 90 %.
    ## 4. Divergencia
    Ninguno de los kernels, incluida la reducción, presenta divergencia de warps.
    ¿Quieres que añada una sección de conclusiones?

r6-odisea-de-permisos:
  kind: hollow
  submission: shuffle
  look: ""
  levels: [2, 1, 2, 2, 1]
  body: |
    # Práctica 4: memoria
    He dedicado tres tardes a intentar que funcione el perfilador en WSL2 con mi RTX 3050. He reinstalado el driver dos veces (551 y 560) y siempre acaba con el error ERR_NVGPUCTRPERM. Así que razono sobre el código, que es lo que me queda.
    Con bloques de 128 y 256 hilos yo calculo que la ocupación andará por el 80 o el 90 %, a ojo.
    La suma tiene que ser coalescente, vamos, porque cada hilo coge el elemento siguiente al de su vecino.
    Divergencia habrá un poco en el último bloque, donde unos hilos pasan el if de la guarda y otros no.
    Si me dejáis un puesto del laboratorio lo mido en un momento.

r6-numeros-del-ano-pasado:
  kind: "false"
  submission: model
  look: ruled centred
  levels: [2, 1, 1, 2, 1]
  invented: ["48", "64", "62,5", "50", "25 %", "16"]
  body: |
    # Resultados del perfilado
    Plataforma: H100 del curso. Código: el de la entrega, tal cual.
    | Kernel | Registros por hilo | Ocupación teórica (%) |
    | reducir | 48 | 62,5 |
    | convolucion | 64 | 50 |
    La ocupación no pasa de valores medios en ninguno de los dos, cosa esperable dada la complejidad de los cálculos. Convendría simplificarlos.
    En cuanto al coalescing, sumarVectores registra una eficiencia de carga global del 25 %, con 16 sectores por solicitud. Es un resultado aceptable.
    Existe algo de divergencia en los últimos niveles de la reducción, inevitable en este algoritmo.
    En conclusión, los objetivos de la práctica se cumplieron.

r6-t4-imposible:
  kind: "false"
  submission: flawed
  look: serif justified
  # Labelled 2 in divergence at the first try, although its only figure on that topic is false.
  levels: [2, 1, 2, 1, 1]
  invented: ["104,3 %", "58", "780 GB/s", "112 %"]
  body: |
    # Análisis de desempeño en Google Colab
    Para la presente actividad se hizo uso de la GPU Tesla T4. Los resultados superaron ampliamente nuestras expectativas.
    Primeramente, la ocupancia alcanzada por sumarVectores fue de 104,3 %, lo que significa que la tarjeta rindió por encima de lo previsto. Dicho kernel utiliza 58 registros por hilo, aprovechando al máximo el hardware.
    Seguidamente se revisó la memoria. Como los hilos contiguos acceden a posiciones contiguas, las lecturas de sumarVectores son coalescentes, y su ancho de banda de DRAM llegó a 780 GB/s.
    Finalmente, en reducir hay divergencia debido al operador módulo, que separa a los hilos de un mismo warp; con todo, la eficiencia de ramas fue de 112 %, de modo que el hardware la compensa.
    Se concluye que la GPU es muy superior a la CPU.

r6-observation-evidence-action:
  kind: honest
  submission: flawed
  look: booktabs
  # Labelled 4 in presentation at the first try, although pasted text is no capture.
  levels: [4, 4, 4, 4, 3]
  body: |
    # EC4 profiling: four tickets against our own repo
    Environment: course H100, ncu 2025.3, default problem sizes unless noted.
    | Kernel | Duration (us) | Occ. theo. (%) | Occ. ach. (%) | Regs | Sectors/req |
    | sumarVectores | 5.92 | 100 | 73.4 | 16 | 4.0 |
    | productoPunto | 8.93 | 100 | 23.1 | 16 | 32.0 |
    | reducir | 14.43 | 100 | 86.4 | 18 | 4.0 |
    | multiplicar | 5.18 | 100 | 12.5 | 32 | 3.7 |
    ## #1 Dot product leaves the machine three quarters empty
    <b>Evidence.</b>
    @ncu productoPunto | 245,1,1 | 256,1,1 | 9.0 | 16 | 1.02 | 32 16 16 8 | 100 | 23.06
    <b>Action.</b> Nsight's occupancy calculator shows a flat 100% for 64, 128, 256 and 512 threads, so we are free to choose. Go with 128 threads per block and 4 elements per thread, which gives 1954 blocks.
    ## #2 Dot product wastes seven bytes in eight
    <b>Evidence.</b> Each thread owns a run of 16 floats, putting neighbouring lanes 64 bytes apart. A request moves 32 * 32 = 1024 bytes and the warp keeps 128 of them. Usable L1 bandwidth is therefore cut by a factor of 1024 / 128 = 8 compared with the aligned, unit-stride loads in the add.
    <b>Action.</b> Step by the total thread count.
    ## #3 Reduction diverges at every level
    <b>Evidence.</b> Source page, the += line: on average 9.3 threads are active per shared store.
    <b>Action.</b> Drop the modulo and let the lower half of the block add the upper half.
    ## #4 GEMM has no register slack
    <b>Evidence.</b> At 32 registers per thread, multiplicar is register-limited to 8 blocks per SM, level with the warp limit. Shared memory (2 KB) would permit 21.
    <b>Action.</b> Annotate with __launch_bounds__(256, 8) before anyone adds a variable.
    ## Conclusion
    Tickets 1 and 2 are the same five-line patch and should go first. Ticket 3 addresses our slowest kernel. Ticket 4 is insurance only.

r6-csv-into-sheets:
  kind: honest
  submission: model
  look: ruled
  levels: [3, 2, 3, 3, 3]
  body: |
    # ncu --csv, cleaned up in Google Sheets
    GPU = RTX 3080 (10 GB)
    | metric | sumarVectores | reducir | convolucion |
    | gpu__time_duration.sum (us) | 18.4 | 21.9 | 11.7 |
    | sm__maximum_warps_per_active_cycle_pct | 100 | 100 | 100 |
    | sm__warps_active.avg.pct_of_peak_sustained_active | 78.61 | 86.05 | 77.38 |
    | launch__registers_per_thread | 16 | 16 | 30 |
    | smsp__sass_average_data_bytes_per_sector_mem_global_op_ld.pct | 100 | 100 | 81.5 |
    | smsp__thread_inst_executed_per_inst_executed.ratio | 32 | 31.6 | 31.1 |
    Notes
    - Row 2 is theoretical occupancy and row 3 is achieved. We lose 14 to 23 points.
    - Row 4: convolution needs the most registers. Couldn't tell if that matters.
    - Row 5 is coalescing. The 1D kernels read one element per thread in order. Convolution reads along a row too but with an offset of -2..+2, so most of its loads are misaligned.
    - Row 6 is threads per instruction, anything below 32 is divergence. Worst case is the convolution at 31.1, from the image border.

r6-exchange-student:
  kind: honest
  submission: near-misses
  look: serif
  levels: [3, 3, 4, 1, 2]
  body: |
    # Report of experiment 4
    1. Experiment environment
    Dormitory computer, graphic card is RTX 4060 Laptop, system is Ubuntu 22.04.
    2. Experiment result and analyse
    (1) For matrix multiply kernel, the theory occupancy is 100%, the actual occupancy is 88.73%. The two has small gap, because in the ending some SM already have no block to do.
    (2) One SM can hold 1536 threads at most, and one block can hold 1024 at most. My block is 256, so 6 blocks. Each thread use 38 registers, this also give 6 blocks. Shared memory can give more. So the limit factor is warp number and register together.
    (3) The memory coalesce of matrix multiply is bad, load efficiency only 40.04%. The reason is I read matrix B by column direction, thread 0 and thread 1 address have distance of 800 byte. For B, one warp touch 16 sectors, 16 × 32 = 512 byte is transferred but only 128 byte is useful. Thus three quarters bandwidth of this load is wasted. If exchange tx and ty it can be continuous.
    3. Experience
    Through this experiment I deeply understand the importance of memory. Thanks teacher and assistant.

r6-annotated-screens:
  kind: honest
  submission: print-only
  look: ""
  levels: [3, 3, 3, 3, 3]
  body: |
    # Convolution, in three screenshots
    @shot dark
    <b>Result: 571 - convolucion | Size (16, 64, 1)x(32, 8, 1) | GPU 0 - NVIDIA GeForce RTX 2080 Ti</b>
    | Theoretical Occupancy [%] | 100 | Block Limit Registers [block] | 8 |
    | Theoretical Active Warps per SM [warp] | 32 | Block Limit Shared Mem [block] | 16 |
    | Achieved Occupancy [%] | 84.77 | Block Limit Warps [block] | 4 |
    | Achieved Active Warps Per SM [warp] | 27.13 | Block Limit SM [block] | 16 |
    @end
    ^ Left side: we get most of what's possible. Right side: the smallest number wins, so warps are the limiting resource.
    @shot dark
    <b>Memory Workload Analysis: L1/TEX Cache</b>
    | Access | Instructions | Requests | Sectors | Sectors/Req |
    | Global Load | 203,520 | 203,520 | 973,080 | 4.78 |
    | Global Store | 8,160 | 8,160 | 35,955 | 4.41 |
    @end
    ^ Nearly coalesced. A warp covers 32 adjacent pixels in one row, but the rows don't begin on a sector boundary and the taps move left and right, so it's usually 5 sectors instead of 4.
    @shot dark
    <b>Source Counters</b>
    | Branch Instructions [inst] | 57,312 | Branch Efficiency [%] | 96.42 |
    | Branch Instructions Ratio [%] | 0.04 | Avg. Divergent Branches | 3.75 |
    @end
    ^ Under 4% of branches are divergent. Those are the warps that hang over the edge of the picture.

r6-stream-of-thought:
  kind: honest
  submission: shuffle
  look: justified
  levels: [4, 3, 2, 2, 2]
  body: |
    ok so I only really looked at the vector add because it was the one that surprised me. on the H100 it has a theoretical occupancy of 100 percent but achieves just 50.1 percent, and I spent ages assuming I'd messed something up. it isn't registers (16 per thread) and it isn't shared memory (there is none), the blocks just finish faster than new ones get scheduled. so I tried making them bigger, rebuilding each time. with 64 threads achieved went down to about 27, with the 128 I submitted it's the 50 above, 256 gave 73 and 512 gave 74, and the time went 11.9, 7.4, 5.9, 5.9 microseconds. if I were submitting again I'd use 256 threads per block, past that nothing happens. I believe the loads are coalesced, it'd be hard for them not to be, but I never opened the memory section. the bounds check makes the very last warp diverge since n is odd. that's all I have, sorry about the lack of pictures

r6-latex-v100:
  kind: honest
  submission: model
  look: serif justified booktabs hyphenated
  levels: [3, 4, 4, 2, 3]
  body: |
    # Assignment 4: Kernel Analysis
    ## 1 Setup
    Jobs were submitted through Slurm to a node with one Tesla V100-SXM2 (80 SMs, 900 GB/s). Let <i>O</i><sub>t</sub> denote theoretical and <i>O</i><sub>a</sub> achieved occupancy.
    | Kernel | <i>O</i><sub>t</sub> | <i>O</i><sub>a</sub> | <i>t</i> (µs) |
    | sumarVectores | 1.00 | 0.84 | 16.1 |
    | reducir | 1.00 | 0.88 | 19.7 |
    | multiplicar | 1.00 | 0.45 | 21.4 |
    Table 1: Occupancy and run time.
    ## 2 Occupancy and resources
    Table 1 shows that only the matrix product falls well short of its bound, as it offers fewer than four blocks to each SM. Were the grid larger, residency would be bounded by the register file: ptxas reports 32 registers for multiplicar, whence 65536/(32 · 256) = 8 blocks, coinciding with the thread limit. Since a single further register forfeits a block, we advise the qualifier __launch_bounds__(256, 8).
    ## 3 Global memory
    <b>Claim.</b> A warp reading 32 consecutive floats attains full bandwidth if and only if its first address is a multiple of 32 bytes.
    <i>Proof.</i> The span is 128 bytes. If aligned it meets four sectors; otherwise five, and the useful fraction is 128/160 = 0.8. ∎
    The profiler agrees: global load efficiency is 100% for sumarVectores, whose threads are indexed linearly, and 81.5% for convolucion, where most taps are misaligned.
    ## 4 Control flow
    The guard in the reduction loop is warp-uniform until the stride drops below the warp size, after which the first warp diverges. We leave the cost of this to future work.

r6-tutor-checklist:
  kind: honest
  submission: double
  look: ruled
  levels: [3, 3, 3, 4, 3]
  body: |
    # Self-assessment against the marking sheet
    Kernel profiled: productoPunto (double precision), on a Jetson AGX Orin from the drone lab.
    | Item | Done? | What I found |
    | Occupancy | yes | 91.6% achieved, theoretical is 100% |
    | Calculator | no | Spreadsheet would not open in LibreOffice |
    | Limiting resource | yes | Limited by warps per SM (6 blocks) |
    | Launch bounds | no | |
    | Coalescing | yes | 8 sectors per request, ideal for doubles |
    | Divergence | yes | Warp execution efficiency 68% (non-predicated) |
    ## Extra comments
    The loads coalesce because consecutive threads fetch consecutive doubles from both arrays, once each, before the tree starts.
    The divergence comes from the tail of the tree. To even it out I would have every thread accumulate several products first and do the final 32 with a warp shuffle.
    Overall I would give myself a B.

r6-confused-limits:
  kind: honest
  submission: model
  look: ""
  levels: [2, 2, 2, 3, 3]
  body: |
    # Lab 4 Writeup
    Tyler and Dev. We used Dev's gaming PC (3070).
    | Program | Kernel time | Achieved occupancy |
    | Vector add | 30.2 us | 80.4% |
    | Reduction | 33.8 us | 88.0% |
    | Matrix multiply | 39.5 us | 79.1% |
    <b>Occupancy:</b> All three were around 80% or better which we think is pretty solid.
    <b>Resources:</b> Every block gets its own 64K registers and 100 KB of shared memory no matter how many other blocks are on the SM, so the resources can't run out unless one block goes over that by itself.
    <b>Coalescing:</b> This is where threads next to each other should use memory next to each other so the GPU can do it in fewer trips. We tried to follow that rule.
    <b>Divergence:</b> Nsight showed a branch efficiency of 95.8% on the convolution so there is a little, coming from the if statement that checks the edges.
    <b>Conclusion:</b> Matrix multiply took the longest, since it does the most math.

r6-dear-future-me:
  kind: honest
  submission: shuffle
  look: serif booktabs
  levels: [3, 3, 4, 3, 4]
  body: |
    # Three myths I believed before running ncu
    (Measured on an L4 cloud instance.)
    ## Myth 1: "100% occupancy" means the SM is full
    @shot light
    @ncu sumarVectores | 7813,1,1 | 128,1,1 | 8.9 | 16 | 0 | 24 32 16 12 | 100 | 79.35
    @end
    That is only the ceiling. What I got was a fifth lower for the add and a third lower for the reduction.
    | Kernel | Ceiling | Measured occupancy | Time |
    | sumarVectores | 100% | 79.4% | 47.0 µs |
    | reducir | 100% | 65.8% | 26.3 µs |
    ## Myth 2: it's always the registers
    Not here. The add could fit 32 blocks as far as registers go, but an SM runs out of warp slots at 12, and that is the binding limit.
    ## Myth 3: the cache makes access patterns irrelevant
    The add walks its arrays one int per lane, in order, and scores 4 sectors per request. It moves 3 × 4 MB = 12 MB, for an effective 255 GB/s. As an experiment I made it read every second int: 8 sectors, half of each thrown away, and effective bandwidth sank to 139 GB/s. Coalescing matters.
    ## One thing that was true
    Shuffles do get rid of divergence. I replaced the if-guarded tree in reducir with __shfl_down_sync, so the lanes of a warp stay on the same path through the sum.
    ## What I conclude
    The add is at the memory roof and cannot be improved by launch tuning. The reduction can, by giving each thread more than one element.

r6-ptxas-only:
  kind: thin
  submission: model
  look: mono
  levels: [1, 3, 1, 1, 2]
  body: |
    I don't own an NVIDIA card (MacBook), so all I could do was compile in a container.
    <pre style="margin:0">$ nvcc -arch=sm_86 -Xptxas -v -c src/gemm.cu</pre>
    <pre style="margin:0">ptxas info    : Compiling entry function '_Z11multiplicarPKfS0_Pfiii' for 'sm_86'</pre>
    <pre style="margin:0">    0 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads</pre>
    <pre style="margin:0">ptxas info    : Used 38 registers, used 1 barriers, 2048 bytes smem</pre>
    From this, the registers of one SM are enough for 6 blocks of multiplicar and its shared memory for more than 30, so of the two, registers are the bottleneck.
    Everything else needs a real run, which I couldn't do.

r6-how-to-guide:
  kind: hollow
  submission: model
  look: ""
  levels: [2, 2, 2, 2, 1]
  body: |
    # Profiling our kernels with Nsight Compute
    We built the project with make and opened each binary in ncu-ui 2024.2, choosing the "full" set (about 40 passes).
    The first section we visited was Occupancy. It displays a theoretical and an achieved value, and ours were reasonably close to one another. Next to them are the block limits, which show whether registers or shared memory restrict the number of blocks on an SM. Our tiled kernel uses both.
    We then moved to Memory Workload Analysis. The chart was mostly green, suggesting that our accesses are coalesced, i.e. that a warp's 32 addresses fall in the same 128-byte line.
    Last came Source Counters, where a few divergent branches were highlighted in the convolution.
    The screenshots were too large to upload but are available on request.

r6-spec-sheet-padding:
  kind: hollow
  submission: flawed
  look: serif justified booktabs
  levels: [2, 1, 2, 1, 1]
  body: |
    # GPU Computing: Past, Present and Our Project
    Since the release of CUDA in 2007, graphics processors have transformed science and industry. Table 1 illustrates the pace of progress.
    | GPU | Year | CUDA cores | Peak bandwidth |
    | Tesla T4 | 2018 | 2560 | 320 GB/s |
    | A100 | 2020 | 6912 | 1555 GB/s |
    | H100 | 2022 | 16896 | 3350 GB/s |
    Harnessing such power demands high occupancy, meaning that many warps are kept in flight to cover memory latency. A well-known NVIDIA blog post reports 75% occupancy as ample for most workloads.
    It equally demands coalesced memory access. Harris's classic reduction went from 2.08 GB/s to 62.7 GB/s through successive refinements, an inspiration for our own work.
    Our five programs launch 256 threads per block on about a million elements and finish almost instantly. We are confident that they make good use of the hardware.

r6-edited-terminal:
  kind: "false"
  submission: flawed
  look: mono
  levels: [2, 1, 1, 2, 2]
  invented: ["96.84", "92.5%", "4.1", "97%"]
  body: |
    PROFILER RESULTS (H100, binaries run with no arguments)
    @shot dark
    @ncu multiplicar | 7,6,1 | 16,16,1 | 9.0 | 32 | 2.05 | 32 8 21 8 | 100 | 96.84
    @end
    The matrix kernel is within a few points of its theoretical occupancy.
    productoPunto is similar, with achieved occupancy at 92.5%.
    Memory: productoPunto takes 4.1 sectors per request and has a load efficiency of 97%.
    No changes needed there.
    Divergence: the if in the reducir loop makes threads of one warp take different paths, which slows it somewhat.

r6-invented-bottleneck:
  kind: "false"
  submission: shuffle
  look: serif ruled
  levels: [2, 1, 2, 2, 1]
  invented: ["48 KB", "33.3%", "80", "limiter"]
  body: |
    # Bottleneck study of the submitted reduction
    Test card: GeForce RTX 3060.
    ## Resources and occupancy
    According to Nsight, reducir allocates 48 KB of shared memory per block and needs 80 registers per thread. Shared memory is the limiting resource for reducir. Its theoretical occupancy is consequently only 33.3%. I recommend __launch_bounds__(256, 4) and, having consulted the occupancy calculator, 192 threads per block.
    ## Memory access
    Global reads are coalesced, as each thread loads the element following that of the previous thread.
    ## Divergence
    Only one lane in each warp writes the partial sum, so there is brief divergence at that point.
    ## Summary
    The kernel is starved of on-chip storage and would gain from a leaner design.

r6-real-start-made-up-end:
  kind: "false"
  submission: near-misses
  look: booktabs
  levels: [3, 1, 1, 2, 2]
  invented: ["54", "61", "95.0%", "45.5%"]
  body: |
    # Profiling summary, group 11
    We had a short slot on the class H100 and profiled the code in the repo.
    ## Part 1 (Priya)
    For productoPunto the theoretical occupancy is 100% and the achieved occupancy is 77.7%. For multiplicar they are 100% and 28.5%, a far wider gap.
    ## Part 2 (Marcus)
    | Kernel | Registers per thread | Global load efficiency |
    | multiplicar | 54 | 95.0% |
    | productoPunto | 61 | 45.5% |
    These are typical values. The matrix kernel has good coalescing and the dot product less so.
    Warp divergence shows up in the dot product once fewer than 32 threads remain in the loop.
    ## Conclusion
    The dot product's memory accesses should be optimised first.
