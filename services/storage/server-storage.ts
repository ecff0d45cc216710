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

/** A new connection has to prepare every statement again, just when a rush has begun. */
const idleTimeoutMillis = 10 * 60_000;

/** One connection, which the caller ends. */
export async function connectToPostgres(databaseUrl: string): Promise<pg.Client> {
  // Its loss also fails the query in hand, which is where it is reported.
  const session = new pg.Client(postgresAt(databaseUrl)).on('error', () => {});
  await session.connect().catch((error: unknown) => {
    throw new Error(`Cannot connect to Postgres at DATABASE_URL: ${messageOf(error)}`);
  });
  return session;
}

/** Postgres and Redis by URL. Both must be up at the start; afterwards both connections mend themselves. */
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
      // Closing a queue waits for Redis.
      if (redis.status === 'ready') await queues.close();
      redis.disconnect();
      await db.$disconnect();
    },
  };
}
