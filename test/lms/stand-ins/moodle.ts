import { moodleFunctions } from '../../../services/connections/systems/moodle/classroom.ts';
import { type Asked, formIn, type Said, startStandIn } from './stand-in.ts';

interface HandIn {
  userid: number;
  groupid?: number;
  html?: string;
  files?: Record<string, Buffer>;
  at?: number;
}

/** Course 12 of a Moodle under a path, with assignments 4 (module 95, out of 20) and 5 (module 96, out of 10). */
export async function startMoodle() {
  const state = {
    token: 'moodle-token-0123456789',
    functions: [...moodleFunctions],
    users: [] as { id: number; fullname: string; email?: string; idnumber?: string; group?: number }[],
    assignments: [
      { id: 4, cmid: 95, name: 'Práctica 1', grade: 20, markingworkflow: 0 },
      { id: 5, cmid: 96, name: 'Informe', grade: 10, markingworkflow: 1 },
    ],
    hasAccess: true,
    /** With a rubric or a marking guide active, a plain grade is dropped. */
    hasRubric: false,
    /** Users whose gradebook cell is locked or overridden. */
    locked: new Set<number>(),
    /** By `assignment user`. */
    grades: new Map<string, { grade: number; comment: string; workflow: string }>(),
  };
  const handIns = new Map<string, HandIn & { id: number; assignment: number; timemodified: number }>();
  const exception = (errorcode: string): Said => ({
    json: { exception: 'moodle_exception', errorcode, message: 'Ficha (token) no válida, o acceso denegado' },
  });

  function submissions(assignmentid: number, since: number) {
    if (!state.hasAccess) {
      return { assignments: [], warnings: [{ warningcode: '1', message: 'No access rights in module context' }] };
    }
    const found = [...handIns.values()].filter(
      (each) => each.assignment === assignmentid && each.timemodified >= since,
    );
    if (found.length === 0) {
      return { assignments: [], warnings: [{ warningcode: '3', message: 'No submissions found' }] };
    }
    const described = found.map(({ id, userid, groupid = 0, timemodified, html, files = {} }) => {
      const fileurl = (name: string) => `${baseUrl}/webservice/pluginfile.php/310/submission_files/${id}/${name}`;
      const area = { files: Object.keys(files).map((filename) => ({ filename, fileurl: fileurl(filename) })) };
      const plugins = [
        { type: 'onlinetext', name: 'Texto en línea', ...(html && { editorfields: [{ text: html }] }) },
        { type: 'file', name: 'Archivos enviados', fileareas: [area.files.length > 0 ? area : {}] },
        { type: 'comments', name: 'Comentarios de la entrega' },
      ];
      return { id, userid, groupid, attemptnumber: 0, timemodified, status: 'submitted', plugins };
    });
    return { assignments: [{ assignmentid, submissions: described }], warnings: [] };
  }

  function saveGrade(form: Record<string, string>): Said {
    const required = ['assignmentid', 'userid', 'grade', 'attemptnumber', 'addattempt', 'workflowstate', 'applytoall'];
    if (required.some((name) => !(name in form)) || !/^-?[\d.]+$/.test(form.grade ?? '')) {
      return exception('invalidparameter');
    }
    const grade = Number(form.grade);
    const maximum = state.assignments.find(({ id }) => id === Number(form.assignmentid))?.grade ?? 0;
    const isLatestAttempt = ['-1', '0'].includes(form.attemptnumber ?? '');
    const isDropped = state.hasRubric || !isLatestAttempt || state.locked.has(Number(form.userid));
    if (grade >= 0 && grade <= maximum && !isDropped) {
      const comment = form['plugindata[assignfeedbackcomments_editor][text]'] ?? '';
      state.grades.set(`${form.assignmentid} ${form.userid}`, { grade, comment, workflow: form.workflowstate ?? '' });
    }
    return { json: null };
  }

  function answer(asked: Asked): Said {
    const file = /^\/aula\/webservice\/pluginfile\.php\/310\/submission_files\/(\d+)\/(.+)/.exec(asked.url.pathname);
    if (file) {
      if (asked.url.searchParams.get('token') !== state.token) {
        return { json: { error: 'Invalid token', errorcode: 'invalidtoken' } };
      }
      return { body: [...handIns.values()].find(({ id }) => id === Number(file[1]))?.files?.[file[2] ?? ''] };
    }
    if (asked.url.pathname !== '/aula/webservice/rest/server.php') return { status: 404 };
    const form = formIn(asked);
    if (form.moodlewsrestformat !== 'json') return { body: '<?xml version="1.0"?><RESPONSE/>' };
    if (form.wstoken !== state.token) return exception('invalidtoken');
    if (!state.functions.includes(form.wsfunction ?? '')) return exception('accessexception');
    const assignment = Number(form['assignmentids[0]']);
    switch (form.wsfunction) {
      case 'core_webservice_get_site_info':
        return { json: { functions: state.functions.map((name) => ({ name })), downloadfiles: 1 } };
      case 'mod_assign_get_assignments':
        return {
          json: {
            courses:
              form['courseids[0]'] === '12'
                ? [{ fullname: 'Computación Paralela', assignments: state.assignments }]
                : [],
            warnings: [],
          },
        };
      case 'core_enrol_get_enrolled_users': {
        const named = Object.keys(form).find((key) => form[key] === 'groupid') ?? '';
        const group = Number(form[named.replace('name', 'value')] ?? 0);
        return { json: state.users.filter((user) => group === 0 || user.group === group) };
      }
      case 'mod_assign_get_submissions':
        return { json: submissions(assignment, Number(form.since)) };
      case 'mod_assign_get_grades': {
        const own = [...state.grades].filter(([key]) => key.startsWith(`${assignment} `));
        const grades = own.map(([key, { grade }]) => ({ userid: Number(key.split(' ')[1]), grade: grade.toFixed(5) }));
        return {
          json:
            grades.length > 0
              ? { assignments: [{ grades }], warnings: [] }
              : { assignments: [], warnings: [{ warningcode: '3', message: 'No grades found' }] },
        };
      }
      default:
        return saveGrade(form);
    }
  }

  const server = await startStandIn(answer);
  const baseUrl = `${server.origin}/aula`;
  return Object.assign(state, {
    server,
    baseUrl,
    /** Saving again keeps the submission's id. */
    handIn(assignment: number, given: HandIn): void {
      const key = `${assignment} ${given.userid} ${given.groupid}`;
      const earlier = handIns.get(key);
      const timemodified = given.at ?? Math.max(Math.floor(Date.now() / 1000), (earlier?.timemodified ?? 0) + 1);
      handIns.set(key, { ...given, assignment, timemodified, id: earlier?.id ?? 800 + handIns.size });
    },
  });
}
