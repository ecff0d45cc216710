import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { z } from 'zod';
import { parseGitHosts } from '../../core/git/repository-address.ts';

const count = z.coerce.number().int().positive();
const portNumber = z.coerce.number().int().min(0).max(65535);

const seconds = z.coerce.number().positive().max(86_400);
const minuteMs = 60_000;
const dayMs = 86_400_000;

/** A number of some unit, as milliseconds, or null for `never`. */
const periodOrNever = (unitMs: number, fallback: number) =>
  z
    .union([z.literal('never'), z.coerce.number().min(1).max(36_500)], { error: 'must be `never` or 1 to 36500' })
    .default(fallback)
    .transform((given) => (given === 'never' ? null : given * unitMs));

const jobsThatFit = (coresForEach: number): number => Math.max(2, Math.round(availableParallelism() / coresForEach));
const coresForABuild = 4;
/** An examination spends much of its time waiting for the GPU. */
const coresForAnExamination = 2;

const addressList = z
  .string()
  .transform((text) => text.split(',').flatMap((entry) => entry.trim() || []))
  .pipe(
    z.array(z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()], { error: 'must be an IP address or a CIDR range' })),
  );

const fieldsSchema = z.object({
  DATABASE_URL: z.url({ protocol: /^postgres(ql)?$/, error: 'must be a postgresql:// URL' }).optional(),
  REDIS_URL: z.url({ protocol: /^rediss?$/, error: 'must be a redis:// or rediss:// URL' }).optional(),
  WARPGRADE_ADMIN_TOKEN: z
    .string()
    .regex(/^[!-~]+$/, 'must be ASCII with no spaces')
    .optional(),
  WARPGRADE_METRICS_TOKEN: z
    .string()
    .regex(/^[!-~]{16,}$/, 'must be at least 16 ASCII characters with no spaces')
    .optional(),
  WARPGRADE_WEBHOOK_SECRET: z
    .string()
    .regex(/^whsec_[A-Za-z0-9+/]{22,}={0,2}$/, 'must be whsec_ and the output of `openssl rand -base64 32`')
    .optional(),
  WARPGRADE_SECRET_KEY: z
    .string()
    .regex(/^[A-Za-z0-9+/]{43}=$/, 'must be the output of `openssl rand -base64 32`')
    .optional(),
  WARPGRADE_GIT_HOSTS: z.string().optional(),
  WARPGRADE_LMS_HOSTS: z.string().optional(),
  WARPGRADE_LMS_POLL_SECONDS: z.coerce.number().positive().default(120),
  WARPGRADE_LMS_RETRY_SECONDS: z.coerce.number().positive().default(3600),
  WARPGRADE_DATA: z.string().default('.warpgrade'),
  WARPGRADE_HOST: z.string().default('127.0.0.1'),
  WARPGRADE_PORT: portNumber.default(3000),
  WARPGRADE_WORKER_PORT: portNumber.optional(),
  WARPGRADE_PUBLIC_URL: z.url({ protocol: /^https?$/, error: 'must be an http:// or https:// URL' }).optional(),
  WARPGRADE_RATE_LIMIT: count.default(6000),
  WARPGRADE_TRUSTED_PROXIES: addressList.default([]),
  WARPGRADE_STUDENT_BACKLOG: count.default(20),
  WARPGRADE_BACKLOG: count.default(20_000),
  WARPGRADE_CHECKOUT_JOBS: count.default(8),
  WARPGRADE_BUILD_JOBS: count.optional(),
  WARPGRADE_GPU_JOBS: count.optional(),
  WARPGRADE_REPORT_JOBS: count.default(Math.ceil(availableParallelism() / 4)),
  WARPGRADE_STUDY: z.enum(['on', 'off']).default('on'),
  WARPGRADE_DRAIN_SECONDS: seconds.default(60),
  WARPGRADE_WATCHDOG_SECONDS: seconds.default(1200),
  WARPGRADE_RECHECK_SECONDS: seconds.default(30),
  WARPGRADE_CPU_FALLBACK_MINUTES: periodOrNever(minuteMs, 30),
  WARPGRADE_KEEP_ATTEMPT_DAYS: periodOrNever(dayMs, 730),
  WARPGRADE_KEEP_STUDY_DAYS: periodOrNever(dayMs, 365),
  WARPGRADE_LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info'),
});

