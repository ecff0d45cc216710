import { z } from 'zod';
import { reportLimits } from '../../../../core/report/limits.ts';
import type { SyncErrorCode } from '../../common/kinds.ts';
import {
  type Classroom,
  confirmStored,
  isPdf,
  type RemoteHandIn,
  remoteIdSchema,
  scaled,
} from '../../common/remote.ts';
import { SyncError } from '../../common/sync-error.ts';
import { requireUntouched } from '../../common/teacher-changes.ts';
import { urlsInHtml } from '../../common/urls-in-html.ts';
import { sameOrigin } from '../../outbound/address-rule.ts';
import { bearer, type Http, jsonIn, parseAnswer, readPages } from '../../outbound/http.ts';
import { localId } from './events.ts';
import { assessmentSchema, canvasRubricSchema, mergedAssessment, sumOf } from './rubric-assessment.ts';

const assignmentSchema = z.object({
  id: remoteIdSchema,
  name: z.string(),
  points_possible: z.number().nullish(),
  grading_type: z.string(),
  rubric: canvasRubricSchema.nullish(),
  use_rubric_for_grading: z.boolean().nullish(),
  group_category_id: remoteIdSchema.nullish(),
  grade_group_students_individually: z.boolean().nullish(),
});

const userSchema = z.object({
  id: remoteIdSchema,
  name: z.string().nullish(),
  email: z.string().nullish(),
  login_id: z.string().nullish(),
  sis_user_id: z.string().nullish(),
});

const submissionSchema = z.object({
  id: remoteIdSchema,
  user_id: remoteIdSchema,
  attempt: z.number().nullish(),
  submission_type: z.string().nullish(),
  submitted_at: z.iso.datetime({ offset: true }).nullish(),
  url: z.string().nullish(),
  body: z.string().nullish(),
  group: z.object({ id: remoteIdSchema.nullable() }).nullish(),
  attachments: z
    .array(z.object({ display_name: z.string(), 'content-type': z.string().nullish(), url: z.string() }))
    .nullish(),
  score: z.number().nullish(),
  /** The score before Canvas applies its own late policy. */
  entered_score: z.number().nullish(),
  excused: z.boolean().nullish(),
  /** Set only by hand. Canvas works lateness out for itself while it is null. */
  late_policy_status: z.string().nullish(),
  rubric_assessment: assessmentSchema.nullish(),
  submission_comments: z.array(z.object({ comment: z.string() })).default([]),
});

function urlsIn({ submission_type: type, url, body }: z.infer<typeof submissionSchema>): string[] {
  if (type === 'online_text_entry') return urlsInHtml(body ?? '');
  return type === 'online_url' && url ? [url] : [];
}

function handInOf(submission: z.infer<typeof submissionSchema>): RemoteHandIn[] {
  const { id, user_id, attempt, submission_type: type, submitted_at, group, attachments } = submission;
  if (!submitted_at) return [];
  // Only the fields of this attempt's type are read, because an earlier attempt can leave values in the others.
  const files = type === 'online_upload' ? (attachments ?? []) : [];
  return [
    {
      event: group?.id ? `group-${group.id}.${submitted_at}` : `${id}.${attempt}`,
      userId: user_id,
      at: new Date(submitted_at),
      urls: urlsIn(submission),
      pdfs: files
        .filter((file) => isPdf(file.display_name, file['content-type']))
        .map((file) => ({ name: file.display_name, url: file.url })),
    },
  ];
}

/** Canvas answers 404 alike for whatever is missing, so the caller says what it was asking for. */
const ifMissing =
  (code: SyncErrorCode, id: string) =>
  (error: unknown): never => {
    throw error instanceof SyncError && error.status === 404 ? new SyncError(code, id) : error;
  };

