import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import ssh2 from 'ssh2';

export const sshKeyPair = (): { private: string; public: string } =>
  ssh2.utils.generateKeyPairSync('ecdsa', { bits: 256 });

/** Serves one repository over SSH on loopback, to the holder of one key. */
export async function startSshGitServer(gitDir: string, publicKey: string) {
  const host = sshKeyPair();
  const server = new ssh2.Server({ hostKeys: [host.private] }, (client) => {
    client.on('error', () => client.end());
    client.on('authentication', (attempt) => {
      const isKnown = attempt.method === 'publickey' && publicKey.includes(attempt.key.data.toString('base64'));
      if (isKnown) attempt.accept();
      else attempt.reject(['publickey']);
    });
    client.on('session', (acceptSession) =>
      acceptSession().on('exec', (accept) => {
        const channel = accept();
        const git = spawn('git', ['upload-pack', gitDir]);
        channel.pipe(git.stdin);
        git.stdout.pipe(channel, { end: false });
        git.on('close', (code) => {
          channel.exit(code ?? 1);
          channel.end();
        });
      }),
    );
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { port: (server.address() as AddressInfo).port, hostKey: host.public, close: () => void server.close() };
}
