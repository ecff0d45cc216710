import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';

/** Tells a job that failed because Postgres was away from one that failed by itself, whatever it threw. */
export interface DatabaseWatch {
  /** Marks the present. */
  mark(): number;
  /** Waits until Postgres answers, and says whether it has been out of reach since the mark. */
  wasLostSince(mark: number, signal: AbortSignal): Promise<boolean>;
  isUp(): boolean;
  close(): Promise<void>;
}

/** An embedded database lives and dies with its process. */
export const neverLost: DatabaseWatch = {
  mark: () => 0,
  wasLostSince: async () => false,
  isUp: () => true,
  close: async () => {},
};

const pingMs = 1000;
const silenceMs = 5000;

/** Holds one connection and pings it. A restart, a cut or a long silence ends it, so its successors count outages. */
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
