import { z } from 'zod';
import { type Incoming, parseEvent, parseJson, requireSecret } from '../../common/incoming.ts';
import { remoteIdSchema } from '../../common/remote.ts';

const moodleSecretHeader = 'x-warpgrade-token';

const moduleSchema = z.object({
  contextinstanceid: remoteIdSchema.pipe(z.string().regex(/^\d+$/, 'must be a number; check the template')),
});

/** The course module in which something was handed in. Null for any other event. */
export function readMoodleEvent({ headers, body }: Incoming, secret: string): string | null {
  const text = body.toString();
  // The content type is ignored: local_webhooks always sends JSON, and tool_trigger's type is set by hand.
  const isJson = text.trimStart().startsWith('{');
  const event = parseEvent(z.looseObject({}), isJson ? parseJson(text) : Object.fromEntries(new URLSearchParams(text)));
  requireSecret(
    headers[moodleSecretHeader] ?? event.token,
    secret,
    `The header ${moodleSecretHeader} or the field "token"`,
  );
  const { eventname } = parseEvent(z.object({ eventname: z.string() }), event);
  if (!/mod_assign\W+event\W+assessable_submitted$/.test(eventname)) return null;
  return parseEvent(moduleSchema, event).contextinstanceid;
}
