# The labs that introductory courses set. To use some of them, list them in a pack of your own: `tasks: [saxpy, scan]`.
# docs/packs.md explains the fields.
title: { es: Introducción a CUDA, en: Introduction to CUDA }

tasks:
  saxpy:
    title: SAXPY
    names: [axpy, daxpy]
    sizes: [n]
    scalars: { a: [2, 3, 5] }
    inputs: { x: n, y: n }
    outputs: { y: n }

  matrix-add:
    title: { es: Suma de matrices, en: Matrix addition }
    names: [mat add, mat sum, add mat, sum mat, mat soma, soma mat, not row sum, not col sum]
    sizes: [rows, columns]
    inputs: { a: rows * columns, b: rows * columns }
    outputs: { c: rows * columns }

  matrix-vector:
    title: { es: Producto matriz-vector, en: Matrix-vector product }
    names: [mat vec, vec mat, mat vet, gemv, sgemv, dgemv, mxv, mv mul, not sparse, not add, not sum]
    sizes: [rows, columns]
    variants: { order: [by_rows, by_columns] }
    # With a matrix that is stored by rows, reading it by columns is a common fault.
    needsOwnCheck: [by_columns]
    inputs: { matrix: rows * columns, x: columns }
    outputs: { y: rows }
    work: rows * columns

  transpose:
    title: { es: Traspuesta, en: Transposition }
    names: [transpo, traspu, transpu, traspo, mat transpo, not conv, not mul, not sort]
    sizes: [rows, columns]
    inputs: { in: rows * columns }
    outputs: { out: rows * columns }

  grayscale:
    title: { es: Escala de grises, en: Grayscale }
    names: [gray, grey, gris, cinza, color conver, colour conver, rgb bw, luma, lumin, not blur, not hist]
    allowsOtherVariants: true
    tolerance: 0.001
    sizes: [width, height]
    variants: &colours
      weights: [bt601, bt709, bt709_rounded, bt709_truncated, bt601_rounded, mean]
      layout: [rgb, bgr, planar]
      channels: [3, 4]
    inputs: { image: { length: width * height * channels, below: 256 } }
    outputs: { gray: width * height }
    otherForms:
      # The kernel is told only how many pixels there are.
      - sizes: [n]
        variants: *colours
        inputs: { image: { length: n * channels, below: 256 } }
        outputs: { gray: n }
      # The result is a colour image whose channels are equal.
      - sizes: [width, height]
        variants: *colours
        inputs: { image: { length: width * height * channels, below: 256, integers: true } }
        outputs: { gray: width * height * channels }
      - sizes: [n]
        variants: *colours
        inputs: { image: { length: n * channels, below: 256, integers: true } }
        outputs: { gray: n * channels }

  histogram:
    title: { es: Histograma, en: Histogram }
    names: [hist, frequenc, frecuenc, not equaliz, not ecualiz, not cdf, not scan]
    allowsOtherVariants: true
    sizes: [n]
    fixedSizes: [bins]
    inputs: { data: { length: n, below: bins } }
    outputs: { counts: bins }
    work: n
    otherForms:
      - reference: tasks/histogram-ranges.cpp
        sizes: [n]
        fixedSizes: { bins: [], limit: [256, 128, 100, 1000, 1024] }
        where: limit > bins
        variants: { binning: [in_proportion, equal_widths] }
        inputs: { data: { length: n, below: limit } }
        outputs: { counts: bins }
        work: n
      - reference: tasks/histogram-letters.cpp
        sizes: [n]
        fixedSizes: [bins]
        where: 27 > bins
        # The codes of the letters a to z.
        inputs: { data: { length: n, from: 97, below: 123, integers: true } }
        outputs: { counts: bins }
        work: n

  convolution-1d:
    title: { es: Convolución 1D, en: 1D convolution }
    names: [conv, 1d conv, filt 1d, 1d filt, stencil 1d, 1d stencil, not convert, not convers, not 2d, not 3d]
    allowsOtherVariants: true
    # A mask that is off centre may be a convention, or a radius that was forgotten.
    needsOwnCheck: [ahead, behind]
    sizes: [n]
    fixedSizes: { width: &widths [3, 5, 7, 9] }
    variants:
      border: [zeros, clamped, wrapped, frame_untouched, frame_zero, frame_copied]
      anchor: [centred, ahead, behind]
      flipped: [0, 1]
    where: n > width
    inputs: { in: n, mask: width }
    outputs: { out: n }
    work: n * width
    otherForms:
      - reference: tasks/convolution-1d-resized.cpp
        sizes: [n]
        fixedSizes: { width: *widths }
        variants: { grows: [-1, 1], flipped: [0, 1] }
        inputs: { in: n, mask: width }
        outputs: { out: n + grows * (width - 1) }
        work: n * width

  maximum:
    title: { es: Máximo, en: Maximum }
    names: [max, mayor, maior, largest, not pool, not soft]
    sizes: [n]
    # The range is wide, so that the largest value is in one place only.
    inputs: { data: { length: n, below: 16000000 } }
    outputs: { largest: { length: 1, finish: max } }
    work: n

  scan:
    title: { es: Suma de prefijos, en: Prefix sum }
    names: [prefix, prefij, cumsum, cumulative sum, suma acumul, kogge, brent kung, blelloch, hillis]
    sizes: [n]
    variants: { kind: [inclusive, exclusive] }
    inputs: { in: n }
    outputs: { out: n }
    work: 2 * n

  spmv:
    title: { es: Producto de matriz dispersa por vector, en: Sparse matrix-vector product }
    names: [sp mv, sparse mat vec, sparse mv, csr, coo, ell, jds, not cool, not coord, not coop, not ellip]
    allowsOtherVariants: true
    sizes: [rows, nonzeros, columns]
    inputs:
      row_starts: { length: rows + 1, risesTo: nonzeros }
      column_indices: { length: nonzeros, below: columns, integers: true }
      values: nonzeros
      x: columns
    outputs: { y: rows }
    work: nonzeros
    otherForms:
      - reference: tasks/spmv-coordinates.cpp
        sizes: [rows, nonzeros, columns]
        inputs:
          row_indices: { length: nonzeros, below: rows, integers: true }
          column_indices: { length: nonzeros, below: columns, integers: true }
          values: nonzeros
          x: columns
        outputs: { y: rows }
        work: nonzeros
      - reference: tasks/spmv-ellpack.cpp
        sizes: [rows, columns]
        fixedSizes: [slots]
        variants: { order: [by_columns, by_rows] }
        inputs:
          column_indices: { length: rows * slots, below: columns, integers: true }
          values: rows * slots
          x: columns
        outputs: { y: rows }
        work: rows * slots
