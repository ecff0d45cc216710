import { type Asked, type Said, startStandIn } from './stand-in.ts';

interface Cell {
  attempt: number;
  fields: object;
  submitted_at: string | null;
  score: number | null;
  comments: string[];
  rubric?: Record<string, { points?: number | null; comments?: string | null; rating_id?: string | null }>;
  excused?: boolean;
  late_policy_status?: string;
}

/** Course 12 of a Canvas, with assignment 4 (out of 20, with a rubric). Files are on a second server. */
export async function startCanvas() {
  const state = {
    token: 'canvas-token-0123456789',
    users: [] as { id: string; name: string; email?: string; login_id?: string; sis_user_id?: string }[],
    rubric: [
      { id: '_101', description: 'CORRECTNESS ', points: 5 },
      { id: '_102', description: 'launch', points: 4 },
      { id: '_103', description: 'Oral defence', points: 11 },
    ],
    /** The points that Canvas's late policy takes from every grade. */
    deduction: 0,
    options: {} as { use_rubric_for_grading?: boolean; group_category_id?: string },
    cells: new Map<string, Cell>(),
    file: Buffer.alloc(0) as Buffer,
  };
  function cellOf(user: string): Cell {
    const cell = state.cells.get(user) ?? { attempt: 0, fields: {}, submitted_at: null, score: null, comments: [] };
    state.cells.set(user, cell);
    return cell;
  }
  function describe(user_id: string, include: string[] = []) {
    const { attempt, fields, submitted_at, score, comments, late_policy_status, rubric, excused } = cellOf(user_id);
    const deducted = score === null || late_policy_status === 'none' ? score : score - state.deduction;
    const submission_comments = include.includes('submission_comments')
      ? comments.map((comment) => ({ comment }))
      : undefined;
    return {
      id: `8${user_id.slice(-3)}`,
      user_id,
      attempt: attempt || null,
      submitted_at,
      ...fields,
      score: deducted,
      entered_score: score,
      group: { id: null },
      submission_comments,
      excused,
      late_policy_status,
      ...(include.includes('rubric_assessment') && { rubric_assessment: rubric }),
    };
  }
  /** Pages hold ten items whatever is asked for, and have no link to the last page. */
  function page(url: URL, items: unknown[]): Said {
    const number = Number(url.searchParams.get('page') ?? 0);
    const next = new URL(url);
    next.searchParams.set('page', String(number + 1));
    const link = `<${url}>; rel="current"${items.length > 10 * (number + 1) ? `,<${next}>; rel="next"` : ''}`;
    return { json: items.slice(10 * number, 10 * (number + 1)), headers: { link } };
  }
  function grade(user: string, body: string): Said {
    const cell = cellOf(user);
    const { submission, comment, rubric_assessment } = JSON.parse(body);
    if (submission) {
      Object.assign(cell, {
        score: Number(submission.posted_grade),
        late_policy_status: submission.late_policy_status ?? cell.late_policy_status,
      });
    }
    if (rubric_assessment) {
      if (!state.rubric.some(({ id }) => id in rubric_assessment)) {
        return { status: 400, json: { message: 'invalid rubric_assessment' } };
      }
      // As in RubricAssociation#assess, the rows that are sent replace the whole assessment.
      cell.rubric = rubric_assessment;
      if (state.options.use_rubric_for_grading) {
        cell.score = Object.values(cell.rubric ?? {}).reduce((sum, { points }) => sum + (points ?? 0), 0);
      }
    }
    if (comment) cell.comments.push(comment.text_comment);
    return { json: describe(user) };
  }

  function route({ method, url, headers, body }: Asked): Said {
    if (headers.authorization !== `Bearer ${state.token}`) {
      return { status: 401, json: { errors: [{ message: 'Invalid access token.' }] } };
    }
    if (url.pathname === '/files/1/download') return { status: 302, headers: { location: `${files.origin}/signed` } };
    const assignment = {
      id: '4',
      name: 'Práctica 1',
      points_possible: 20,
      grading_type: 'points',
      ...state.options,
      rubric: state.rubric,
    };
    const path = url.pathname.replace('/api/v1/courses/12', '');
    const user = /^\/assignments\/4\/submissions\/(\d+)$/.exec(path)?.[1];
    if (user && state.users.some(({ id }) => id === user)) {
      return method === 'PUT' ? grade(user, body) : { json: describe(user, url.searchParams.getAll('include[]')) };
    }
    if (path === '') return { json: { name: 'Computación Paralela' } };
    if (path === '/permissions') return { json: { manage_grades: true } };
    if (path === '/assignments') return page(url, [assignment]);
    if (path === '/assignments/4') return { json: assignment };
    if (path === '/users') return page(url, state.users);
    if (path !== '/students/submissions') {
      return { status: 404, json: { errors: [{ message: 'The specified resource does not exist.' }] } };
    }
    const since = Date.parse(url.searchParams.get('submitted_since') ?? '');
    return page(
      url,
      [...state.cells].filter(([, cell]) => Date.parse(cell.submitted_at ?? '') > since).map(([id]) => describe(id)),
    );
  }

  const files = await startStandIn(() => ({ body: state.file }));
  const server = await startStandIn((asked) => {
    const said = route(asked);
    if (!said.json || asked.headers.accept === 'application/json+canvas-string-ids') return said;
    return { ...said, json: JSON.parse(JSON.stringify(said.json).replace(/id":"(\d+)"/g, 'id":$1')) };
  });
  return Object.assign(state, {
    server,
    files,
    cellOf,
    baseUrl: server.origin,
    close: () => Promise.all([server.close(), files.close()]),
    handIn(user: string, fields: object): void {
      const cell = cellOf(user);
      Object.assign(cell, {
        fields: { ...cell.fields, ...fields },
        attempt: cell.attempt + 1,
        submitted_at: new Date().toISOString(),
      });
    },
  });
}
