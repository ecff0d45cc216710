import { z } from 'zod';

export const pushSchema = z.object({
  cloneUrl: z.string(),
  /** The repository as the forge names it: `owner/name`. */
  repository: z.string(),
  ref: z.string(),
  defaultBranch: z.string(),
  before: z.string(),
  commit: z.string(),
  pusher: z.string().nullable(),
});
export type Push = z.infer<typeof pushSchema>;
