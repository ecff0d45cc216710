import { z } from 'zod';
import { route } from '../../http/route.ts';
import {
  assignmentParams,
  doneSchema,
  integerSchema,
  langQuerySchema,
  numeralSchema,
  revisionSchema,
  submissionParams,
} from '../../http/schemas.ts';
import { underStatusUrl } from '../contract.ts';

export const commentPlaceSchema = z.union([
  z.strictObject({ file: z.string().min(1).max(4096), line: integerSchema.min(1) }),
  z.strictObject({ report: integerSchema, page: integerSchema.min(1) }),
]);
export type CommentPlace = z.infer<typeof commentPlaceSchema>;

const textSchema = z.string().trim().min(1).max(2000);

const commentSchema = z.object({
  id: z.number(),
  place: commentPlaceSchema,
  text: z.string(),
  by: z.string().describe('The name of whoever wrote the present text.'),
  revision: z.string(),
});
export type CommentView = z.infer<typeof commentSchema>;

const commentParams = submissionParams.extend({ comment: numeralSchema });

export const listComments = route({
  method: 'GET',
  path: '/api/v1/submissions/:id/comments',
  access: 'member',
  summary: "The reviewers' comments on a submission",
  description: 'A student gets those on the source once the code is released, and those on a report once it is.',
  params: submissionParams,
  response: z.array(commentSchema),
});

export const listCommentsByStatusUrl = underStatusUrl(listComments);

export const addComment = route({
  method: 'POST',
  path: '/api/v1/submissions/:id/comments',
  access: 'staff',
  summary: 'Comment on a line of the source or a page of a report',
  params: submissionParams,
  query: langQuerySchema,
  body: z.strictObject({ place: commentPlaceSchema, text: textSchema }),
  status: 201,
  response: commentSchema,
});

export const editComment = route({
  method: 'PUT',
  path: '/api/v1/submissions/:id/comments/:comment',
  access: 'staff',
  summary: "Change a comment's text",
  params: commentParams,
  query: langQuerySchema,
  body: z.strictObject({ text: textSchema, revision: revisionSchema }),
  response: commentSchema,
});

export const deleteComment = route({
  method: 'DELETE',
  path: '/api/v1/submissions/:id/comments/:comment',
  access: 'staff',
  summary: 'Delete a comment. The audit trail keeps its text',
  params: commentParams,
  response: doneSchema,
});

export const listReusableComments = route({
  method: 'GET',
  path: '/api/v1/assignments/:slug/comments',
  access: 'staff',
  summary: 'The 200 texts that the comments on this assignment use most, for reuse',
  params: assignmentParams,
  response: z.array(z.object({ text: z.string(), uses: z.number() })),
});
