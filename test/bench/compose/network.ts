import assert from 'node:assert/strict';
import { connect, createServer } from 'node:net';
import { networkInterfaces } from 'node:os';
import { execa } from 'execa';
import { serveExamples } from '../../../services/demo/example-repositories.ts';
import { withScratch } from '../../../workers/system/scratch.ts';

/** These stand for the main host and for two students' computers. */
export const hostAddress = '10.99.0.1';
export const studentAddresses = ['10.99.0.2', '10.99.0.3'] as const;

const gitPort = 8000;
export const gitHost = `${hostAddress}:${gitPort}`;
export const repoUrl = `http://${gitHost}/model.git`;

/** Gives an empty network namespace its addresses, and a Git server with the model submission. */
export async function withNetwork(work: () => Promise<void>): Promise<void> {
  assert.deepEqual(networkInterfaces(), {}, 'This changes the network, so it runs only in a namespace that has none.');
  await execa`ip link set lo up`;
  for (const address of [hostAddress, ...studentAddresses]) await execa`ip address add ${address}/32 dev lo`;
  await withScratch(async (folder) => {
    const repositories = await serveExamples(folder);
    // The examples are served on loopback, which a container cannot reach.
    const forwarder = createServer((socket) => {
      const server = connect(Number(repositories.host.split(':')[1]), '127.0.0.1');
      socket.on('error', () => server.destroy()).pipe(server);
      server.on('error', () => socket.destroy()).pipe(socket);
    }).listen(gitPort, hostAddress);
    await work().finally(() => Promise.all([forwarder.close(), repositories.close()]));
  });
}
