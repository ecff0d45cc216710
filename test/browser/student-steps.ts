import type { Page } from 'playwright-core';
import type { Localised } from '../../core/language.ts';
import { submissionWords } from '../../core/messages/pages/submission.ts';
import { attach, press, sees } from './steps.ts';

// The steps of a student who hands work in. Each finds its controls in the language that the page is in.

export interface HandIn {
  url?: string;
  ref?: string;
  file?: { name: string; content: string | Buffer };
}

export async function wordsOf(page: Page): Promise<(words: Localised) => string> {
  await page.locator('h1').waitFor();
  const isSpanish = (await page.locator('html').getAttribute('lang')) === 'es';
  return ({ es, en }) => (isSpanish ? es : en);
}

/** Opens the form for code, from the student's page of the assignment. */
export async function openHandIn(page: Page): Promise<void> {
  await page.locator('.columns').waitFor();
  await press(page, (await wordsOf(page))(submissionWords.handInCode));
}

/** Changes the given fields of the open form, and sends it. */
export async function sendHandIn(page: Page, { url, ref, file }: HandIn): Promise<void> {
  const t = await wordsOf(page);
  const dialog = page.getByRole('dialog');
  if (url !== undefined) await dialog.getByLabel(t(submissionWords.repoUrl)).fill(url);
  if (ref !== undefined) await dialog.getByLabel(t(submissionWords.ref)).fill(ref);
  if (file) await attach(dialog, file.name, file.content);
  await press(dialog, t(submissionWords.send));
}

/** Waits for the page of a new submission to say how it ended, and returns the submission's id. */
export async function outcome(page: Page, status: 'graded' | 'failed'): Promise<string> {
  await page.waitForURL(/\/submissions\//);
  await sees(page, (await wordsOf(page))(submissionWords[status]));
  return new URL(page.url()).pathname.split('/').at(-1) ?? '';
}

export async function handInCode(page: Page, handIn: HandIn, status: 'graded' | 'failed' = 'graded'): Promise<string> {
  await openHandIn(page);
  await sendHandIn(page, handIn);
  return outcome(page, status);
}
