import { lstat, readdir, readFile, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import type { Built } from '../../workers/programs/built.ts';
import type { Sandbox } from '../../workers/sandbox/job/sandbox.ts';
import { openSandbox, sandboxSettingsFromEnv } from '../../workers/sandbox/open-sandbox.ts';
import { type BuildRequest, build, readBuilt } from '../../workers/stages/build/build.ts';
import { temporaryFolder } from '../support/temporary-folder.ts';

const kernel = (name: string, body = 'x[threadIdx.x] = 1;') => `__global__ void ${name}(float* x) {\n  ${body}\n}\n`;
const main = (name: string) => `int main() {\n  ${name}<<<1, 32>>>(0);\n  return cudaDeviceSynchronize();\n}\n`;
const program = (name: string, body?: string) => kernel(name, body) + main(name);
const tile = (size: string) =>
  `__shared__ float t[${size}]; t[threadIdx.x] = x[0]; __syncthreads(); x[threadIdx.x] = t[blockIdx.x];`;

let sandbox: Sandbox;
beforeAll(async () => {
  sandbox = await openSandbox(sandboxSettingsFromEnv({ ...process.env, WARPGRADE_SANDBOX: 'bubblewrap' }));
});

async function buildOf(files: Record<string, string | Buffer>, request: Partial<BuildRequest> = {}) {
  const source = await temporaryFolder({ 'README.md': 'Built with `nvcc -O2`.', ...files });
  const into = await temporaryFolder();
  return { ...(await build({ source, into, sandbox, architecture: 'sm_90', ...request })), into };
}

const kernelsIn = ({ programs }: Built) =>
  Object.fromEntries(
    programs.map(({ path, modules }) => [
      path,
      modules.flatMap(({ kernels }) => kernels.map(({ signature }) => signature.replace(/\(.*/, ''))),
    ]),
  );
const factsIn = ({ facts }: Built) => facts.map(({ code, variant }) => (variant ? `${code}/${variant}` : code));

async function inTree(into: string, script: string): Promise<string> {
  const mounts = [{ source: join(into, 'tree'), target: '/submission', mode: 'read' as const }];
  return (await sandbox.run({ command: ['bash', '-c', script], cwd: '/submission', mounts })).stdout;
}

describe('with a Makefile', () => {
  it("builds with our flags over the student's, and hands on the device code", async () => {
    const built = await buildOf({
      Makefile:
        'bin/add: src/add.cu\n\tmkdir -p bin\n\tnvcc -G -arch=sm_75 -cudart static -Xfatbin -compress-all -o $@ $<\n\tstrip $@\n',
      'src/add.cu': `// Copies through a tile.\ntemplate <class T> __global__ void add(T* x) { ${tile('64')} }\n${main('add<float>')}`,
    });
    const { into, ...manifest } = built;
    expect(await readBuilt(into)).toEqual(manifest);
    expect(built).toMatchObject({ facts: [], failures: [], nvccVersion: expect.stringMatching(/^\d+\.\d+/) });
    expect(built.kernels).toMatchObject([
      { name: 'add', file: 'src/add.cu', line: 2, endLine: 2, commented: true, parameters: ['x'] },
    ]);
    expect(built.programs).toMatchObject([{ path: 'bin/add', cwd: '.' }]);

    const [module] = built.programs[0]?.modules ?? [];
    const resources = { registers: expect.toSatisfy((n) => n > 0), staticSharedBytes: 256, spillBytes: 0 };
    expect(module?.kernels).toEqual([{ symbol: '_Z3addIfEvPT_', signature: 'void add<float>(float*)', resources }]);
    expect(await readFile(join(into, module?.ptx ?? ''), 'utf8')).toMatch(
      /\.target sm_90\n.*\.loc\s.*"\/submission\/src\/add\.cu"/s,
    );
    expect(await readFile(join(into, module?.cubin ?? ''), 'latin1')).toContain('.text._Z3addIfEvPT_');
    expect((await lstat(join(into, 'tree/bin/add'))).mode & 0o111).toBe(0o111);
    const script = "ldd bin/add; addr2line -e bin/add $(nm bin/add | sed -n 's/ T main$//p')";
    expect(await inTree(into, script)).toMatch(/libcudart\.so.*\/submission\/src\/add\.cu:3\n$/s);
  });

  it("repairs what suited only the student's machine, and says so", async () => {
    const built = await buildOf({
      Makefile:
        'CUDA = /opt/cuda-8.0\nFLAGS = -arch=sm_35 -ccbin g++-4.9\na: a.cu\n\t"$(CUDA)"/bin/nvcc $(FLAGS) -o a a.cu\n',
      'a.cu': program('a'),
    });
    expect(kernelsIn(built)).toEqual({ a: ['a'] });
    expect(built.facts.map(({ variant, file, line, values }) => [variant, file, line, values.repair])).toEqual([
      ['environment', 'Makefile', 2, '-arch=sm_35 → -arch=sm_90'],
      ['environment', 'Makefile', 1, '/opt/cuda-8.0/bin/nvcc → nvcc'],
      ['environment', 'Makefile', 2, '-ccbin g++-4.9 → -ccbin g++'],
    ]);
  });

  it('builds the target that sets the variables, and keeps one of a program and its copy', async () => {
    const built = await buildOf({
      Makefile:
        'cpu: MODE = CPU\r\ncpu: all\r\ngpu: MODE = GPU\r\ngpu: all\r\nall: a\r\na: a.cu\r\n\tnvcc.exe -D$(MODE) a.cu -o a\r\n\tsh keep.sh\r\n',
      'keep.sh': 'cp a copy\r\n',
      'a.cu': `#ifdef GPU\n${program('a')}#endif\n`,
    });
    expect([kernelsIn(built), built.facts]).toEqual([{ a: ['a'] }, []]);
  });

  it('gives no credit for a Makefile that only mentions the code, and reports hints that it cannot use', async () => {
    const built = await buildOf({
      'notes/Makefile': '# nvcc a.cu\nall:\n',
      'src/a.cu': program('a'),
      'warpgrade.yml': 'run:\n  - ./a 1\n  - ./b 2\n',
    });
    expect(factsIn(built)).toEqual(['no-makefile/none', 'invalid-hints/unknown-program']);
    expect(built.facts[1]).toMatchObject({ file: 'warpgrade.yml', line: 3 });
  });

  it('gives the shared runtime to objects that g++ links', async () => {
    const built = await buildOf({
      Makefile:
        'app: k.o main.o\n\tg++ -s -o app $^ -lcudart_static -ldl -lrt -pthread\nk.o: k.cu\n\t$(CUDA_HOME)/bin/nvcc -c k.cu\n',
      'k.cu': `${kernel('k')}void launch() { k<<<1, 1>>>(0); }\n`,
      'main.cpp': 'void launch();\nint main() { launch(); }\n',
    });
    expect([kernelsIn(built), built.facts]).toEqual([{ app: ['k'] }, []]);
    expect(built.programs[0]?.sources).toEqual(['main.cpp', 'k.cu']);
    expect(await inTree(built.into, 'ldd app')).toContain('libcudart.so');
  });

  it('does not mind a default target that runs its programs, even one that would never end', async () => {
    const built = await buildOf({
      Makefile: 'all:\n\tnvcc -o first a.cu\n\t./first\n\tnvcc -o second b.cu\n\t./second\n',
      'a.cu': `#include <unistd.h>\n${kernel('a')}int main() { pause(); }\n`,
      'b.cu': program('b'),
    });
    expect([kernelsIn(built), built.facts]).toEqual([{ first: ['a'], second: ['b'] }, []]);
  });

  it('builds a Makefile that works only in order', async () => {
    const built = await buildOf({
      Makefile: 'all: folder bin/a\nfolder:\n\tsleep 0.5; mkdir -p bin\nbin/a:\n\ttest -d bin && nvcc -o bin/a a.cu\n',
      'a.cu': program('a'),
    });
    expect([kernelsIn(built), built.facts]).toEqual([{ 'bin/a': ['a'] }, []]);
  });

  it('runs several Makefiles, and tells apart the figures of kernels with one name', async () => {
    const makefile = (size: number) => `p: p.cu\n\tnvcc -DSIZE=${size} -o p p.cu\n`;
    const source = program('k', tile('SIZE'));
    const built = await buildOf({
      'task 1/Makefile': makefile(32),
      'task 1/p.cu': source,
      'task 2/makefile': makefile(128),
      'task 2/p.cu': source,
      'report/Makefile': 'all:\n\tpdflatex report\n',
    });
    const shared = built.programs.map(({ path, cwd, modules }) => [
      path,
      cwd,
      modules[0]?.kernels[0]?.resources?.staticSharedBytes,
    ]);
    expect(shared).toEqual([
      ['task 1/p', 'task 1', 128],
      ['task 2/p', 'task 2', 512],
    ]);
    expect(built.facts).toEqual([]);
  });

  it('neither trusts nor grades committed binaries', async () => {
    const elf = await readFile('/bin/true');
    const built = await buildOf({
      Makefile: 'a: a.o\n\tnvcc -o a a.o\na.o: a.cu\n\tnvcc -c a.cu\n',
      'a.cu': program('a'),
      a: elf,
      'a.o': 'stale',
      'old/b': elf,
      'old/CMakeFiles/id.cu': program('id'),
    });
    expect([kernelsIn(built), built.facts]).toEqual([{ a: ['a'] }, []]);
    expect((await readdir(join(built.into, 'tree'), { recursive: true })).sort()).toEqual([
      'Makefile',
      'README.md',
      'a',
      'a.cu',
      'old',
    ]);
  });

  it('reports the program that does not compile, and builds the others, listed or not', async () => {
    const built = await buildOf({
      Makefile: 'all: bad good\n%: %.o\n\tnvcc -o $@ $<\n%.o: %.cu\n\tnvcc -c $<\n',
      'bad.cu': `#include "bad.cuh"\n${main('bad')}`,
      'bad.cuh': kernel('bad', 'x[index] = 1;'),
      'good.cu': program('good'),
      'extra.cu': program('extra'),
    });
    expect(kernelsIn(built)).toEqual({ extra: ['extra'], good: ['good'] });
    const place = { file: 'bad.cuh', line: 2 };
    const message = expect.stringContaining('"index"');
    expect(built.failures).toEqual([{ ...place, message, sources: ['bad.cu', 'bad.cuh'], missingDependency: false }]);
    expect(built.facts).toEqual([{ code: 'build-failed', ...place, values: { message } }]);
    expect(built.kernels.map(({ name }) => name)).toContain('bad');
  });

  it.each([
    { fault: 'spaces for a tab', makefile: 'a: a.cu\n    nvcc -o a a.cu\n', variant: 'own-fault', line: 2 },
    { fault: 'a misnamed source', makefile: 'a:\n\tnvcc -o a old.cu\n', variant: 'own-fault', line: null },
    { fault: 'no build in it', makefile: 'all:\n\t@echo done\n', variant: 'own-fault', line: null },
    { fault: 'only the right words', makefile: 'all:\n\t@echo nvcc -o a a.cu\n', variant: 'own-fault', line: null },
    { fault: 'a name in another case', makefile: 'a:\n\tnvcc -o a A.cu\n', variant: 'environment', line: null },
    { fault: 'an output elsewhere', makefile: 'a:\n\tnvcc -o ../bin/a a.cu\n', variant: 'environment', line: null },
    { fault: 'a library we lack', makefile: 'a:\n\tnvcc -o a a.cu -lcourse\n', variant: 'environment', line: null },
  ])('falls back to nvcc on a Makefile with $fault', async ({ makefile, variant, line }) => {
    const built = await buildOf({ Makefile: makefile, 'a.cu': program('a') });
    expect([kernelsIn(built), built.failures]).toEqual([{ a: ['a'] }, []]);
    expect(built.facts).toEqual([
      { code: 'build-repaired', variant, file: 'Makefile', line, values: { repair: 'make → nvcc a.cu' } },
    ]);
  });

  it('stops a build that does not end', async () => {
    const built = await buildOf({ Makefile: 'all:\n\tsleep 100 # nvcc\n', 'k.cu': kernel('k') }, { idleSeconds: 1 });
    expect(built.facts).toEqual([
      { code: 'timeout', variant: 'build', file: null, line: null, values: { seconds: 1 } },
    ]);
  });

  it('stops a Makefile that calls itself without end, and not one that calls itself soundly', async () => {
    const built = await buildOf({
      'suite/Makefile': 'all:\n\tcd absent; make # nvcc\n\tcd gone; make\n',
      'own/Makefile': 'all:\n\t$(MAKE) second\nsecond:\n\t$(MAKE) made\nmade: a.cu\n\tnvcc -o made a.cu\n',
      'own/a.cu': program('a'),
    });
    expect([kernelsIn(built), factsIn(built)]).toEqual([{ 'own/made': ['a'] }, []]);
  });

  it('believes nothing that a Makefile writes about itself', async () => {
    const canary = await temporaryFolder({ secret: await readFile('/bin/true') });
    const forge = `printf '%s\\0' ../../../../..${canary}/secret /submission/a.cu junk /submission/a.cu >/out/binaries`;
    const built = await buildOf({
      Makefile: `all:\n\t${forge}; printf '\\177ELF\\2\\1' >/out/tree/junk; mkdir /out/calls/x.call; echo 1 >>a.cu\n`,
      'a.cu': program('a'),
    });
    expect(kernelsIn(built)).toEqual({ a: ['a'] });
    expect(await readFile(join(built.into, 'tree/a.cu'), 'utf8')).toBe(program('a'));
  });
});

describe('code written for another machine', () => {
  const Makefile = 'a: a.cu\n\tnvcc -o a a.cu\n';
  const repairsIn = ({ facts }: Built) => facts.map(({ variant, line, values }) => [variant, line, values.repair]);

  it('gets the calls that CUDA has removed, each reported at its line', async () => {
    const built = await buildOf({
      Makefile,
      'a.cu': `__device__ double atomicAdd(double* sum, double v) { return *sum += v; }
        __global__ void a(double* x, int* n) { atomicAdd(x, __shfl_down(x[1], 1)); atomicAdd(n, __any(1)); }
        int main() {
          cudaDeviceProp device; cudaGetDeviceProperties(&device, 0); uint8_t fast = device.clockRate > 0;
          cudaMemPrefetchAsync(&fast, 1, cudaCpuDeviceId); cudaMemAdvise(&fast, 1, cudaMemAdviseSetReadMostly, 0);
          a<<<1, 32>>>(0, 0);
          return cudaThreadSynchronize();
        }`,
    });
    expect([kernelsIn(built), built.failures]).toEqual([{ a: ['a'] }, []]);
    expect(repairsIn(built)).toEqual([
      ['environment', 2, expect.stringContaining('__shfl')],
      ['environment', 1, expect.stringContaining('atomicAdd')],
      ['environment', 4, expect.stringContaining('cudaDeviceProp')],
      ['environment', 7, expect.stringContaining('cudaThread')],
      ['environment', 5, expect.stringContaining('cudaMemLocation')],
      ['environment', 4, expect.stringContaining('stdint.h')],
    ]);
  });

  it.each(['std::ceilf(1.5f)', 'FLT_MAX', 'std::count(&argc, &argc + 1, 1)'])(
    'gets %s, which another standard library offers unasked',
    async (value) => {
      const source = `#include <iostream>\n${kernel('a')}\nint main(int argc, char**) { std::cout << ${value}; }`;
      const built = await buildOf({ Makefile, 'a.cu': source });
      expect([kernelsIn(built), built.failures]).toEqual([{ a: ['a'] }, []]);
    },
  );

  it("gets working stand-ins for the samples' headers, unless it has its own", async () => {
    const built = await buildOf({
      Makefile: 'a: a.cu\n\tnvcc -Imine -I/opt/samples/common/inc -o a a.cu\n',
      'mine/timer.h': 'const int mine = 5;\n',
      'a.cu': `#include <helper_cuda.h>\n#include "helper_functions.h"\n#include <timer.h>\n${kernel('a')}
        int main(int argc, const char** argv) {
          const float want[] = {1, 2}, got[] = {1, 2.5};
          printf("%d %d %d", getCmdLineArgumentInt(argc, argv, "n"), mine, compareData(want, got, 2, 0.1f, 0));
          checkCudaErrors(cudaSuccess);
          checkCudaErrors(cudaErrorInvalidValue);
        }`,
    });
    expect(repairsIn(built)).toEqual([
      ['environment', null, 'helper_cuda.h → warpgrade/helper_cuda.h'],
      ['environment', null, 'helper_functions.h → warpgrade/helper_functions.h'],
    ]);
    expect(await inTree(built.into, './a --n=12 -nx=3 2>/dev/null; echo " $?"')).toBe('12 5 0 1\n');
  });

  it('builds as Windows saved it', async () => {
    const source = `\ufeff// Año\r\n#include "inc\\Kernel.cuh"\r\n#include <Windows.h>\r\n#include <conio.h>
      int main() { LARGE_INTEGER t; QueryPerformanceCounter(&t); a << <1, 1 >> > (0); printf_s("ok"); _getch(); }`;
    const built = await buildOf({
      Makefile,
      'a.cu': Buffer.from(source, 'utf16le'),
      'Inc/kernel.cuh': Buffer.from(`// Añade uno\r\n${kernel('a')}`, 'latin1'),
    });
    expect(built.programs).toMatchObject([{ path: 'a', sources: ['a.cu', 'Inc/kernel.cuh'] }]);
    expect(repairsIn(built)).toEqual([
      ['environment', null, expect.stringContaining('conio.h')],
      ['environment', null, expect.stringContaining('windows.h')],
      ['environment', 5, expect.stringContaining('printf_s')],
      ['environment', null, 'UTF-16 → UTF-8'],
      ['environment', 2, '"inc\\Kernel.cuh" → "Inc/kernel.cuh"'],
    ]);
  });

  it('builds a jump over a declaration, which Visual Studio allows, and keeps what it does', async () => {
    const built = await buildOf({
      Makefile,
      'a.cu': `#include <cstdio>\n${kernel('a')}
        int work(int status) {
          if (status) goto Error;
          int twice = 2 * status + 8;
          printf("%d ", twice);
        Error:
          printf("// left %d ", status); // Always.
          return status;
        }
        void valid(int skip) { if (skip) goto end; int later; later = 1; end: later = 2; }
        int main() { a<<<1, 1>>>(0); return work(0) + work(3); }`,
    });
    expect(repairsIn(built)).toEqual([['environment', expect.any(Number), expect.stringContaining('goto Error')]]);
    expect(await inTree(built.into, './a; echo $?')).toBe('8 // left 0 // left 3 3\n');
  });

  it("builds a notebook's CUDA cells, and keeps them inside its folder", async () => {
    const cell = (...source: string[]) => ({ cell_type: 'code', source });
    const cells = [cell('!nvidia-smi'), cell('%%writefile ../../a.cu\n', program('a')), cell('%%cuda\n', program('b'))];
    const built = await buildOf({ 'lab.ipynb': JSON.stringify({ cells }), 'broken.ipynb': '{' });
    expect(built.programs.map(({ sources }) => sources)).toEqual([
      ['lab.ipynb.cells/a.cu'],
      ['lab.ipynb.cells/cell-3.cu'],
    ]);
  });

  it('is not blamed for what we cannot stand in for', async () => {
    const built = await buildOf({
      'a.cu': `#include <windows.h>\nHANDLE console;\n${program('a')}`,
      'b.cu': `texture<float, 2> image;\n${program('b')}`,
      'c.cu': `#include <opencv2/opencv.hpp>\ncv::Rect region;\n${program('c')}`,
    });
    expect(built.failures.map(({ file, missingDependency }) => [file, missingDependency])).toEqual([
      ['a.cu', true],
      ['b.cu', true],
      ['c.cu', true],
    ]);
  });

  it('does without a library that it includes and never uses, and finds its own header in angle brackets', async () => {
    const built = await buildOf({
      'lab/a.cu': `#include <plots/curve.h>\n#include <own.h>\n${program('a')}`,
      'lab/own.h': '',
    });
    expect(built.programs).toMatchObject([{ path: 'lab/a' }]);
    expect(repairsIn(built)).toContainEqual(['environment', 1, '<plots/curve.h> → //']);
  });
});

describe('with no Makefile', () => {
  it("rebuilds a program whose kernels CMake's old CUDA module compiled by itself", async () => {
    const built = await buildOf({
      'CMakeLists.txt':
        'cmake_minimum_required(VERSION 3.8)\nproject(lab)\nfind_package(CUDA)\ncuda_add_executable(lab main.cu)',
      'main.cu': program('k'),
    });
    expect(Object.values(kernelsIn(built))).toEqual([['k']]);
  });

  it('uses CMake, with kernels in a shared library', async () => {
    const built = await buildOf({
      'CMakeLists.txt': `cmake_minimum_required(VERSION 3.18)
        project(p LANGUAGES CXX CUDA)
        set(CMAKE_CUDA_ARCHITECTURES 75)
        add_library(kernels SHARED k.cu)
        add_executable(app main.cpp)
        target_link_libraries(app kernels)`,
      'k.cu': `${kernel('k')}void launch() { k<<<1, 1>>>(0); }\n`,
      'main.cpp': 'void launch();\nint main() { launch(); }\n',
    });
    expect([kernelsIn(built), factsIn(built)]).toEqual([{ 'cmake-build/app': ['k'] }, ['no-makefile/cmake']]);
    expect(await inTree(built.into, 'ldd cmake-build/app')).toMatch(
      /libkernels\.so => \/submission.*libcudart\.so\S* => \//s,
    );
  });

  it('compiles as C++20 what includes one of its headers', async () => {
    const built = await buildOf({ 'a.cu': `#include <numbers>\n${program('a', 'x[0] = std::numbers::pi;')}` });
    expect([kernelsIn(built), built.failures]).toEqual([{ a: ['a'] }, []]);
  });

  it('links each main with the nearest sources that it needs', async () => {
    const launcher = (name: string) => `${kernel(name)}void launch() { ${name}<<<1, 1>>>(0); }\n`;
    const caller = '#include "launch.h"\nint main() { launch(); }\n';
    const built = await buildOf({
      'include/launch.h': 'void launch();\n',
      'one/main.cpp': caller,
      'one/k.cu': launcher('one'),
      'two/main.cpp': caller,
      'two/k.cu': launcher('two'),
      'two/notes.cu': 'this is not code',
      'tools/plot.cpp': 'int main() { return broken }',
    });
    expect([kernelsIn(built), factsIn(built)]).toEqual([
      { 'one/main': ['one'], 'two/main': ['two'] },
      ['no-makefile/none'],
    ]);
  });

  it('compiles separately when device code spans files', async () => {
    const built = await buildOf({
      'main.cu': `__device__ float twice(float);\nstatic ${program('k', 'x[0] = twice(x[1]);')}`,
      'twice.cu': '__device__ float twice(float x) { return 2 * x; }\n',
    });
    expect([kernelsIn(built), built.failures]).toEqual([{ main: ['k'] }, []]);
    const modules = built.programs[0]?.modules ?? [];
    expect([new Set(modules.map(({ ptx }) => ptx)).size, new Set(modules.map(({ cubin }) => cubin)).size]).toEqual([
      2, 1,
    ]);
  });

  it('keeps a program that builds with a warning, and not when it is compiled separately', async () => {
    const built = await buildOf({ 'main.cu': program('k', `extern ${tile('32')}`) });
    expect([kernelsIn(built), built.failures]).toEqual([{ main: ['k'] }, []]);
  });

  it("tells a library that we lack from the student's mistakes", async () => {
    const built = await buildOf({
      'library.cu': `#include <course_library.h>\nCourseImage image;\n${program('a')}`,
      'forgotten.cu': `\n#include "mine.h"\n${program('b')}`,
      'lab/course.cu': `#include "../kit/timing.h"\n${program('f')}`,
      'lab/own.cu': `#include "../lab/mine.h"\n${program('g')}`,
      'outside.cu': `#include "/home/ana/course/timing.h"\n${program('c')}`,
      'parent.cu': `#include "../common/timing.h"\n${program('d')}`,
      'textbook.cu': `#include "book.h"\n${program('e')}`,
      'unlinked.cu': 'void absent();\nint main() {\n  absent();\n}\n',
    });
    expect(built.programs).toEqual([]);
    expect(built.failures.map(({ file, line, missingDependency }) => [file, line, missingDependency])).toEqual([
      ['forgotten.cu', 2, false],
      ['lab/course.cu', 1, true],
      ['lab/own.cu', 1, false],
      ['library.cu', 1, true],
      ['outside.cu', 1, true],
      ['parent.cu', 1, true],
      ['textbook.cu', 1, true],
      ['unlinked.cu', 3, false],
    ]);
  });

  it('takes file names as text', async () => {
    const names = ['-o práctica 1/a, b;c', 'it\'s $(false) `false` "x"'];
    const built = await buildOf(Object.fromEntries(names.map((name) => [`${name}.cu`, program('k')])));
    expect([kernelsIn(built), built.failures]).toEqual([Object.fromEntries(names.map((name) => [name, ['k']])), []]);
  });

  it('follows no link out of the repository', async () => {
    const canary = await temporaryFolder({ 'README.md': 'nvcc -arch=sm_90' });
    const source = await temporaryFolder({ 'a.txt': 'text' });
    const into = await temporaryFolder();
    const links = { 'README.md': join(canary, 'README.md'), folder: canary, loop: 'loop', 'b.txt': 'a.txt' };
    for (const [name, target] of Object.entries(links)) await symlink(target, join(source, name));
    const built = await build({ source, into, sandbox, architecture: 'sm_90' });
    expect(factsIn(built)).toEqual(['no-makefile/none', 'no-readme/absent']);
    const entries = await readdir(join(into, 'tree'), { withFileTypes: true });
    expect(entries.map((entry) => [entry.name, entry.isFile()])).toEqual([
      ['a.txt', true],
      ['b.txt', true],
    ]);
  });
});

describe("without C++17's special functions", () => {
  it('builds a source that needs what they bring in, and reports no repair for it', async () => {
    const needy = 'double most = std::max(std::beta(1.0, 2.0), std::numeric_limits<double>::min());\n';
    const built = await buildOf({ 'a.cu': needy + program('first') });
    expect(kernelsIn(built)).toEqual({ a: ['first'] });
    expect(factsIn(built)).toEqual(['no-makefile/none']);
  });

  it.each([
    ['its source', { 'a.cu': 'using namespace std;\nCLASH' }],
    ['a header', { 'a.cu': '#include "open.h"\nCLASH', 'open.h': 'using  namespace std;\n' }],
  ])('does not build a program that nvcc refuses for a clash with them, when %s opens std', async (_, files) => {
    const clash = `float beta;\nfloat twice() { return 2 * beta; }\n${program('first')}`;
    const built = await buildOf({ ...files, 'a.cu': files['a.cu'].replace('CLASH', clash) });
    expect(built.failures).toMatchObject([{ message: expect.stringContaining('ambiguous') }]);
  });
});
