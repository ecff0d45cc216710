import assert from 'node:assert/strict';
import { createInterface } from 'node:readline';
import Docker from 'dockerode';
import { containerLabel } from '../../../workers/sandbox/docker/container-options.ts';
import type { Engine } from './engine.ts';

function assertConfined({ Config, HostConfig, Mounts }: Docker.ContainerInspectInfo): void {
  assert.equal(Config.User, '60600:60599');
  assert.equal(HostConfig.NetworkMode, 'none');
  assert.deepEqual([HostConfig.CapDrop, HostConfig.CapAdd ?? []], [['ALL'], []]);
  // The engine's socket and the secrets lie outside the jobs folder.
  for (const { Source, RW } of Mounts) assert(/-jobs\/./.test(Source) && !RW, `A job mounts ${Source}.`);
  assert.doesNotMatch(JSON.stringify(Config), /DATABASE_URL|REDIS_URL|SECRET_KEY|ADMIN_TOKEN/);
}

/** Asks the engine what each job's container was given while `work` ran, and throws if it was too much. */
export async function withJobsWatched<T>({ socketPath }: Engine, work: () => Promise<T>): Promise<T> {
  const docker = new Docker({ socketPath });
  const watching = new AbortController();
  const filters = { label: [containerLabel], event: ['create'] };
  const events = await docker.getEvents({ filters, abortSignal: watching.signal });
  const inspections: Promise<Docker.ContainerInspectInfo | null>[] = [];
  createInterface(events)
    .on('error', (error) => assert(watching.signal.aborted, error))
    .on('line', (line) => {
      // A short job may be gone already.
      inspections.push(
        docker
          .getContainer(JSON.parse(line).Actor.ID)
          .inspect()
          .catch(() => null),
      );
    });
  const result = await work().finally(() => watching.abort());
  const jobs = (await Promise.all(inspections)).filter((job) => job !== null);
  assert(jobs.length > 0, 'No job ran in a container.');
  jobs.forEach(assertConfined);
  console.log(`        ${jobs.length} of ${inspections.length} job containers inspected: all confined`);
  return result;
}
