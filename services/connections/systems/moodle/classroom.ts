import { z } from 'zod';
import { reportLimits } from '../../../../core/report/limits.ts';
import { textOfHtml } from '../../common/html-text.ts';
import { type Classroom, isPdf, type Profile, type RemoteHandIn, remoteIdSchema } from '../../common/remote.ts';
import { SyncError } from '../../common/sync-error.ts';
import { urlsInHtml } from '../../common/urls-in-html.ts';
import { type Http, jsonIn } from '../../outbound/http.ts';
import { assignmentSchema, type MoodleAssignment, nameSchema, saveGrade } from './save-grade.ts';
import { refuseException, refuseWarnings, warningsSchema, webServices } from './web-services.ts';

export const moodleFunctions = [
  'core_webservice_get_site_info',
  'core_enrol_get_enrolled_users',
  'core_grading_get_definitions',
  'gradereport_user_get_grade_items',
  'mod_assign_get_assignments',
  'mod_assign_get_submissions',
  'mod_assign_get_submission_status',
  'mod_assign_get_grades',
  'mod_assign_save_grade',
];

const siteSchema = z.object({
  functions: z.array(z.object({ name: z.string() })),
  downloadfiles: z.number().optional(),
});

const coursesSchema = z.object({
  courses: z.array(z.object({ fullname: nameSchema, assignments: z.array(assignmentSchema) })),
  warnings: warningsSchema,
});

const usersSchema = z.array(
  z.object({
    id: remoteIdSchema,
    fullname: z.string().nullish(),
    email: z.string().nullish(),
    username: z.string().nullish(),
    idnumber: z.string().nullish(),
  }),
);

const fileSchema = z.object({ filename: z.string(), fileurl: z.string(), mimetype: z.string().nullish() });
const submissionSchema = z.object({
  id: remoteIdSchema,
  userid: remoteIdSchema,
  groupid: remoteIdSchema,
  attemptnumber: z.number(),
  timemodified: z.number(),
  plugins: z
    .array(
      z.object({
        type: z.string(),
        fileareas: z.array(z.object({ files: z.array(fileSchema).default([]) })).default([]),
        editorfields: z.array(z.object({ text: z.string() })).default([]),
      }),
    )
    .default([]),
});
const submissionsSchema = z.object({
  assignments: z.array(z.object({ submissions: z.array(submissionSchema) })),
  warnings: warningsSchema,
});

function contentOf({ plugins }: z.infer<typeof submissionSchema>): Pick<RemoteHandIn, 'urls' | 'pdfs'> {
  const of = (type: string) => plugins.filter((plugin) => plugin.type === type);
  return {
    urls: of('onlinetext').flatMap(({ editorfields }) => editorfields.flatMap(({ text }) => urlsInHtml(text))),
    pdfs: of('file')
      .flatMap(({ fileareas }) => fileareas.flatMap(({ files }) => files))
      .filter(({ filename, mimetype }) => isPdf(filename, mimetype))
      .map(({ filename, fileurl }) => ({ name: filename, url: fileurl })),
  };
}

/** One Moodle course, through its web services. */
export function moodleClassroom(http: Http, baseUrl: string, token: string, courseId: string): Classroom {
  const call = webServices(http, baseUrl, token);

  async function course() {
    const { courses, warnings } = await call('mod_assign_get_assignments', { 'courseids[0]': courseId }, coursesSchema);
    if (courses[0]) return courses[0];
    // Warning code 1 says why the token's user is kept out of their own course, such as a site policy to accept.
    const keptOut = warnings.find(({ warningcode }) => warningcode === '1');
    if (keptOut) throw new SyncError('missing-permission', textOfHtml(keptOut.message));
    throw new SyncError('unknown-course', courseId);
  }

  async function assignmentOf(activityId: string): Promise<MoodleAssignment> {
    const assignment = (await course()).assignments.find(({ id }) => id === activityId);
    if (!assignment) throw new SyncError('unknown-activity', activityId);
    return assignment;
  }

  async function students(groupId = '0'): Promise<Profile[]> {
    // A student who drops the course is often only suspended, and stays in their group.
    const filters = { withcapability: 'mod/assign:submit', groupid: groupId, onlyactive: '1' };
    const options = Object.entries(filters).flatMap(([name, value], i) => [
      [`options[${i}][name]`, name],
      [`options[${i}][value]`, value],
    ]);
    const users = await call(
      'core_enrol_get_enrolled_users',
      { courseid: courseId, ...Object.fromEntries(options) },
      usersSchema,
    );
    return users.map(({ id, fullname, email, username, idnumber }) => ({
      id,
      name: fullname || null,
      email: email || null,
      username: username || null,
      idNumber: idnumber || null,
    }));
  }

  return {
    async students() {
      // The course is looked up first, because the list of users reports a wrong id only as a database error.
      await course();
      return students();
    },

    async test() {
      const site = await call('core_webservice_get_site_info', {}, siteSchema);
      const missing = moodleFunctions.filter((name) => !site.functions.some((given) => given.name === name));
      if (site.downloadfiles === 0) missing.push('downloadfiles');
      if (missing.length > 0) throw new SyncError('missing-permission', missing.join(', '));
      const { fullname } = await course();
      await students();
      return fullname;
    },

    activities: async () => (await course()).assignments.map(({ id, name, cmid }) => ({ id, name, eventId: cmid })),

    async handIns(activityId, since) {
      const args = { 'assignmentids[0]': activityId, status: 'submitted', since: Math.floor(since.getTime() / 1000) };
      const { assignments, warnings } = await call('mod_assign_get_submissions', args, submissionsSchema);
      refuseWarnings(warnings);
      const submissions = assignments.flatMap((each) => each.submissions);
      if (submissions.length === 0) return [];
      // User 0 holds a team's submission. Moodle also keeps an empty record for each member, and keeps the teams'
      // records after team submission is turned off, so only the setting tells which records count.
      const byTeams = (await assignmentOf(activityId)).teamsubmission !== 0;
      const handIns: RemoteHandIn[] = [];
      for (const submission of submissions.filter(({ userid }) => (userid === '0') === byTeams)) {
        const { id, userid, groupid, attemptnumber, timemodified } = submission;
        // Group 0 is whoever has no group, and asking for its members would give the whole class.
        const members = userid === '0' && groupid !== '0' ? (await students(groupid)).map((member) => member.id) : [];
        for (const userId of members.length > 0 ? members : [userid]) {
          const event = `${id}.${attemptnumber}.${timemodified}`;
          handIns.push({ event, userId, at: new Date(timemodified * 1000), ...contentOf(submission) });
        }
      }
      return handIns;
    },

    async download({ url }) {
      const credential = { origin: baseUrl, secret: token, query: { token } };
      const answer = await http({ url, credential, mostBytes: reportLimits.bytes });
      if (answer.body.subarray(0, 2).toString() === '{"') refuseException(jsonIn(answer), token);
      return answer.body;
    },

    send: async (delivery) => saveGrade(call, courseId, await assignmentOf(delivery.activityId), delivery),
  };
}
