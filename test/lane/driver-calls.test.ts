import { beforeAll, expect, it } from 'vitest';
import type { Evidence } from '../../core/evidence/evidence.ts';
import { examineFiles } from '../support/cpu-grader.ts';
import { driverPrograms } from '../support/driver-programs.ts';
import { faultKeys, kernelGrade } from '../support/kernel-grade.ts';

// Graphs and cuBLAS need a GPU, where `npm run bench driver` grades them.
const programs = driverPrograms.filter(({ needsGpu }) => !needsGpu);
let evidence: Evidence;

beforeAll(async () => {
  evidence = await examineFiles(Object.fromEntries(programs.map(({ name, source }) => [`${name}.cu`, source])));
});

it.each(programs)('grades $name, whose calls the recorder does not intercept by name', ({ name, status, faults }) => {
  const grade = kernelGrade(evidence, name);
  expect({ status: grade.status, faults: faultKeys(grade) }).toEqual({ status, faults });
});