const settingsSchema = fieldsSchema.refine((settings) => !settings.DATABASE_URL === !settings.REDIS_URL, {
  error: 'set both DATABASE_URL and REDIS_URL, or neither for embedded storage',
});

/** How long files are kept, in milliseconds. Null keeps them for ever. */
export interface Retention {
  /** The source and reports of an attempt that does not count. */
  attemptsMs: number | null;
  /** A study's profile, and the build that an unfinished study holds. */
  studiesMs: number | null;
}

export type StorageConfig = (
  | { kind: 'embedded'; folder: string }
  | { kind: 'servers'; databaseUrl: string; redisUrl: string }
) & {
  /** Encrypts stored credentials. */
  secretKey: Buffer | undefined;
};

export interface Config {
  storage: StorageConfig;
  adminToken: string | undefined;
  /** The configured tokens that may read `/metrics`: its own, and the administrator's. */
  metricsTokens: string[];
  /** The decoded secret of the generic webhook. Without one, that webhook is off. */
  webhookKey: Buffer | undefined;
  gitHosts: string[];
  /** The hosts that connections may reach, how often an LMS is polled, and the longest wait between two tries. */
  lms: { hosts: string[]; pollMs: number; longestWaitMs: number };
  host: string;
  port: number;
  /** Where a worker answers probes and scrapes. With none, it does not listen. */
  workerPort: number | undefined;
  publicUrl: string | undefined;
  requestsPerMinute: number;
  /** The addresses and CIDR ranges whose `X-Forwarded-*` headers are believed. */
  trustedProxies: string[];
  /** How many runs may be unfinished before a new submission is told to come back later. */
  mostUnfinished: { perStudent: number; inAll: number };
  /** How many jobs of each step one worker runs at a time. Examinations are counted for each GPU. */
  concurrency: { checkout: number; build: number; examine: number; report: number };
  /**
   * Whether a worker may exceed `concurrency` while the host has room. A number set by the operator is a hard limit.
   */
  hasSpareSlots: { build: boolean; examine: boolean };
  /** Whether each run that this worker examines is followed by a study. */
  study: boolean;
  /**
   * How long active jobs may take after a signal, a step may be silent, and an unhealthy grader waits for a recheck.
   */
  timeouts: { drainMs: number; watchdogMs: number; recheckMs: number };
  /** How long a run built for a GPU waits with none in the pool before the cpu lane may take it. Null is for ever. */
  cpuFallbackMs: number | null;
  retention: Retention;
  logLevel: string;
}

/** Command-line options, which win over the environment. */
export interface ServeOptions {
  data?: string | undefined;
  port?: number | undefined;
}

/** Parses settings. An error names the settings at fault but never their values, which may be secrets. */
function parseSettings<Settings>(schema: z.ZodType<Settings>, given: object): Settings {
  // Docker Compose passes an unset variable on as an empty string.
  const parsed = schema.safeParse(Object.fromEntries(Object.entries(given).filter(([, value]) => value !== '')));
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map((issue) => [...issue.path, issue.message].join(': '));
  throw new Error(`Invalid settings:\n  ${faults.join('\n  ')}`);
}

const keyOf = (text: string | undefined) => (text ? Buffer.from(text, 'base64') : undefined);

/** The settings of a database alone, for commands that need no queues. */
export type DatabaseConfig = ({ folder: string } | { databaseUrl: string }) & { secretKey: Buffer | undefined };

