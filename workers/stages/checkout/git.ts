import { execa } from 'execa';

/** git ran and exited with an error. */
export class GitFailure extends Error {
  override readonly name = 'GitFailure';
}

/** git printed more than the caller was willing to hold. */
export class GitOverflow extends Error {
  override readonly name = 'GitOverflow';
}

export type Git = (args: string[], input?: string) => Promise<Buffer>;

const mostOutputBytes = 16 * 2 ** 20;

/** A small pack can describe an object of many gigabytes, which git would otherwise rebuild in memory. */
const largestAllocation = '512m';

const fixedSettings = [
  'protocol.allow=never',
  'protocol.http.allow=always',
  'protocol.https.allow=always',
  // Refusing redirects also stops a server of the dumb protocol from naming another host as an alternate.
  'http.followRedirects=false',
  // Keeps the download packed, so that its size on disk is its size on the wire.
  'fetch.unpackLimit=1',
  'maintenance.auto=false',
  'gc.auto=0',
];

/** Runs git on `gitDir`, cut off from the operator's settings and credentials, until `signal` aborts. */
export function gitIn(gitDir: string, settings: string[], signal: AbortSignal, env: Record<string, string> = {}): Git {
  const flags = [...fixedSettings, ...settings].flatMap((setting) => ['-c', setting]);
  return async (args, input = '') => {
    signal.throwIfAborted();
    const child = execa('git', [...flags, ...args], {
      cwd: gitDir,
      input,
      encoding: 'buffer',
      stripFinalNewline: false,
      maxBuffer: mostOutputBytes,
      reject: false,
      // The transport is a grandchild, so stopping a fetch takes a process group.
      detached: true,
      extendEnv: false,
      env: {
        ...env,
        PATH: process.env.PATH,
        GIT_SSL_CAINFO: process.env.GIT_SSL_CAINFO,
        HOME: gitDir,
        LC_ALL: 'C',
        GIT_DIR: gitDir,
        GIT_CONFIG_NOSYSTEM: '1',
        GIT_TERMINAL_PROMPT: '0',
        GIT_NO_REPLACE_OBJECTS: '1',
        GIT_ALLOC_LIMIT: largestAllocation,
      },
    });
    const stop = () => killGroup(child.pid);
    signal.addEventListener('abort', stop);
    const result = await child;
    signal.removeEventListener('abort', stop);

    signal.throwIfAborted();
    if (result.isMaxBuffer) throw new GitOverflow();
    if (result.exitCode === undefined)
      throw new Error(`git could not be run: ${result.originalMessage ?? result.signal}`);
    if (result.exitCode !== 0) throw new GitFailure(Buffer.from(result.stderr).toString());
    return Buffer.from(result.stdout);
  };
}

function killGroup(leader: number | undefined): void {
  try {
    if (leader !== undefined) process.kill(-leader, 'SIGKILL');
  } catch {
    // The process group has already ended.
  }
}
