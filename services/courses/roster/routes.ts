import type { ApiContext } from '../../http/context.ts';
import { baseUrl } from '../../http/context.ts';
import { langOf } from '../../http/errors.ts';
import type { Serve } from '../../http/router.ts';
import * as api from './contract.ts';
import { importRoster } from './import-roster.ts';
import { inviteMembers, readMembers, removeMember, saveMember } from './members.ts';
import type { ShareTeamWork } from './teams.ts';
import { deleteTeam, listTeams, saveTeam } from './teams.ts';

export function rosterRoutes(serve: Serve, context: ApiContext, shareTeamWork: ShareTeamWork): void {
  const { db } = context.store;

  serve(api.listMembers, ({ scope }) => readMembers(db, scope.course.id));

  serve(api.saveMember, ({ scope, body }) => saveMember(db, scope, body));

  serve(api.removeMember, async ({ scope, params }) => {
    await removeMember(db, scope, params.person);
    return {};
  });

  serve(api.invite, ({ scope, body, request }) => inviteMembers(db, scope, body.people, baseUrl(context, request)));

  serve(api.importRoster, ({ scope, body, request }) => importRoster(db, scope, body, langOf(request)));

  serve(api.listTeams, ({ scope }) => listTeams(db, scope.course.id));

  serve(api.saveTeam, ({ scope, body }) => saveTeam(db, scope, body, shareTeamWork));

  serve(api.deleteTeam, async ({ scope, params }) => {
    await deleteTeam(db, scope.course.id, params.team);
    return {};
  });
}
