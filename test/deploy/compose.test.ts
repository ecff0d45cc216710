// These tests only read the Compose files. `npm run bench compose` runs the stack.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { loadConfig } from '../../services/runtime/config.ts';
import { graderSettingsFromEnv } from '../../workers/settings/grader-settings.ts';
import { packageRoot } from '../../workers/system/package-root.ts';
import { temporaryFolder } from '../support/temporary-folder.ts';

interface Service {
  [key: string]: unknown;
  build?: { context: string; dockerfile: string; target: string; args?: Record<string, string> };
  environment?: Record<string, string>;
  healthcheck?: { test: string[] };
  cap_add?: string[];
  entrypoint?: string[];
}

const textOf = (...path: string[]) => readFileSync(join(packageRoot, ...path), 'utf8');

/** The services of a Compose file, with every variable at its default. */
function servicesIn(file: string): Record<string, Service> {
  const text = textOf(file).replace(/\$\{\w+:-([^}]*)\}/g, '$1');
  return parse(text, { merge: true, logLevel: 'error' }).services;
}

const main = servicesIn('docker-compose.yml');
const everywhere = readdirSync(packageRoot)
  .filter((file) => /^docker-compose.*\.yml$/.test(file))
  .flatMap((file) => Object.entries(servicesIn(file)));
const namesOf = (services: [string, Service][], has: (service: Service) => unknown) =>
  services.filter(([, service]) => has(service)).map(([name]) => name);

it("gives the engine's socket to the worker alone, and privileges to nobody", () => {
  expect(namesOf(everywhere, (service) => JSON.stringify(service).includes('docker.sock'))).toEqual(['worker']);
  expect(namesOf(everywhere, (service) => service.privileged || service.pid || service.devices)).toEqual([]);
  expect(everywhere.flatMap(([, { cap_add = [] }]) => cap_add)).toEqual(['NET_BIND_SERVICE', 'DAC_OVERRIDE']);
});

it('opens nothing to the network by default', () => {
  expect(Object.values(main).flatMap(({ ports = [] }) => ports)).toMatchObject([{ host_ip: '127.0.0.1' }]);
});

it('checks the health of everything that keeps running', () => {
  expect(namesOf(everywhere, ({ restart, healthcheck }) => restart && healthcheck).sort()).toEqual(
    namesOf(everywhere, ({ restart }) => restart).sort(),
  );
  expect(namesOf(Object.entries(main), ({ restart }) => !restart)).toEqual(['sandbox-image', 'secrets']);
});

it("gives the worker settings that it reads, with all of a job's files in the shared folder", () => {
  const { environment = {}, healthcheck } = main.worker ?? {};
  const { lane, sandbox, cache } = graderSettingsFromEnv(environment);
  expect({ lane, ...sandbox }).toMatchObject({ lane: 'gpu', kind: 'docker', image: main['sandbox-image']?.image });
  expect([environment.TMPDIR, cache]).toEqual([sandbox.sharedFolder, `${sandbox.sharedFolder}/cache`]);
  expect(healthcheck?.test.at(-1)).toBe(`${loadConfig(environment).workerPort}`);
  expect(graderSettingsFromEnv(servicesIn('docker-compose.cpu.yml').worker?.environment ?? {}).lane).toBe('cpu');
});

it.each(['secrets', 'sandbox-image'])('stops at %s, with the reason, when Docker came from snap', async (name) => {
  const folder = await temporaryFolder({
    snap: '9 8 0:5 / / rw - overlay overlay rw,upperdir=/var/snap/docker/common/var-lib-docker/overlay2/1/diff\n',
    packaged: '9 8 0:5 / / rw - overlay overlay rw,upperdir=/var/lib/docker/overlay2/1/diff\n',
  });
  // Compose turns `$$` into `$`.
  const script = main[name]?.entrypoint?.[2]?.replaceAll('$$', '$') ?? '';
  const startWith = (mounts: string) =>
    execa('sh', ['-c', script.replace('/proc/self/mountinfo', join(folder, mounts)), 'sh', 'echo', 'started'], {
      reject: false,
    });
  expect(await startWith('packaged')).toMatchObject({ exitCode: 0, stdout: 'started' });
  expect(await startWith('snap')).toMatchObject({ exitCode: 1, stdout: '', stderr: expect.stringContaining('snap') });
});

it('waits longer for a stop than a drain may take', () => {
  const grace = `1m${loadConfig({}).timeouts.drainMs / 1000}s`;
  expect([main.api?.stop_grace_period, main.worker?.stop_grace_period]).toEqual([grace, grace]);
});

it("builds targets that exist, with the Dockerfiles' own pinned versions", () => {
  const builds = Object.values(main).flatMap(({ build }) => build ?? []);
  expect(builds).toHaveLength(4);
  for (const { context, dockerfile, target, args = {} } of builds) {
    const text = textOf(context, dockerfile);
    expect(text).toContain(` AS ${target}\n`);
    expect(Object.fromEntries([...text.matchAll(/^ARG (\w+)=(.*)/gm)].map((match) => match.slice(1)))).toEqual(args);
  }
  expect(textOf('scripts/set-up.sh')).toContain(`cuda-version=${main['sandbox-image']?.build?.args?.NVCC_RELEASE} `);
});

it('lets everything that the package holds into the build', () => {
  const letIn = textOf('.dockerignore').match(/(?<=^!).*/gm) ?? [];
  const files: string[] = JSON.parse(textOf('package.json')).files;
  const sources = files.filter((path) => !/^(!|dist\/)/.test(path));
  expect(sources.filter((path) => !letIn.some((folder) => `${path}/`.startsWith(`${folder}/`)))).toEqual([]);
});
