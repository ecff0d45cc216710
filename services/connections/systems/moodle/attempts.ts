import { z } from 'zod';
import { remoteIdSchema } from '../../common/remote.ts';
import { type CallMoodle, refuseWarnings, warningsSchema } from './web-services.ts';

const gradeSchema = z.object({ grade: z.string().nullable() });
const pluginsSchema = z
  .array(z.object({ type: z.string(), editorfields: z.array(z.object({ text: z.string().nullable() })).default([]) }))
  .default([]);
const submissionSchema = z.object({ attemptnumber: z.number(), status: z.string() }).optional();

const statusSchema = z.object({
  lastattempt: z
    .object({ submission: submissionSchema, teamsubmission: submissionSchema, gradingstatus: z.string().nullish() })
    .optional(),
  feedback: z.object({ grade: gradeSchema.optional(), plugins: pluginsSchema }).optional(),
  previousattempts: z
    .array(z.object({ attemptnumber: z.number(), grade: gradeSchema.optional(), feedbackplugins: pluginsSchema }))
    .default([]),
});

const gradesSchema = z.object({
  assignments: z.array(
    z.object({
      grades: z.array(
        gradeSchema.extend({ userid: remoteIdSchema, attemptnumber: z.number(), grader: z.number().nullish() }),
      ),
    }),
  ),
  warnings: warningsSchema,
});

/** One of a student's attempts at a Moodle assignment. Each has a grade and a feedback comment of its own. */
export interface Attempt {
  number: number;
  points: number | null;
  commentHtml: string;
}

export interface Attempts {
  latest: Attempt;
  /** Every attempt, newest first. */
  all: Attempt[];
  /** Whether the latest attempt is handed in, as opposed to empty or a draft. */
  isHandedIn: boolean;
  /** Whether someone has saved a grade or feedback for the latest attempt. */
  hasGrader: boolean;
  /** With marking workflow on, the state of the marking. */
  gradingStatus: string;
}

/** Moodle stores "no grade" as -1. */
const pointsOf = (record: z.infer<typeof gradeSchema> | undefined): number | null =>
  record?.grade && Number(record.grade) >= 0 ? Number(record.grade) : null;

const commentIn = (plugins: z.infer<typeof pluginsSchema> = []): string =>
  plugins.find(({ type }) => type === 'comments')?.editorfields[0]?.text ?? '';

/** Asks for text as it is stored, so that a teacher's comment can be saved back with its images intact. */
const asStored = { moodlewssettingraw: 1, moodlewssettingfileurl: 0 };

/**
 * Two functions are needed. The grades list only the latest attempt, and the status leaves that attempt's grade out
 * until marking workflow has released it.
 */
export async function readAttempts(
  call: CallMoodle,
  assignment: { id: string; teamsubmission: number },
  userId: string,
): Promise<Attempts> {
  const { lastattempt, feedback, previousattempts } = await call(
    'mod_assign_get_submission_status',
    { assignid: assignment.id, userid: userId, ...asStored },
    statusSchema,
  );
  const listed = await call('mod_assign_get_grades', { 'assignmentids[0]': assignment.id }, gradesSchema);
  refuseWarnings(listed.warnings);

  const submission = assignment.teamsubmission ? lastattempt?.teamsubmission : lastattempt?.submission;
  const number = submission?.attemptnumber ?? 0;
  const grades = listed.assignments.flatMap((each) => each.grades);
  const grade = grades.find((each) => each.userid === userId && each.attemptnumber === number);
  const latest = { number, points: pointsOf(grade ?? feedback?.grade), commentHtml: commentIn(feedback?.plugins) };
  const earlier = previousattempts.map((each) => ({
    number: each.attemptnumber,
    points: pointsOf(each.grade),
    commentHtml: commentIn(each.feedbackplugins),
  }));
  return {
    latest,
    all: [latest, ...earlier],
    isHandedIn: submission?.status === 'submitted',
    // Opening the grading page makes a record too, whose grader is -1.
    hasGrader: (grade?.grader ?? -1) > 0,
    gradingStatus: lastattempt?.gradingstatus ?? '',
  };
}
