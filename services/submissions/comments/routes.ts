import type { ApiContext } from '../../http/context.ts';
import type { Serve } from '../../http/router.ts';
import type { SubmissionState } from '../submission-state.ts';
import { addComment, deleteComment, editComment, listComments, reusableComments } from './comments.ts';
import * as api from './contract.ts';

export function commentRoutes(serve: Serve<SubmissionState>, { store: { db } }: ApiContext): void {
  serve([api.listComments, api.listCommentsByStatusUrl], ({ scope }) => listComments(db, scope));

  serve(api.addComment, ({ scope, body }) => addComment(db, scope, body.place, body.text));

  serve(api.editComment, ({ scope, params, body }) => editComment(db, scope, params.comment, body));

  serve(api.deleteComment, async ({ scope, params }) => {
    await deleteComment(db, scope, params.comment);
    return {};
  });

  serve(api.listReusableComments, ({ scope }) => reusableComments(db, scope.assignment.id));
}
