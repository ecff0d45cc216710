import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';

export interface ServeProcess {
  url: string;
  /** The process's peak memory so far. */
  peakMebibytes(): number;
  cpuSeconds(): number;
  close(): Promise<void>;
}

const command = fileURLToPath(new URL('../../../services/cli/main.js', import.meta.url));
const ticksPerSecond = 100;

/** `warpgrade serve` in a process of its own, as it is deployed. */
export async function startServe(env: Record<string, string>): Promise<ServeProcess> {
  const child = execa(process.execPath, [...process.execArgv, command, 'serve', '--port', '0'], {
    env,
    stdout: 'ignore',
    reject: false,
  });
  const url = await new Promise<string>((resolve, reject) => {
    child.stderr.on('data', (chunk) => {
      const address = /listening on ([^;]+)/.exec(String(chunk))?.[1];
      if (address) resolve(address);
    });
    child.then(({ stderr }) => reject(new Error(`serve did not start: ${stderr}`)));
  });
  const proc = (file: string) => readFileSync(`/proc/${child.pid}/${file}`, 'utf8');
  return {
    url,
    peakMebibytes: () => Math.round(Number(/VmHWM:\s+(\d+)/.exec(proc('status'))?.[1]) / 1024),
    cpuSeconds() {
      const [user, system] = proc('stat').split(') ')[1]?.split(' ').slice(11, 13) ?? [];
      return (Number(user) + Number(system)) / ticksPerSecond;
    },
    async close() {
      child.kill();
      await child;
    },
  };
}
