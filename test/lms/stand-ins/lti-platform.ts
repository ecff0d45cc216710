import { randomUUID } from 'node:crypto';
import { createRemoteJWKSet, exportJWK, generateKeyPair, importSPKI, type JWTPayload, jwtVerify, SignJWT } from 'jose';
import { escapeHtml } from '../../../services/connections/common/html-text.ts';
import { type Asked, formIn, type Said, startStandIn } from './stand-in.ts';

const spec = 'https://purl.imsglobal.org/spec';
const vocabulary = 'http://purl.imsglobal.org/vocab/lis/v2';

export interface PlatformUser {
  id: string;
  role: 'Learner' | 'Instructor';
  email: string;
  status?: string;
  /** Moodle launches such a teacher as an Instructor, and lists them as a Learner. */
  nonEditing?: boolean;
}

interface Column {
  label: string;
  scoreMaximum: number;
  tag?: string;
  resourceId?: string;
  custom?: object;
  /** Whether the column is unpublished in Canvas, or belongs to another tool in Moodle. */
  closed?: boolean;
  results: Map<string, { score: number | null; at: number; comments: string[]; attempts: number }>;
}

const selfPosting = (action: string, fields: Record<string, string>): Said => {
  const inputs = Object.entries(fields).map(
    ([name, value]) => `<input type="hidden" name="${name}" value="${escapeHtml(value)}">`,
  );
  return {
    body: `<form method="post" action="${escapeHtml(action)}">${inputs.join('')}</form><script>document.forms[0].submit()</script>`,
  };
};

