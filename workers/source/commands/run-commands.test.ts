// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are make and shell text
import { describe, expect, it } from 'vitest';
import { temporaryFolder } from '../../../test/support/temporary-folder.ts';
import { runCommands, usageCommands } from './run-commands.ts';

const add = { path: 'bin/add', sources: ['src/add.cu'] };
const main = (body: string) => `int main(int argc, char** argv) {\n${body}\n}`;

async function commandsOf(files: Record<string, string>, programs = [add]) {
  const sources = Object.fromEntries(programs.flatMap(({ sources }) => sources.map((file) => [file, main('')])));
  return runCommands(await temporaryFolder({ ...sources, ...files }), programs);
}

async function linesOf(files: Record<string, string>): Promise<string[] | undefined> {
  return (await commandsOf(files)).get(add.path)?.map(({ origin, args }) => [`${origin}:`, ...args].join(' '));
}

it('puts what the author wrote before our guesses, each once and with its place', async () => {
  const commands = await commandsOf({
    'src/add.cu': main('int n = atoi(argv[1]);'),
    'run.sh': './bin/add 4\n./bin/add 2',
    'README.md': '# Use\n\n    ./bin/add 3',
    Makefile: 'run:\n\t./bin/add 2\n\t./bin/add',
    'warpgrade.yml': 'run:\n  - bin/add 1 "a b"',
  });
  expect(commands.get(add.path)?.map(({ origin, args, at }) => [origin, args, at.file, at.line])).toEqual([
    ['hints', ['1', 'a b'], 'warpgrade.yml', 2],
    ['makefile', ['2'], 'Makefile', 2],
    ['readme', ['3'], 'README.md', 3],
    ['script', ['4'], 'run.sh', 1],
    ['none', [], null, null],
    ['source', ['4096'], 'src/add.cu', null],
    ['source', ['512'], 'src/add.cu', null],
  ]);
});

it.each([
  ['variables', 'N ?= 10\nN ?= 20\nA = $(N)\nA += ${B}\nB := 7\nrun:\n\t@./bin/add $(A) $(UNSET) > log 2>&1', '10 7'],
  ['automatic variables and CRLF', 'P = bin/add\r\nrun: $(P)\r\n\t./$< 5 \\\r\n\t 6\r\n', '5 6'],
  ['a shell loop', 'test:\n\tfor n in 8 16; do ./bin/add $$n; done', '8'],
  ['a change of folder', 'run: ; cd bin && ./add 9 | tee log', '9'],
  ['a compile line before it', 'bin/add:\n\tnvcc -o bin/add src/add.cu\n\tstrip bin/add -s\nrun:\n\tbin/add 1', '1'],
])('reads a Makefile with %s', async (_, Makefile, args) => {
  expect(await linesOf({ Makefile })).toEqual([`makefile: ${args}`, 'none:']);
});

it.each([
  ['arithmetic in a loop', 'for i in {10..20}\ndo\n  N=$((2**$i))\n  ./bin/add $N 256\ndone', '1024 256'],
  ['a counting loop', 'for ((i = 3; i < 9; i++)); do ./bin/add $((i * (1 + 1))); done', '6'],
  ['an array', 'sizes=(100 200)\nfor n in "${sizes[@]}"; do ./bin/add "$n" ${1:-32}; done', '100 32'],
  ['a profiler', 'ncu -o out/add --set full ./bin/add 64 # small', '64'],
  ['its own name for the program', 'nvcc src/add.cu -o lab\n./lab 12', '12'],
])('reads a script with %s', async (_, script, args) => {
  expect(await linesOf({ 'job.sh': script })).toEqual([`script: ${args}`, 'none:']);
});

it.each([
  ['Run it with `./add 1000`, for example.', '1000'],
  ['```\n$ make && ./bin/add -n 50\n```', '-n 50'],
  ['> .\\add.exe 20', '20'],
])('reads the README line %j', async (text, args) => {
  expect(await linesOf({ 'README.md': text })).toEqual([`readme: ${args}`, 'none:']);
});

it('leaves out placeholders, prose, and whatever needs a real shell or make', async () => {
  const files = {
    'README.md': '`./bin/add <size>`\n./bin/add N\n./bin/add [n]\nadd sums two vectors',
    'a.sh': './bin/add $(nproc)\n./bin/add $1\n# ./bin/add 5\necho ./bin/add 6\n./bin/add $((constructor))',
    Makefile: 'A = $(A)$(A)\nrun:\n\t./bin/add $(shell nproc)\n\t./bin/add $(A)',
  };
  expect(await linesOf(files)).toEqual(['none:']);
});

it('keeps apart programs of one name in different folders', async () => {
  const programs = ['a', 'b'].map((folder) => ({ path: `${folder}/task`, sources: [`${folder}/task.cu`] }));
  const commands = await commandsOf({ 'b/run.sh': './task 2', 'c/run.sh': './task 3' }, programs);
  expect([...commands.values()].map(([first]) => first?.args)).toEqual([[], ['2']]);
});

it.each([
  ['echo "2 100" | ./bin/add', '2 100\n'],
  ["printf '1\\n0' | ./bin/add", '1\n0\n'],
  ['./bin/add <<< 7', '7\n'],
  ['./bin/add < data/in.txt', '5 6'],
])('types what the README line %j gives, and not our own answers', async (line, input) => {
  const files = { 'README.md': `\`${line}\``, 'data/in.txt': '5 6', 'src/add.cu': main('int n; scanf("%d", &n);') };
  expect((await commandsOf(files)).get(add.path)[0]).toMatchObject({ origin: 'readme', args: [], input });
});

describe('guesses', () => {
  it.each([
    ['int n = atoi(argv[1]), threads = std::stoi(argv[2]);', 'source: 4096 256'],
    ['int n = atoi(argv[1]); int block_dim = atoi(argv[2]); int y = threadIdx.y;', 'source: 64 16'],
    ['int n = atoi(argv[1]); malloc(n * n);', 'source: 64'],
    ['sscanf(argv[1], "%d", &valuesPerThread); // argv[2]', 'source: 4'],
    ['if (argc != 4) printf("Uso: %s <filas> <columnas> <0/1 comprobar>\\n", argv[0]);', 'source: 64 64 1'],
    ['int n = atoi(argv[1]); char* kind = argv[2]; if (!strcmp(kind, "uniform")) {}', 'source: 4096 uniform'],
    ['int n = 1; n = getCmdLineArgumentInt(argc, (const char**)argv, "n") ?: n;', 'source: -n=4096'],
    ["int size; switch (getopt(argc, argv, o)) { case 's': size = atoi(optarg); }", 'source: -s 4096'],
    ['int n = 1 << 20; if (argc > 1) n = atoi(argv[1]);', 'none:'],
    ['int n = argc > 1 ? atoi(argv[1]) : 1000;', 'none:'],
  ])('from %s', async (body, first) => {
    const commands = (await commandsOf({ 'src/add.cu': main(body) })).get(add.path);
    const { origin, args } = commands.find(({ mayLackArguments }) => !mayLackArguments);
    expect(commands[0].args).toEqual([]);
    expect([`${origin}:`, ...args].join(' ')).toBe(first);
  });

  it.each([
    ['Usage: ./add <length> <threads per block> [seed]\n', ['4096', '256']],
    ['Error\nuso: add --filas=F -r RADIO', ['--filas=64', '-r', '2']],
    ['Memory usage is low', undefined],
  ])('from the output %j', async (output, args) => {
    const tree = await temporaryFolder({ 'src/add.cu': main('') });
    expect((await usageCommands(tree, add, output))[0]?.args).toEqual(args);
  });
});
