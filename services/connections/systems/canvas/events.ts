import { errors, jwtVerify } from 'jose';
import { z } from 'zod';
import { Refusal } from '../../../http/errors.ts';
import { type Incoming, parseEvent, parseJson } from '../../common/incoming.ts';
import type { Settings } from '../../common/kinds.ts';
import type { KeySets } from '../../outbound/key-sets.ts';

const shardSize = 10n ** 13n;

/**
 * Strips the shard from a Canvas id. Events give shard × 10^13 + id, too large for a double; REST usually gives the id.
 */
export const localId = (id: string): string => (/^\d+$/.test(id) ? String(BigInt(id) % shardSize) : id);

const eventSchema = z.object({
  metadata: z.object({ event_name: z.string(), root_account_uuid: z.string().nullish() }),
  body: z.unknown(),
});
const submissionSchema = z.object({
  assignment_id: z.string().regex(/^\d{1,20}$/),
  submitted_at: z.string().nullish(),
});

async function verified(token: string, keys: ReturnType<KeySets>): Promise<unknown> {
  try {
    return (await jwtVerify(token, keys, { algorithms: ['RS256', 'RS384', 'RS512'], clockTolerance: 60 })).payload;
  } catch (error) {
    if (!(error instanceof errors.JOSEError)) throw error;
    throw new Refusal(401, 'bad-signature', `This connection takes only signed events: ${error.message}.`);
  }
}

/** The id of the assignment in which something was handed in. Null for any other event, such as our own grade's. */
export async function readCanvasEvent(
  { body }: Incoming,
  settings: Settings,
  keySets: KeySets,
): Promise<string | null> {
  const text = body.toString().trim();
  const { eventsKeysUrl, rootAccount } = settings;
  const token = /^"?(eyJ[\w.-]+)"?$/.exec(text)?.[1];
  if (token && !eventsKeysUrl) {
    throw new Refusal(
      400,
      'invalid-request',
      "The event is signed, and the connection has no address for Canvas's keys.",
    );
  }
  const event = parseEvent(
    eventSchema,
    eventsKeysUrl ? await verified(token ?? text, keySets(eventsKeysUrl)) : parseJson(text),
  );
  // Canvas signs every school's events with the same keys, so the account has to be checked too.
  if (rootAccount && event.metadata.root_account_uuid !== rootAccount) {
    throw new Refusal(401, 'bad-signature', 'The event is from another Canvas account.');
  }
  if (event.metadata.event_name !== 'submission_created') return null;
  const submission = parseEvent(submissionSchema, event.body);
  return submission.submitted_at ? localId(submission.assignment_id) : null;
}
