import { EventEmitter } from 'node:events';
import { type PGlite, types } from '@electric-sql/pglite';
import type { PgPool, PgPoolClient, PgQueryResult } from 'bullmq';

/** BullMQ expects what node-postgres gives it: 64-bit integers as text. */
const likeNodePostgres = { parsers: { [types.INT8]: (text: string) => text } };

class Session extends EventEmitter {
  protected readonly pglite: PGlite;

  constructor(pglite: PGlite) {
    super();
    this.pglite = pglite;
  }

  async query<Row>(text: string, params: readonly unknown[] = []): Promise<PgQueryResult<Row>> {
    // All clients share one session, so one client's UNLISTEN would stop the others' notifications too.
    if (/^\s*UNLISTEN\b/i.test(text)) return { rows: [] };
    // Only `exec` takes a script of several statements, and only `query` takes parameters.
    const results = params.length
      ? [await this.pglite.query(text, [...params], likeNodePostgres)]
      : await this.pglite.exec(text, likeNodePostgres);
    const { rows = [], affectedRows } = results.at(-1) ?? {};
    return { rows: rows as Row[], rowCount: affectedRows || rows.length };
  }
}

class Client extends Session implements PgPoolClient {
  readonly release = this.pglite.onNotification((channel, payload) => this.emit('notification', { channel, payload }));
}

/** The part of `pg.Pool` that BullMQ's Postgres backend uses, over an in-process database. */
export class PglitePool extends Session implements PgPool {
  async connect(): Promise<PgPoolClient> {
    return new Client(this.pglite);
  }

  end(): Promise<void> {
    return this.pglite.close();
  }
}
