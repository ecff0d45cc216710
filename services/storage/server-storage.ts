import { once } from 'node:events';
import { PrismaPg } from '@prisma/adapter-pg';
import { createRedisBackend, withBackend } from 'bullmq';
import { Redis } from 'ioredis';
import pg from 'pg';
import { type Logger, messageOf } from '../runtime/log.ts';
import { transactionOptions } from './database.ts';
import { watchPostgres } from './database-watch.ts';
import { PrismaClient } from './generated/client.ts';
import { createQueues } from './job-queues.ts';
import { migrate } from './migrate.ts';
import { statementName } from './prepared.ts';
import type { Storage } from './storage.ts';

const postgresAt = (connectionString: string) => ({
  connectionString,
  connectionTimeoutMillis: 10_000,
  keepAlive: true,
});

/** Idle connections are kept for long, because a new one has to prepare every statement again. */
const idleTimeoutMillis = 10 * 60_000;

/** Opens a single connection, which the caller must end. */
export async function connectToPostgres(databaseUrl: string): Promise<pg.Client> {
  // The error event is ignored, because a lost connection also fails the current query, which reports it.
  const session = new pg.Client(postgresAt(databaseUrl)).on('error', () => {});
  await session.connect().catch((error: unknown) => {
    throw new Error(`Cannot connect to Postgres at DATABASE_URL: ${messageOf(error)}`);
  });
  return session;
}

/** Opens Postgres and Redis. Both must be up at the start, and both connections reconnect by themselves afterwards. */
export async function openServerStorage(databaseUrl: string, redisUrl: string, log: Logger): Promise<Storage> {
  const session = await connectToPostgres(databaseUrl);
  await migrate(session).finally(() => session.end());

  // BullMQ's workers require that commands wait out a disconnection.
  const redis = new Redis(redisUrl, { maxRetriesPerRequest: null });
  await once(redis, 'ready').catch((error: unknown) => {
    redis.disconnect();
    throw new Error(`Cannot connect to Redis at REDIS_URL: ${messageOf(error)}`);
  });
  redis.on('error', (err) => log.warn({ err }, 'Redis connection failed'));

  const adapter = new PrismaPg(
    { ...postgresAt(databaseUrl), idleTimeoutMillis },
    {
      statementNameGenerator: statementName,
      onPoolError: (err) => log.warn({ err }, 'Postgres connection failed'),
    },
  );
  const db = new PrismaClient({ adapter, transactionOptions });
  const queues = createQueues(withBackend(createRedisBackend), redis, log);
  return {
    db,
    queues,
    queuesConnected: () => redis.status === 'ready',
    watchDatabase: () => watchPostgres(databaseUrl),
    async close() {
      // Closing a queue waits for Redis, so it is skipped while Redis is unreachable.
      if (redis.status === 'ready') await queues.close();
      redis.disconnect();
      await db.$disconnect();
    },
  };
}
