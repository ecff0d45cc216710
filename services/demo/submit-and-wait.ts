import { setTimeout as sleep } from 'node:timers/promises';
import type { Grade } from '../../core/grade/grade.ts';
import type { Lang } from '../../core/language.ts';
import { receiptSchema, submissionViewSchema } from '../submissions/contract.ts';

const pollMs = 250;

export interface Client {
  url: string;
  token: string;
  lang: Lang;
  signal: AbortSignal;
}

async function call(url: string, init: RequestInit): Promise<unknown> {
  const response = await fetch(url, init);
  if (!response.ok) throw new Error(`The service answered ${response.status}: ${await response.text()}`);
  return response.json();
}

/** Submits a repository through the HTTP API and polls it to its grade, telling each new stage on the way. */
export async function submitAndWait(
  { url, token, lang, signal }: Client,
  submission: { student: string; repoUrl: string },
  onStage: (stage: string) => void,
): Promise<Grade> {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  const body = JSON.stringify({ assignment: 'ec4', ...submission });
  const { id } = receiptSchema.parse(await call(`${url}/api/v1/submissions`, { method: 'POST', headers, body }));

  let told: string | null = null;
  for (;;) {
    const view = submissionViewSchema.parse(await call(`${url}/api/v1/submissions/${id}?lang=${lang}`, { headers }));
    if (view.grade) return view.grade;
    if (view.error) throw new Error(view.error);
    if (view.stage && view.stage !== told) onStage(view.stage);
    told = view.stage;
    await sleep(pollMs, undefined, { signal });
  }
}
