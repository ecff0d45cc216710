import { EventEmitter, setMaxListeners } from 'node:events';
import type { Grader } from '../../../workers/grader/grader.ts';
import { type Logger, messageOf } from '../../runtime/log.ts';
import type { WorkerState } from '../../storage/generated/enums.ts';
import { GiveBack } from '../../storage/job-queues.ts';
import { storableText } from '../../storage/storable.ts';
import { watched } from './watchdog.ts';

export interface HealthTimes {
  /** How long a health check may take, including its wait for the GPU. */
  checkMs: number;
  /** The pause between two health checks of an unhealthy grader. */
  recheckMs: number;
}

function newTrust(): AbortController {
  const trust = new AbortController();
  setMaxListeners(0, trust.signal);
  return trust;
}

/** Tracks whether one grader passes its health checks. It emits `change` when the grader joins or leaves the pool. */
export class GraderHealth extends EventEmitter<{ change: [] }> {
  readonly grader: Grader;
  state: Exclude<WorkerState, 'draining'>;
  cause: string | null = null;
  readonly #times: HealthTimes;
  readonly #log: Logger;
  #trust = newTrust();
  #latest: Promise<void> = Promise.resolve();
  #isLatestWaiting = false;
  #recheck: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(grader: Grader, times: HealthTimes, log: Logger) {
    super();
    this.grader = grader;
    this.state = grader.checkHealth ? 'checking' : 'ready';
    this.#times = times;
    this.#log = log.child({ gpu: grader.gpu });
    if (grader.checkHealth) void this.check();
  }

  /** Aborts when a health check fails, which cancels the grader's active jobs. It is replaced once a check passes. */
  get trust(): AbortSignal {
    return this.#trust.signal;
  }

  /** Resolves after a health check that began after this call, since an earlier one may have run before the fault. */
  check(): Promise<void> {
    if (!this.#isLatestWaiting) {
      this.#isLatestWaiting = true;
      this.#latest = this.#latest.then(() => {
        this.#isLatestWaiting = false;
        return this.#runCheck();
      });
    }
    return this.#latest;
  }

  /** Resolves once the health checks that were already requested have ended. */
  pendingChecks(): Promise<void> {
    return this.#latest;
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#recheck);
  }

  async #runCheck(): Promise<void> {
    if (this.#closed) return;
    const before = this.state;
    try {
      await watched({ quietMs: this.#times.checkMs }, async () => this.grader.checkHealth?.());
      if (this.#trust.signal.aborted) this.#trust = newTrust();
      this.state = 'ready';
      this.cause = null;
      if (before !== 'ready') this.#log.info('health check passed: joining the pool');
    } catch (err) {
      this.state = 'unhealthy';
      this.cause = storableText(messageOf(err).slice(0, 1000));
      this.#trust.abort(new GiveBack('its grader failed a health check'));
      if (before !== 'unhealthy') this.#log.error({ err }, 'health check failed: leaving the pool');
    }
    clearTimeout(this.#recheck);
    if (this.state === 'unhealthy' && !this.#closed) {
      this.#recheck = setTimeout(() => this.check(), this.#times.recheckMs);
    }
    if (this.state !== before) this.emit('change');
  }
}
