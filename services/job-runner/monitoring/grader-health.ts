import { EventEmitter, setMaxListeners } from 'node:events';
import type { Grader } from '../../../workers/grader/grader.ts';
import { type Logger, messageOf } from '../../runtime/log.ts';
import type { WorkerState } from '../../storage/generated/enums.ts';
import { GiveBack } from '../../storage/job-queues.ts';
import { storableText } from '../../storage/storable.ts';
import { watched } from './watchdog.ts';

export interface HealthTimes {
  /** How long a self-check may take, with its wait for the GPU. */
  checkMs: number;
  /** The rest between two checks of a grader that is out of the pool. */
  recheckMs: number;
}

function newTrust(): AbortController {
  const trust = new AbortController();
  setMaxListeners(0, trust.signal);
  return trust;
}

/** Whether one grader's answers can be believed. It emits `change` when it joins or leaves the pool. */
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

  /** Aborts at the next failed check, which voids all that is in hand. It stays aborted until one passes. */
  get trust(): AbortSignal {
    return this.#trust.signal;
  }

  /** Resolves after a check that began after this call: an earlier one may have run before the fault. */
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

  /** Resolves once the checks asked for so far have ended. */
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
      [this.state, this.cause] = ['ready', null];
      if (before !== 'ready') this.#log.info('self-check passed: joining the pool');
    } catch (err) {
      [this.state, this.cause] = ['unhealthy', storableText(messageOf(err).slice(0, 1000))];
      this.#trust.abort(new GiveBack('its grader failed a self-check'));
      if (before !== 'unhealthy') this.#log.error({ err }, 'self-check failed: leaving the pool');
    }
    clearTimeout(this.#recheck);
    if (this.state === 'unhealthy' && !this.#closed) {
      this.#recheck = setTimeout(() => this.check(), this.#times.recheckMs);
    }
    if (this.state !== before) this.emit('change');
  }
}
