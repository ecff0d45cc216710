import { type Assignment, assignModule, type Mark } from './moodle-assign.ts';
import { type Asked, formIn, type Said, startStandIn } from './stand-in.ts';

const defaults = { markingworkflow: 0, teamsubmission: 0, attemptreopenmethod: 'untilpass', maxattempts: 1 } as const;

/** Course 12 of a Moodle under a path, with assignments 4 (module 95, out of 20) and 5 (module 96, out of 10). */
export async function startMoodle() {
  const state = {
    token: 'moodle-token-0123456789',
    functions: [
      'core_webservice_get_site_info',
      'core_enrol_get_enrolled_users',
      'core_grading_get_definitions',
      'gradereport_user_get_grade_items',
      'mod_assign_get_assignments',
      'mod_assign_get_submissions',
      'mod_assign_get_submission_status',
      'mod_assign_get_grades',
      'mod_assign_save_grade',
    ],
    hasWebServices: true,
    users: [] as {
      id: number;
      fullname: string;
      email?: string;
      username?: string;
      idnumber?: string;
      group?: number;
      isSuspended?: boolean;
    }[],
    assignments: [
      { ...defaults, id: 4, cmid: 95, name: 'Práctica 1', grade: 20 },
      { ...defaults, id: 5, cmid: 96, name: 'Informe', grade: 10, markingworkflow: 1 },
    ] as [Assignment, Assignment],
    hasAccess: true,
    hasAcceptedPolicy: true,
    /** With a rubric or a marking guide active, saving a plain grade erases the one that was there. */
    hasRubric: false,
    /** Users whose gradebook cell is locked. */
    locked: new Set<number>(),
    /** Grades that a teacher has typed into the gradebook, by user. The assignment does not show them. */
    overrides: new Map<number, number>(),
  };
  const assign = assignModule((userid) => state.users.find(({ id }) => id === userid)?.group ?? 0);
  const assignmentOf = (id: unknown) => state.assignments.find((each) => each.id === Number(id)) as Assignment;
  const exception = (errorcode: string): Said => ({
    json: { exception: 'moodle_exception', errorcode, message: 'Ficha (token) no válida, o acceso denegado' },
  });

  function submissions(assignmentid: number, since: number) {
    if (!state.hasAccess) {
      return { assignments: [], warnings: [{ warningcode: '1', message: 'No access rights in module context' }] };
    }
    const found = assign
      .latest(assignmentid)
      .filter((each) => each.status === 'submitted' && each.timemodified >= since);
    if (found.length === 0) {
      return { assignments: [], warnings: [{ warningcode: '3', message: 'No submissions found' }] };
    }
    const described = found.map(({ id, userid, groupid, attemptnumber, timemodified, html, files = {} }) => {
      const fileurl = (name: string) => `${baseUrl}/webservice/pluginfile.php/310/submission_files/${id}/${name}`;
      const area = { files: Object.keys(files).map((filename) => ({ filename, fileurl: fileurl(filename) })) };
      const plugins = [
        { type: 'onlinetext', name: 'Texto en línea', ...(html && { editorfields: [{ text: html }] }) },
        { type: 'file', name: 'Archivos enviados', fileareas: [area.files.length > 0 ? area : {}] },
        { type: 'comments', name: 'Comentarios de la entrega' },
      ];
      return { id, userid, groupid, attemptnumber, timemodified, status: 'submitted', plugins };
    });
    return { assignments: [{ assignmentid, submissions: described }], warnings: [] };
  }

  function saveGrade(form: Record<string, string>): Said {
    const required = ['assignmentid', 'userid', 'grade', 'attemptnumber', 'addattempt', 'workflowstate', 'applytoall'];
    if (required.some((name) => !(name in form)) || !/^-?[\d.]+$/.test(form.grade ?? '')) {
      return exception('invalidparameter');
    }
    const grade = Number(form.grade);
    const assignment = assignmentOf(form.assignmentid);
    const userid = Number(form.userid);
    if (grade < 0 || grade > assignment.grade) return { json: null };
    // The comment is saved even where the grade is not.
    const comment = form['plugindata[assignfeedbackcomments_editor][text]'] ?? '';
    if (state.locked.has(userid) || state.overrides.has(userid)) {
      const key = `${assignment.id} ${userid} ${form.attemptnumber}`;
      assign.marks.set(key, { grade: -1, workflow: '', ...assign.marks.get(key), comment });
    } else {
      const mark = { grade: state.hasRubric ? -1 : grade, comment, workflow: form.workflowstate ?? '' };
      assign.mark(assignment, userid, mark, Number(form.attemptnumber));
    }
    return { json: null };
  }

  /** Only a grade for the latest of the user's own attempts is listed. In a team, a member has one once it hands in. */
  function grades(assignment: Assignment) {
    const listed = state.users.flatMap(({ id: userid }) => {
      const attemptnumber =
        assign.attemptsOf(assignment, userid).at(-1)?.attemptnumber ?? (assignment.teamsubmission ? null : 0);
      const mark = assign.marks.get(`${assignment.id} ${userid} ${attemptnumber}`);
      return mark ? [{ userid, attemptnumber, grader: 2, grade: mark.grade.toFixed(5) }] : [];
    });
    if (listed.length > 0) return { assignments: [{ grades: listed }], warnings: [] };
    return { assignments: [], warnings: [{ warningcode: '3', message: 'No grades found' }] };
  }

  function status(form: Record<string, string>) {
    const assignment = assignmentOf(form.assignid);
    const markOf = (attempt: number) => assign.marks.get(`${assignment.id} ${form.userid} ${attempt}`);
    const gradeOf = (mark?: Mark) => mark && { grade: mark.grade.toFixed(5) };
    function pluginsOf(mark?: Mark) {
      // Unless asked not to, Moodle rewrites an embedded file's address to one that needs a token.
      const files = form.moodlewssettingfileurl === '0' ? '@@PLUGINFILE@@' : `${baseUrl}/webservice/pluginfile.php`;
      return mark && [{ type: 'comments', editorfields: [{ text: mark.comment.replaceAll('@@PLUGINFILE@@', files) }] }];
    }
    const [latest, ...earlier] = assign.attemptsOf(assignment, Number(form.userid)).toReversed();
    const mark = markOf(latest?.attemptnumber ?? 0);
    const isShown = mark && (!assignment.markingworkflow || mark.workflow === 'released');
    return {
      lastattempt: {
        [assignment.teamsubmission ? 'teamsubmission' : 'submission']: latest && {
          attemptnumber: latest.attemptnumber,
          status: latest.status,
        },
        gradingstatus: assignment.markingworkflow ? mark?.workflow || 'notmarked' : 'notgraded',
      },
      ...(isShown && { feedback: { grade: gradeOf(mark), plugins: pluginsOf(mark) } }),
      ...(earlier.length > 0 && {
        previousattempts: earlier.map(({ attemptnumber }) => ({
          attemptnumber,
          grade: gradeOf(markOf(attemptnumber)),
          feedbackplugins: pluginsOf(markOf(attemptnumber)),
        })),
      }),
    };
  }

  function gradebook(userid: number) {
    const cells = state.assignments.map(({ id }) => ({
      itemmodule: 'assign',
      iteminstance: id,
      itemnumber: 0,
      graderaw: state.overrides.get(userid) ?? assign.grades.get(`${id} ${userid}`)?.grade ?? null,
      gradeislocked: state.locked.has(userid),
      gradeisoverridden: state.overrides.has(userid),
    }));
    const total = { itemmodule: null, iteminstance: 4, itemnumber: null, graderaw: 1, gradeisoverridden: true };
    return { usergrades: [{ gradeitems: [total, ...cells] }], warnings: [] };
  }

  function enrolledUsers(form: Record<string, string>) {
    function option(name: string): number {
      const key = Object.keys(form).find((each) => form[each] === name) ?? '';
      return Number(form[key.replace('name', 'value')] ?? 0);
    }
    return state.users
      .filter(({ group }) => option('groupid') === 0 || group === option('groupid'))
      .filter(({ isSuspended }) => !(isSuspended && option('onlyactive')));
  }

  function answer(asked: Asked): Said {
    const file = /^\/aula\/webservice\/pluginfile\.php\/310\/submission_files\/(\d+)\/(.+)/.exec(asked.url.pathname);
    if (file) {
      if (asked.url.searchParams.get('token') !== state.token) {
        return { json: { error: 'Invalid token', errorcode: 'invalidtoken' } };
      }
      return {
        body: state.assignments.flatMap(({ id }) => assign.latest(id)).find(({ id }) => id === Number(file[1]))
          ?.files?.[file[2] ?? ''],
      };
    }
    if (asked.url.pathname !== '/aula/webservice/rest/server.php')
      return { status: 404, body: '<html>Not Found</html>' };
    if (!state.hasWebServices) return { status: 403 };
    const form = formIn(asked);
    if (form.moodlewsrestformat !== 'json') return { body: '<?xml version="1.0"?><RESPONSE/>' };
    if (form.wstoken !== state.token) return exception('invalidtoken');
    if (!state.functions.includes(form.wsfunction ?? '')) return exception('accessexception');
    const assignment = Number(form['assignmentids[0]']);
    switch (form.wsfunction) {
      case 'core_webservice_get_site_info':
        return { json: { functions: state.functions.map((name) => ({ name })), downloadfiles: 1 } };
      case 'mod_assign_get_assignments': {
        if (!state.hasAcceptedPolicy) {
          const message = 'No access rights in course context <a href="policy.php">Acepte la política</a>';
          return { json: { courses: [], warnings: [{ warningcode: '1', message }] } };
        }
        const assignments = state.assignments.map((each) => ({ ...each, name: each.name.replaceAll('&', '&amp;') }));
        const courses = form['courseids[0]'] === '12' ? [{ fullname: 'Computación Paralela', assignments }] : [];
        return { json: { courses, warnings: [] } };
      }
      case 'core_enrol_get_enrolled_users':
        return { json: enrolledUsers(form) };
      case 'core_grading_get_definitions':
        return { json: { areas: [{ activemethod: state.hasRubric ? 'rubric' : null }], warnings: [] } };
      case 'gradereport_user_get_grade_items':
        return { json: gradebook(Number(form.userid)) };
      case 'mod_assign_get_submissions':
        return { json: submissions(assignment, Number(form.since)) };
      case 'mod_assign_get_submission_status':
        return { json: status(form) };
      case 'mod_assign_get_grades':
        return { json: grades(assignmentOf(assignment)) };
      default:
        return saveGrade(form);
    }
  }

  const server = await startStandIn(answer);
  const baseUrl = `${server.origin}/aula`;
  return Object.assign(state, assign, { server, baseUrl });
}
