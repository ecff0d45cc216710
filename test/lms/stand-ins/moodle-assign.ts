// The rules of Moodle's assignment module for attempts and grades, as mod/assign/locallib.php has them.

export interface Assignment {
  id: number;
  cmid: number;
  name: string;
  grade: number;
  markingworkflow: number;
  teamsubmission: number;
  attemptreopenmethod: 'manual' | 'automatic' | 'untilpass';
  maxattempts: number;
}

export interface HandIn {
  userid: number;
  groupid?: number;
  html?: string;
  files?: Record<string, Buffer>;
  at?: number;
}

export interface Submission extends HandIn {
  id: number;
  assignment: number;
  groupid: number;
  attemptnumber: number;
  timemodified: number;
  status: 'submitted' | 'reopened';
}

export interface Mark {
  grade: number;
  comment: string;
  workflow: string;
}

const now = () => Math.floor(Date.now() / 1000);

export function assignModule(groupOf: (userid: number) => number) {
  const submissions: Submission[] = [];
  /** By `assignment user attempt`. */
  const marks = new Map<string, Mark>();
  /** The gradebook, by `assignment user`. */
  const grades = new Map<string, Mark>();

  const records = (assignment: number, userid: number, groupid: number) =>
    submissions.filter((each) => each.assignment === assignment && each.userid === userid && each.groupid === groupid);
  /** A student's attempts, oldest first. In a team assignment they are the team's. */
  const attemptsOf = ({ id, teamsubmission }: Assignment, userid: number) =>
    teamsubmission ? records(id, 0, groupOf(userid)) : records(id, userid, 0);

  function reopen(assignment: Assignment, userid: number): void {
    const last = attemptsOf(assignment, userid).at(-1);
    if (!last || (assignment.maxattempts !== -1 && last.attemptnumber >= assignment.maxattempts - 1)) return;
    const next = { id: 800 + submissions.length, attemptnumber: last.attemptnumber + 1, timemodified: now() };
    submissions.push({ ...last, ...next, status: 'reopened', html: undefined, files: undefined });
  }

  return {
    marks,
    grades,
    attemptsOf,
    reopen,
    /** The latest attempt of each student and team. No earlier one is ever listed. */
    latest: (assignment: number) =>
      submissions.filter((each) => records(assignment, each.userid, each.groupid).at(-1) === each),

    /** Saving again keeps the submission's id. */
    handIn(assignment: number, { userid, groupid = 0, html, files, at }: HandIn): void {
      const last = records(assignment, userid, groupid).at(-1);
      const timemodified = at ?? Math.max(now(), (last?.timemodified ?? 0) + 1);
      const saved = { html, files, timemodified, status: 'submitted' } as const;
      if (last) Object.assign(last, saved);
      else submissions.push({ ...saved, id: 800 + submissions.length, assignment, userid, groupid, attemptnumber: 0 });
    },

    /** Only a mark for the latest attempt reaches the gradebook, and only such a mark reopens. -1 names the latest. */
    mark(assignment: Assignment, userid: number, mark: Mark, attempt = -1): void {
      const latest = attemptsOf(assignment, userid).at(-1)?.attemptnumber ?? 0;
      const number = attempt === -1 ? latest : attempt;
      marks.set(`${assignment.id} ${userid} ${number}`, mark);
      if (number !== latest) return;
      if (!assignment.markingworkflow || mark.workflow === 'released') grades.set(`${assignment.id} ${userid}`, mark);
      if (assignment.attemptreopenmethod === 'automatic') reopen(assignment, userid);
    },
  };
}
