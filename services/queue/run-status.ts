import type { RunStatus } from '../storage/generated/enums.ts';

export const unfinishedStatuses: RunStatus[] = ['queued', 'running'];

/** The columns of a run that make it a `Job`. */
export const jobFields = {
  id: true,
  submissionId: true,
  step: true,
  lane: true,
  architecture: true,
  turn: true,
} as const;