/** An LTI 1.3 platform with the habits of Moodle or of Canvas. It is on `localhost`, another site than the service's. */
export async function startPlatform(flavour: 'moodle' | 'canvas') {
  const isMoodle = flavour === 'moodle';
  const { privateKey, publicKey } = await generateKeyPair('RS256');
  const state = {
    users: [] as PlatformUser[],
    columns: [] as Column[],
    contextId: '12',
    /** Scopes that the site does not allow. */
    withheld: [] as string[],
    tokens: new Map<string, string[]>(),
    /** Moodle leaves the line item out of a launch when an activity has more than one column. */
    omitsLineItem: false,
    /** By default Moodle may not call a private address, and so needs the tool's key to be pasted. */
    mayFetchKeys: true,
    pastedKey: null as string | null,
    tool: { login: '', keys: '', launch: '', deepLink: '', redirects: [] as string[], sendsNames: false },
  };
  const hints = new Set<string>();
  const query = isMoodle ? '?type_id=5' : '';
  const columnUrl = (index: number) => `${origin}/services/lineitems/${index}/lineitem${query}`;
  const describe = ({ label, scoreMaximum, tag, resourceId }: Column, index: number) => ({
    id: columnUrl(index),
    label,
    scoreMaximum,
    tag,
    resourceId,
  });
  const rolesOf = ({ role }: PlatformUser) => [
    `${vocabulary}/membership#${role}`,
    ...(isMoodle ? [] : [`${vocabulary}/institution/person#Instructor`]),
    ...(isMoodle && role === 'Instructor' ? [`${vocabulary}/system/person#Administrator`] : []),
  ];
  async function fromTool(jwt: string, audience: string) {
    const rules = { issuer: 'client-1', audience, maxTokenAge: 300, clockTolerance: 30, requiredClaims: ['exp'] };
    if (state.pastedKey) return jwtVerify(jwt, await importSPKI(state.pastedKey, 'RS256'), rules);
    return jwtVerify(jwt, createRemoteJWKSet(new URL(state.tool.keys)), rules);
  }
  /** Moodle also sends each key in lower case with `_` for other characters, and leaves unknown variables as they are. */
  const customOf = (custom: object) =>
    Object.fromEntries(
      Object.entries({ ...custom, 'Due-At': '$ResourceLink.submission.endDateTime' }).flatMap(([key, value]) =>
        [key, ...(isMoodle ? [key.toLowerCase().replace(/\W/g, '_')] : [])].map((name) => [name, value]),
      ),
    );

  /** With a null activity it is a deep-linking request. */
  function idToken(userId: string, activity: number | null, nonce: string, changes: JWTPayload = {}): Promise<string> {
    const user = state.users.find(({ id }) => id === userId) as PlatformUser;
    const custom = activity === null ? undefined : state.columns[activity]?.custom;
    const claims = {
      message_type: activity === null ? 'LtiDeepLinkingRequest' : 'LtiResourceLinkRequest',
      version: '1.3.0',
      deployment_id: '5',
      target_link_uri: state.tool.launch,
      roles: rolesOf(user),
      context: { id: state.contextId, title: 'Computación <b>Paralela</b>', type: ['CourseSection'] },
      lis: { person_sourcedid: isMoodle ? '' : '$Person.sourcedId' },
      custom: custom ? customOf(custom) : [],
      launch_presentation: { locale: isMoodle ? 'en_us' : 'en-GB', document_target: 'iframe' },
      ...(activity !== null && { resource_link: { id: String(activity), title: state.columns[activity]?.label } }),
    };
    const lineitem = activity === null || state.omitsLineItem ? undefined : columnUrl(activity);
    const now = Math.floor(Date.now() / 1000);
    return new SignJWT({
      iss: issuer,
      aud: 'client-1',
      sub: user.id,
      iat: now,
      exp: now + 60,
      nonce,
      ...(state.tool.sendsNames && { email: user.email, name: `User ${user.id}` }),
      ...Object.fromEntries(Object.entries(claims).map(([name, value]) => [`${spec}/lti/claim/${name}`, value])),
      [`${spec}/lti-ags/claim/endpoint`]: { lineitems: `${origin}/services/lineitems${query}`, lineitem },
      [`${spec}/lti-nrps/claim/namesroleservice`]: { context_memberships_url: `${origin}/services/members${query}` },
      ...(activity === null && {
        [`${spec}/lti-dl/claim/deep_linking_settings`]: {
          deep_link_return_url: `${origin}/return`,
          accept_multiple: 'false',
          data: 'echo me',
        },
      }),
      ...changes,
    })
      .setProtectedHeader({ alg: 'RS256', kid: 'platform' })
      .sign(privateKey);
  }

  function score(column: Column, body: string): Said {
    const given = JSON.parse(body);
    if (!state.users.some(({ id, role }) => id === given.userId && role === 'Learner')) {
      return { status: isMoodle ? 400 : 422, json: [] };
    }
    if (column.closed) {
      return { status: isMoodle ? 403 : 422, json: { status: 403, reason: 'Not available', request: {} } };
    }
    if (!isMoodle && (!given.scoreMaximum || given.scoreGiven < 0)) return { status: 422 };
    if (!isMoodle && Date.parse(given.submission?.submittedAt) > Date.now() + 60_000) return { status: 400 };
    // The activity allows one attempt, and Canvas checks that only for a score that counts as a new one.
    const isNewAttempt = !isMoodle && given['https://canvas.instructure.com/lti/submission']?.new_submission !== false;
    if (isNewAttempt && column.results.get(given.userId)?.attempts === 1) return { status: 422 };
    if (!given.timestamp || !given.activityProgress || !given.gradingProgress) return { status: 400, json: [] };
    const result = column.results.get(given.userId) ?? { score: null, at: 0, comments: [], attempts: 0 };
    const at = Date.parse(given.timestamp);
    if (isMoodle ? Math.floor(at / 1000) <= Math.floor(result.at / 1000) : at < result.at) {
      return { status: isMoodle ? 409 : 400, json: [] };
    }
    const keeps = isMoodle ? ['FullyGraded'] : ['FullyGraded', 'PendingManual'];
    const isKept = keeps.includes(given.gradingProgress) && given.scoreGiven !== undefined;
    column.results.set(given.userId, {
      at,
      score: isKept ? Number(((given.scoreGiven / (given.scoreMaximum ?? 1)) * column.scoreMaximum).toFixed(5)) : null,
      comments: [...(isMoodle ? [] : result.comments), given.comment],
      attempts: result.attempts + Number(isNewAttempt),
    });
    return isMoodle ? {} : { json: { resultUrl: 'result' } };
  }

  function service({ method, url, headers, body }: Asked): Said {
    const [, index, part = ''] = /lineitems\/(\d+)\/lineitem(.*)/.exec(url.pathname) ?? [];
    const [scope, type] = url.pathname.endsWith('/members')
      ? ['contextmembership.readonly', 'lti-nrps.v2.membershipcontainer']
      : ({ '/scores': ['score', 'lis.v1.score'], '/results': ['result.readonly', 'lis.v2.resultcontainer'] }[part] ??
        (method === 'POST' ? ['lineitem', 'lis.v2.lineitem'] : ['lineitem.readonly', 'lis.v2.lineitemcontainer']));
    if (!state.tokens.get(headers.authorization?.slice(7) ?? '')?.some((each) => each.endsWith(`/${scope}`))) {
      return { status: 401, json: [] };
    }
    if (headers[method === 'GET' ? 'accept' : 'content-type'] !== `application/vnd.ims.${type}+json`) {
      return { status: 400, json: [] };
    }
    if (isMoodle && url.searchParams.get('type_id') !== '5') return { status: 403, json: [] };
    if (url.pathname.endsWith('/members')) {
      const from = Number(url.searchParams.get('from'));
      const members = state.users.slice(from, from + 2).map((user) => ({
        user_id: user.id,
        email: user.email,
        status: user.status,
        roles: isMoodle ? [user.nonEditing ? 'Learner' : user.role] : rolesOf(user),
      }));
      const next =
        from + 2 < state.users.length ? `, <${origin}/services/members?type_id=5&from=${from + 2}>; rel="next"` : '';
      return { json: { members }, headers: { link: `<${origin}/changes>; rel="differences"${next}` } };
    }
    if (index === undefined) {
      if (method === 'POST') state.columns.push({ ...JSON.parse(body), results: new Map() });
      const all = state.columns.map(describe);
      const link = url.searchParams.get('resource_link_id');
      if (isMoodle && url.searchParams.has('limit')) {
        return {
          json: all.slice(0, 1),
          headers: { link: Buffer.from(`<${escapeHtml(`${url}&from=1`)}>; rel=“next”`).toString('latin1') },
        };
      }
      return method === 'POST'
        ? { status: 201, json: all.at(-1) }
        : { json: link === null ? all : [all[Number(link)]] };
    }
    const column = state.columns[Number(index)];
    if (!column) return { status: 404, json: [] };
    if (part === '/scores') return score(column, body);
    const results = [...column.results].filter(([id]) => id === url.searchParams.get('user_id'));
    return {
      json: results.map(([userId, each]) => ({
        userId,
        resultScore: each.score,
        resultMaximum: column.scoreMaximum,
        comment: each.comments.at(-1),
      })),
    };
  }

  async function answer(asked: Asked): Promise<Said> {
    const given = { ...Object.fromEntries(asked.url.searchParams), ...formIn(asked) };
    const invited = asked.headers.authorization === 'Bearer registration-token';
    switch (asked.url.pathname) {
      case '/course':
        return {
          body: `<iframe width="900" height="600" title="tool" src="${escapeHtml(given.frame ?? '')}"></iframe><script>onmessage = (event) => { document.title = event.data.subject }</script>`,
        };
      case '/configuration': {
        const urls = {
          authorization_endpoint: `${origin}/auth`,
          token_endpoint: `${origin}/token`,
          jwks_uri: `${origin}/certs`,
          registration_endpoint: `${origin}/register`,
        };
        return isMoodle || invited ? { json: { issuer, ...urls } } : { status: 401 };
      }
      case '/register': {
        const tool = JSON.parse(asked.body);
        const { domain, target_link_uri, messages, claims, ...extensions } = tool[`${spec}/lti-tool-configuration`];
        if (!invited || domain !== new URL(target_link_uri).host) {
          return { status: 400, body: 'domain_targetlinkuri_mismatch' };
        }
        if (!isMoodle && !messages[0].placements?.includes('assignment_selection')) return { status: 422 };
        const sendsNames = isMoodle
          ? claims.includes('email')
          : extensions['https://canvas.instructure.com/lti/privacy_level'] === 'public';
        state.tool = {
          login: tool.initiate_login_uri,
          keys: tool.jwks_uri,
          launch: target_link_uri,
          deepLink: messages[0].target_link_uri,
          redirects: tool.redirect_uris,
          sendsNames,
        };
        return {
          json: {
            client_id: 'client-1',
            ...(isMoodle && { [`${spec}/lti-tool-configuration`]: { deployment_id: '5' } }),
          },
        };
      }
      case '/certs':
        return { json: { keys: [{ ...(await exportJWK(publicKey)), kid: 'platform', alg: 'RS256' }] } };
      case '/start': {
        const hint = JSON.stringify({
          activity: given.activity ? Number(given.activity) : null,
          launchid: randomUUID(),
        });
        hints.add(hint);
        const target_link_uri = given.activity ? state.tool.launch : state.tool.deepLink;
        return selfPosting(state.tool.login, {
          iss: issuer,
          client_id: 'client-1',
          login_hint: given.user ?? '',
          lti_message_hint: hint,
          ...(isMoodle
            ? { lti_deployment_id: '5' }
            : { deployment_id: '5', lti_storage_target: '_parent', canvas_region: 'eu-west-1' }),
          target_link_uri,
        });
      }
      case '/auth': {
        const { redirect_uri = '', lti_message_hint = '', login_hint = '', nonce = '', state: echoed = '' } = given;
        const fixed = [given.scope, given.response_type, given.response_mode, given.prompt, given.client_id].join();
        if (!state.tool.redirects.includes(redirect_uri)) return { status: 400 };
        if (fixed !== 'openid,id_token,form_post,none,client-1' || !hints.delete(lti_message_hint)) {
          return selfPosting(redirect_uri, { error: 'invalid_request', state: echoed });
        }
        return selfPosting(redirect_uri, {
          id_token: await idToken(login_hint, JSON.parse(lti_message_hint).activity, nonce),
          state: echoed,
        });
      }
      case '/return': {
        const { payload } = await fromTool(given.JWT ?? '', issuer);
        if (payload[`${spec}/lti-dl/claim/data`] !== 'echo me' || payload[`${spec}/lti/claim/deployment_id`] !== '5') {
          return { status: 400 };
        }
        const [item] = payload[`${spec}/lti-dl/claim/content_items`] as {
          title: string;
          custom: object;
          lineItem: Column;
        }[];
        // The teacher makes it worth 30.
        state.columns.push({
          ...item?.lineItem,
          label: item?.title ?? '',
          scoreMaximum: 30,
          custom: item?.custom,
          results: new Map(),
        });
        return { body: '<p>Activity added</p>' };
      }
      case '/token': {
        if (!state.mayFetchKeys && !state.pastedKey) return { status: 404, body: '<!DOCTYPE html><p>Exception</p>' };
        const verified = await fromTool(given.client_assertion ?? '', `${origin}/token`).catch(() => null);
        if (verified?.payload.sub !== 'client-1' || !verified.payload.jti) {
          return { status: 400, json: { error: 'invalid_client' } };
        }
        const access_token = randomUUID();
        const granted = (given.scope ?? '').split(' ').filter((scope) => !state.withheld.includes(scope));
        state.tokens.set(access_token, granted);
        return { json: { access_token, token_type: 'Bearer', expires_in: 3600, scope: granted.join(' ') } };
      }
      default:
        return service(asked);
    }
  }

  const server = await startStandIn(answer);
  const origin = server.origin.replace('127.0.0.1', 'localhost');
  const issuer = isMoodle ? origin : 'https://canvas.instructure.com';
  return Object.assign(state, { server, origin, issuer, idToken });
}
