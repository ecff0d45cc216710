import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { GitAccess } from '../../../core/git/git-access.ts';
import { parseRepositoryUrl } from '../../../core/git/repository-address.ts';

export interface Transport {
  url: string;
  settings: string[];
  /** Secrets go here and not into `settings`, which every process on the host can read. */
  env: Record<string, string>;
}

interface Remote {
  url: string;
  /** The address that the host resolved to when it was checked. */
  address: string;
  allowedHosts: readonly string[];
}

const hostAlias = 'warpgrade-git';

/**
 * How git reaches a repository with a course's credential. Files that ssh needs go into `gitDir`, and are removed with
 * it.
 */
export async function transportFor(access: GitAccess | undefined, remote: Remote, gitDir: string): Promise<Transport> {
  if (!access) return { url: remote.url, settings: [], env: {} };
  if (access.kind === 'token') {
    const header = `Authorization: Basic ${Buffer.from(`${access.user}:${access.token}`).toString('base64')}`;
    const env = { GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: 'http.extraHeader', GIT_CONFIG_VALUE_0: header };
    return { url: remote.url, settings: [], env };
  }

  const { hostname, pathname } = new URL(remote.url);
  // The operator's rule on hosts and ports holds for SSH too.
  parseRepositoryUrl(`https://${hostname}:${access.sshPort}/`, remote.allowedHosts);
  const files = {
    'ssh-key': access.privateKey,
    'ssh-hosts': access.hostKeys.map((key) => `${hostAlias} ${key}\n`).join(''),
    'ssh-config': [
      `HostName ${remote.address}`,
      `HostKeyAlias ${hostAlias}`,
      `IdentityFile "${join(gitDir, 'ssh-key')}"`,
      `UserKnownHostsFile "${join(gitDir, 'ssh-hosts')}"`,
      'GlobalKnownHostsFile /dev/null',
      'StrictHostKeyChecking yes',
      'UpdateHostKeys no',
      'IdentitiesOnly yes',
      'IdentityAgent none',
      'BatchMode yes',
      'ServerAliveInterval 20',
      '',
    ].join('\n'),
  };
  for (const [name, text] of Object.entries(files)) await writeFile(join(gitDir, name), text, { mode: 0o600 });
  return {
    url: `ssh://${access.user}@${hostname}:${access.sshPort}${pathname}`,
    settings: ['protocol.ssh.allow=always'],
    env: { GIT_SSH_COMMAND: 'ssh -F "$SSH_CONFIG"', SSH_CONFIG: join(gitDir, 'ssh-config'), GIT_SSH_VARIANT: 'ssh' },
  };
}