/** One Canvas course, through its REST API. */
export function canvasClassroom(http: Http, baseUrl: string, token: string, courseId: string): Classroom {
  const credential = bearer(baseUrl, token);
  const headers = { accept: 'application/json+canvas-string-ids' };
  const at = (path: string) => ({ url: `${baseUrl}/api/v1/courses/${courseId}${path}`, headers, credential });
  const get = async <Shape>(path: string, schema: z.ZodType<Shape>) =>
    parseAnswer(schema, jsonIn(await http(at(path))));
  const list = async <Item>(path: string, query: Record<string, string>, item: z.ZodType<Item>) =>
    (await readPages(http, at(`${path}?${new URLSearchParams({ ...query, per_page: '100' })}`), z.array(item))).flat();

  async function put(path: string, body: object) {
    const json = { ...headers, 'content-type': 'application/json' };
    return parseAnswer(
      submissionSchema,
      jsonIn(await http({ ...at(path), method: 'PUT', headers: json, body: JSON.stringify(body) })),
    );
  }

  return {
    async test() {
      const { name } = await get('', z.object({ name: z.string() })).catch(ifMissing('unknown-course', courseId));
      const rights = await get('/permissions?permissions[]=manage_grades', z.object({ manage_grades: z.unknown() }));
      if (String(rights.manage_grades) !== 'true') throw new SyncError('missing-permission', 'manage_grades');
      return name;
    },

    async activities() {
      const assignments = await list('/assignments', {}, assignmentSchema).catch(ifMissing('unknown-course', courseId));
      return assignments.map(({ id, name }) => ({ id, name, eventId: localId(id) }));
    },

    async students() {
      const query = { 'enrollment_type[]': 'student', 'include[]': 'email' };
      const users = await list('/users', query, userSchema).catch(ifMissing('unknown-course', courseId));
      return users.map(({ id, name, email, login_id, sis_user_id }) => ({
        id,
        name: name || null,
        email: email || null,
        username: login_id || null,
        idNumber: sis_user_id || null,
      }));
    },

    async handIns(activityId, since) {
      const query = {
        'student_ids[]': 'all',
        'assignment_ids[]': activityId,
        'include[]': 'group',
        submitted_since: since.toISOString(),
      };
      return (await list('/students/submissions', query, submissionSchema)).flatMap(handInOf);
    },

    async download({ url }) {
      const own = sameOrigin(url, baseUrl) ? credential : undefined;
      return (await http({ url, credential: own, mostBytes: reportLimits.bytes })).body;
    },

    async send(delivery) {
      const { activityId, userId, grade, lines, reference, written } = delivery;
      const assignmentPath = `/assignments/${encodeURIComponent(activityId)}`;
      const assignment = await get(assignmentPath, assignmentSchema).catch(ifMissing('unknown-activity', activityId));
      const { name, points_possible, grading_type } = assignment;
      if (!points_possible || ['pass_fail', 'not_graded'].includes(grading_type)) {
        throw new SyncError('not-points', name);
      }
      // In a group assignment Canvas would copy the grade to teammates, whose own may differ or not be released.
      if (assignment.group_category_id && !assignment.grade_group_students_individually) {
        throw new SyncError('grades-group', name);
      }
      const points = scaled(grade, points_possible);
      const path = `${assignmentPath}/submissions/${encodeURIComponent(userId)}`;
      const before = await get(
        `${path}?include[]=submission_comments&include[]=rubric_assessment`,
        submissionSchema,
      ).catch(ifMissing('unknown-there', userId));
      if (before.excused) throw new SyncError('excused');
      const found = { points: before.entered_score ?? before.score ?? null, outOf: points_possible };
      requireUntouched(found, delivery);
      const commented = before.submission_comments.some(({ comment }) => comment.includes(reference));
      if (commented && found.points === points) return;

      const rubric = assignment.rubric ?? [];
      const earlier = written.tried.map((each) => each.grade);
      const assessment = mergedAssessment(rubric, before.rubric_assessment ?? {}, grade, earlier);
      // When a rubric is used for grading, Canvas replaces the grade with its sum, so it is sent only if the two agree.
      const isHarmless =
        !assignment.use_rubric_for_grading || Math.abs(sumOf(rubric, assessment ?? {}) - points) < 0.001;
      // Canvas must not add its own late penalty to ours, but a status that a teacher has set stays.
      const waivesLateness =
        !before.late_policy_status && grade.rubrics.some(({ penaltyPercent }) => penaltyPercent > 0);
      const after = await put(path, {
        submission: { posted_grade: String(points), ...(waivesLateness && { late_policy_status: 'none' }) },
        ...(assessment && isHarmless && { rubric_assessment: assessment }),
        ...(!commented && { comment: { text_comment: lines.join('\n'), attempt: before.attempt ?? undefined } }),
      });
      confirmStored(points, after.entered_score ?? after.score);
    },
  };
}
