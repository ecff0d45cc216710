// Follows docs/deploy.md from the first start to a restored backup. It must run in a new network namespace.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { type Client, submitAndWait } from '../../../services/demo/submit-and-wait.ts';
import { queueStateSchema } from '../../../services/queue/contract.ts';
import { assertModelGrade } from '../model-grade.ts';
import { timed } from '../timed.ts';
import { call, clientOf, signIn } from './client.ts';
import { type Engine, withEngine } from './engine.ts';
import { type Host, newHost } from './host.ts';
import { withJobsWatched } from './job-containers.ts';
import { gitHost, hostAddress, repoUrl, withNetwork } from './network.ts';
import { domain, enterThroughProxy, uploadLargestReport } from './proxy.ts';

const loopback = 'http://127.0.0.1:3000';
const up = ['up', '--no-build', '--wait'];
const layers = (...names: string[]) =>
  `COMPOSE_FILE=docker-compose.yml${names.map((name) => `:docker-compose.${name}.yml`).join('')}`;
const secret = (main: Host, name: string) => main.compose('exec', 'api', 'warpgrade-secrets', name);
const grades = async (client: Client) => (await call(client, '/api/v1/assignments/ec4/grades.csv')).text();

async function firstStart(engine: Engine, main: Host): Promise<Client> {
  await main.set(layers('cpu'), `WARPGRADE_GIT_HOSTS=${gitHost}`);
  await timed('first start, until every service is healthy', () => main.compose(...up));
  const client = clientOf(loopback, await secret(main, 'admin-token'));
  await signIn(main, client);
  const grade = await withJobsWatched(engine, () =>
    timed('from POST to the grade', () => submitAndWait(client, { student: 'ana', repoUrl }, () => {})),
  );
  console.log(assertModelGrade(grade));
  console.log(await main.compose('run', '--rm', 'worker', 'doctor'));
  return client;
}

async function restartBehindProxy(main: Host, plain: Client): Promise<Client> {
  const before = await grades(plain);
  await main.compose('down');
  await main.set(
    layers('cpu', 'https', 'share'),
    `WARPGRADE_DOMAIN=${domain}`,
    'WARPGRADE_TLS=internal',
    `WARPGRADE_SHARE_ADDRESS=${hostAddress}`,
  );
  await timed('start again, behind the proxy', () => main.compose(...up));
  const client = await enterThroughProxy(main, plain.token);
  assert.equal(await grades(client), before);
  return client;
}

/** Stops the worker in the middle of an examination, which it has to finish. */
async function gradeThroughRestart(engine: Engine, host: Host, client: Client): Promise<void> {
  const restart = async () => {
    await timed('the worker drains', () => host.compose('stop', 'worker'));
    assert.equal(await host.compose('ps', '--all', '--format', '{{.ExitCode}}', 'worker'), '0');
    const { backlog } = queueStateSchema.parse(await (await call(client, '/api/v1/courses/1/queue')).json());
    assert.equal(backlog.examine, 0);
    await host.compose(...up);
  };
  const stages: string[] = [];
  const progress = new EventTarget();
  const [grade] = await withJobsWatched(engine, () =>
    Promise.all([
      submitAndWait(client, { student: 'luis', repoUrl }, (stage) => {
        stages.push(stage);
        progress.dispatchEvent(new Event(stage));
      }),
      once(progress, 'observe', { signal: client.signal }).then(restart),
    ]),
  );
  console.log(`${assertModelGrade(grade)}\n        seen through the proxy: ${stages.join(', ')}`);
}

async function gradeOnSecondHost(engine: Engine, main: Host, second: Host, client: Client): Promise<void> {
  await second.set(await secret(main, 'worker-env'), layers('worker', 'cpu'));
  await engine.docker('tag', 'warpgrade-worker', 'second-worker');
  await main.compose('stop', 'worker');
  await timed('a second host joins', () => second.compose(...up));
  assert.equal(await second.compose('ps', '--services'), 'worker');
  await gradeThroughRestart(engine, second, client);
  await second.compose('stop');
}

/** Every volume goes, so the stack comes back with new secrets. */
async function restoreFromBackup(main: Host, old: Client): Promise<void> {
  const before = await grades(old);
  await main.shell('docker compose exec -T api warpgrade backup - > warpgrade.backup');
  const key = await secret(main, 'secret-key');
  await main.compose('down', '--volumes');
  await main.set(layers('cpu'), `WARPGRADE_SECRET_KEY=${key}`);
  await main.shell('docker compose run --rm -T api restore - < warpgrade.backup');
  await main.compose(...up, 'api');
  const client = clientOf(loopback, await secret(main, 'admin-token'));
  assert.notEqual(client.token, old.token);
  assert.equal(await grades(client), before);
}

async function operate(engine: Engine): Promise<void> {
  const main = await newHost(engine, 'warpgrade');
  const second = await newHost(engine, 'second');
  try {
    const client = await restartBehindProxy(main, await firstStart(engine, main));
    await gradeOnSecondHost(engine, main, second, client);
    await timed('a report of 25 MiB goes through the proxy and back', () => uploadLargestReport(client));
    await timed('backup, and restore into new volumes', () => restoreFromBackup(main, client));
  } catch (error) {
    for (const host of [main, second]) console.error(await host.compose('logs', '--tail', '30'));
    throw error;
  } finally {
    for (const host of [second, main]) await host.compose('down', '--volumes', '--timeout', '5');
  }
}

const folder = process.argv[2] ?? assert.fail('It needs the folder that holds the images.');
await withNetwork(() => withEngine(folder, 'managed', operate));