/** For `backup` and `restore`. `--data` wins over DATABASE_URL, so that one shell can move between the two. */
export function loadDatabaseConfig(env: NodeJS.ProcessEnv, data: string | undefined): DatabaseConfig {
  const schema = fieldsSchema.pick({ DATABASE_URL: true, WARPGRADE_DATA: true, WARPGRADE_SECRET_KEY: true });
  const { DATABASE_URL: databaseUrl, WARPGRADE_DATA: folder, WARPGRADE_SECRET_KEY: key } = parseSettings(schema, env);
  const place = databaseUrl && data === undefined ? { databaseUrl } : { folder: resolve(data ?? folder) };
  return { ...place, secretKey: keyOf(key) };
}

/** Validates the environment and turns it into the service's configuration. */
export function loadConfig(env: NodeJS.ProcessEnv, { data, port }: ServeOptions = {}): Config {
  const given = { ...env, WARPGRADE_DATA: data ?? env.WARPGRADE_DATA, WARPGRADE_PORT: port ?? env.WARPGRADE_PORT };
  const settings = parseSettings(settingsSchema, given);
  const { DATABASE_URL: databaseUrl, REDIS_URL: redisUrl, WARPGRADE_WEBHOOK_SECRET: webhookSecret } = settings;
  const secretKey = keyOf(settings.WARPGRADE_SECRET_KEY);
  return {
    storage:
      databaseUrl && redisUrl
        ? { kind: 'servers', databaseUrl, redisUrl, secretKey }
        : { kind: 'embedded', folder: resolve(settings.WARPGRADE_DATA), secretKey },
    adminToken: settings.WARPGRADE_ADMIN_TOKEN,
    metricsTokens: [settings.WARPGRADE_METRICS_TOKEN, settings.WARPGRADE_ADMIN_TOKEN].flatMap((token) => token ?? []),
    webhookKey: webhookSecret ? Buffer.from(webhookSecret.slice('whsec_'.length), 'base64') : undefined,
    gitHosts: parseGitHosts(settings.WARPGRADE_GIT_HOSTS),
    lms: {
      hosts: parseGitHosts(settings.WARPGRADE_LMS_HOSTS, 'WARPGRADE_LMS_HOSTS'),
      pollMs: settings.WARPGRADE_LMS_POLL_SECONDS * 1000,
      longestWaitMs: settings.WARPGRADE_LMS_RETRY_SECONDS * 1000,
    },
    host: settings.WARPGRADE_HOST,
    port: settings.WARPGRADE_PORT,
    workerPort: settings.WARPGRADE_WORKER_PORT,
    publicUrl: settings.WARPGRADE_PUBLIC_URL?.replace(/\/+$/, ''),
    requestsPerMinute: settings.WARPGRADE_RATE_LIMIT,
    trustedProxies: settings.WARPGRADE_TRUSTED_PROXIES,
    mostUnfinished: { perStudent: settings.WARPGRADE_STUDENT_BACKLOG, inAll: settings.WARPGRADE_BACKLOG },
    concurrency: {
      checkout: settings.WARPGRADE_CHECKOUT_JOBS,
      build: settings.WARPGRADE_BUILD_JOBS ?? jobsThatFit(coresForABuild),
      examine: settings.WARPGRADE_GPU_JOBS ?? jobsThatFit(coresForAnExamination),
      report: settings.WARPGRADE_REPORT_JOBS,
    },
    hasSpareSlots: { build: !settings.WARPGRADE_BUILD_JOBS, examine: !settings.WARPGRADE_GPU_JOBS },
    study: settings.WARPGRADE_STUDY === 'on',
    timeouts: {
      drainMs: settings.WARPGRADE_DRAIN_SECONDS * 1000,
      watchdogMs: settings.WARPGRADE_WATCHDOG_SECONDS * 1000,
      recheckMs: settings.WARPGRADE_RECHECK_SECONDS * 1000,
    },
    cpuFallbackMs: settings.WARPGRADE_CPU_FALLBACK_MINUTES,
    retention: { attemptsMs: settings.WARPGRADE_KEEP_ATTEMPT_DAYS, studiesMs: settings.WARPGRADE_KEEP_STUDY_DAYS },
    logLevel: settings.WARPGRADE_LOG_LEVEL,
  };
}
