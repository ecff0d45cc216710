import { z } from 'zod';
import { webUrlSchema } from '../../common/kinds.ts';
import { confirmStored, type Gradebook, type GradeDelivery, remoteIdSchema, scaled } from '../../common/remote.ts';
import { SyncError } from '../../common/sync-error.ts';
import { changedThere, holds, requireUntouched, teachersLines } from '../../common/teacher-changes.ts';
import { bearer, type Http, jsonIn, parseAnswer, readPages } from '../../outbound/http.ts';
import { scopes, type WithToken } from './access-tokens.ts';
import { filled, roleOf } from './launch-token.ts';

const media = {
  columns: 'application/vnd.ims.lis.v2.lineitemcontainer+json',
  column: 'application/vnd.ims.lis.v2.lineitem+json',
  score: 'application/vnd.ims.lis.v1.score+json',
  results: 'application/vnd.ims.lis.v2.resultcontainer+json',
  members: 'application/vnd.ims.lti-nrps.v2.membershipcontainer+json',
};

const text = z.string().nullish();
const lineItemSchema = z.object({ id: webUrlSchema, label: z.string(), resourceId: text, tag: text });
export type LineItem = z.infer<typeof lineItemSchema>;

const resultsSchema = z.array(
  z.object({
    userId: remoteIdSchema,
    resultScore: z.number().nullish(),
    resultMaximum: z.number().nullish(),
    comment: text,
  }),
);

const membersSchema = z.object({
  members: z.array(
    z.object({
      user_id: remoteIdSchema,
      status: z.string().default('Active'),
      roles: z.array(z.string()),
      name: text,
      email: text,
      lis_person_sourcedid: text,
      ext_user_username: text,
    }),
  ),
});

/** Appends to a URL's path. Moodle's URLs have a query of their own, which must be kept. */
function under(address: string, suffix: string, query: Record<string, string> = {}): string {
  const url = new URL(address);
  url.pathname += suffix;
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
  return url.href;
}

/** The URLs of one course's LTI services, as the platform announced them. */
export interface ServiceUrls {
  title: string;
  lineItemsUrl: string | null;
  membersUrl: string | null;
}

export interface Advantage extends Gradebook {
  columns(filter: Record<string, string>): Promise<LineItem[]>;
  addColumn(column: { label: string; scoreMaximum: number; resourceId: string; tag: string }): Promise<LineItem>;
}

/** A client for LTI Assignment and Grade Services, and Names and Roles. Access tokens are sent only to `origin`. */
export function advantage(http: Http, withToken: WithToken, origin: string, course: ServiceUrls | null): Advantage {
  const pages = <Page>(scope: string, url: string, accept: string, schema: z.ZodType<Page>) =>
    withToken([scope], (token) =>
      readPages(http, { url, headers: { accept }, credential: bearer(origin, token) }, schema),
    );
  const post = (scope: string, url: string, type: string, body: object) =>
    withToken([scope], (token) =>
      http({
        method: 'POST',
        url,
        headers: { 'content-type': type },
        body: JSON.stringify(body),
        credential: bearer(origin, token),
      }),
    );

  function service(name: 'lineItemsUrl' | 'membersUrl'): string {
    if (!course) throw new SyncError('not-registered');
    const url = course[name];
    if (!url) {
      throw new SyncError(
        'missing-permission',
        name === 'membersUrl' ? 'Names and Role Provisioning' : 'Assignment and Grade Services',
      );
    }
    return url;
  }

  /** The student's cell as the platform has it now. */
  async function stored({ activityId, userId, grade }: GradeDelivery) {
    const url = under(activityId, '/results', { user_id: userId });
    const result = (await pages(scopes.results, url, media.results, resultsSchema))
      .flat()
      .find((each) => each.userId === userId);
    const points = result?.resultScore ?? null;
    // The standard takes a score with no maximum to be out of 1.
    const outOf = result?.resultMaximum || (points === null ? grade.outOf : 1);
    return { found: { points, outOf }, comment: result?.comment ?? '' };
  }

  return {
    async test() {
      await withToken([scopes.score, scopes.results], async () => {});
      if (!course) throw new SyncError('not-registered');
      await this.columns({});
      return course.title;
    },

    // No `limit` is sent, because it makes some versions of Moodle write an unreadable Link header.
    columns: async (filter) =>
      (
        await pages(
          scopes.readColumns,
          under(service('lineItemsUrl'), '', filter),
          media.columns,
          z.array(lineItemSchema),
        )
      ).flat(),

    addColumn: async (column) =>
      parseAnswer(lineItemSchema, jsonIn(await post(scopes.columns, service('lineItemsUrl'), media.column, column))),

    async students() {
      const members = (await pages(scopes.members, service('membersUrl'), media.members, membersSchema)).flatMap(
        (page) => page.members,
      );
      return members
        .filter(({ status, roles }) => status === 'Active' && roleOf(roles) === 'student')
        .map((member) => ({
          id: member.user_id,
          name: filled(member.name),
          email: filled(member.email),
          username: filled(member.ext_user_username),
          idNumber: filled(member.lis_person_sourcedid),
        }));
    },

    async send(delivery) {
      const { activityId, userId, grade, lines, reference, stampedAt, written } = delivery;
      const before = await stored(delivery);
      requireUntouched(before.found, delivery);
      if (holds(before.found, grade) && before.comment.includes(reference)) return;
      const score = {
        userId,
        scoreGiven: grade.points,
        scoreMaximum: grade.outOf,
        // In Moodle this replaces the cell's feedback, so what a teacher has added there is sent with it.
        comment: [...lines, ...teachersLines(before.comment, written)].join('\n'),
        timestamp: stampedAt.toISOString(),
        // The platform erases the grade if any other progress is reported.
        activityProgress: 'Completed',
        gradingProgress: 'FullyGraded',
        submission: { submittedAt: grade.receivedAt },
        // Unless told otherwise, Canvas counts every score as a new attempt, and refuses it once none are left.
        'https://canvas.instructure.com/lti/submission': { new_submission: false, submitted_at: grade.receivedAt },
      };
      const isOutdated = await post(scopes.score, under(activityId, '/scores'), media.score, score).then(
        () => false,
        (error: unknown) => {
          if (error instanceof SyncError && error.status === 409) return true;
          throw error;
        },
      );
      const { found } = await stored(delivery);
      if (holds(found, grade)) return;
      if (isOutdated) throw changedThere(found);
      confirmStored(scaled(grade, found.outOf), found.points);
    },
  };
}
