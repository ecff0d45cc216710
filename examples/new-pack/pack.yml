# A lab with one task. docs/tasks.md explains the description, and docs/packs.md the criteria.
# Una práctica con una tarea. docs/tasks.md explica la descripción y docs/packs.md, los criterios.
tasks:
  squared-difference:
    title: { en: Squared difference, es: Diferencia al cuadrado }
    sizes: [n]
    inputs: { a: n, b: n }
    outputs: { result: n }
    tolerance: 0.0001

code:
  criteria: { correctness: 50, launch: 15, memory: 20, quality: 15 }
