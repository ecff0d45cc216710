import { createHash } from 'node:crypto';
import { z } from 'zod';
import { type WaitReason, waitReasonSchema } from '../common/kinds.ts';
import { pushSchema } from '../systems/forges/push.ts';

const text = z.string().nullable();

export const contentSchema = z.object({
  /** The same for each member's copy of a group's hand-in. */
  event: z.string(),
  urls: z.array(z.string()),
  push: pushSchema.nullable().default(null),
  profile: z
    .object({ id: z.string(), name: text, email: text, username: text, idNumber: text })
    .nullable()
    .default(null),
  /** The other fields of an event that came by the generic webhook. */
  sent: z.object({ student: z.string(), ref: text, reportOnly: z.boolean() }).nullable().default(null),
  reportName: text.default(null),
  /** Why there is no PDF although one was handed in. */
  reportFault: z.object({ reason: waitReasonSchema, detail: z.string() }).nullable().default(null),
});
export type Content = z.output<typeof contentSchema>;

export const digestOf = (...parts: (string | number)[]): string =>
  createHash('sha256').update(JSON.stringify(parts)).digest('hex');

/** Thrown to leave an item in the inbox, with the reason why it needs an instructor. */
export class WaitInInbox extends Error {
  override readonly name = 'Wait';
  readonly reason: WaitReason;

  constructor(reason: WaitReason, detail = '') {
    super(detail);
    this.reason = reason;
  }
}

/** An instructor's decision about a waiting item. Even an empty one overrules the doubts that held the item back. */
export interface Resolution {
  actorId: number;
  person?: number | undefined;
  link?: number | undefined;
  repoUrl?: string | undefined;
}
