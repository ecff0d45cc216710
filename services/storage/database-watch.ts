import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';

/** Detects database outages, to tell a job that failed because of one from a job that failed by itself. */
export interface DatabaseWatch {
  /** Returns a marker of the present moment, for `wasLostSince`. */
  mark(): number;
  /** Waits until Postgres answers, and says whether it has been out of reach since the mark. */
  wasLostSince(mark: number, signal: AbortSignal): Promise<boolean>;
  isUp(): boolean;
  close(): Promise<void>;
}

/** The watch for an embedded database, which cannot be lost while its process lives. */
export const neverLost: DatabaseWatch = {
  mark: () => 0,
  wasLostSince: async () => false,
  isUp: () => true,
  close: async () => {},
};

const pingMs = 1000;
const silenceMs = 5000;

/**
 * Holds one connection and pings it. An outage ends that connection, so a new connection or a failed ping reveals it.
 */
export function watchPostgres(connectionString: string): DatabaseWatch {
  const timeouts = { connectionTimeoutMillis: silenceMs, query_timeout: silenceMs };
  const pool = new pg.Pool({ connectionString, max: 1, idleTimeoutMillis: 0, ...timeouts });
  let connections = 0;
  let failures = 0;
  let up = true;
  pool.on('connect', () => connections++).on('error', () => {});
  const mark = () => Math.max(connections, 1) + failures;

  async function ping(): Promise<boolean> {
    up = await pool.query('SELECT 1').then(
      () => true,
      () => false,
    );
    if (!up) failures++;
    return up;
  }
  void ping();
  const pinging = setInterval(ping, pingMs).unref();

  return {
    mark,
    async wasLostSince(then, signal) {
      while (!(await ping())) await sleep(pingMs, undefined, { signal });
      return mark() !== then;
    },
    isUp: () => up,
    close() {
      clearInterval(pinging);
      return pool.end();
    },
  };
}
