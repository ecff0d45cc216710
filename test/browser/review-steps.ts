import type { Locator, Page } from 'playwright-core';
import type { Localised } from '../../core/language.ts';
import { commonWords } from '../../core/messages/pages/common.ts';
import { commentWords, reviewWords } from '../../core/messages/pages/review.ts';
import { submissionWords } from '../../core/messages/pages/submission.ts';
import { complete, press, sees } from './steps.ts';

// The steps of the review screen. Each finds its controls in the language that the page is in.

async function wordsOf(page: Page): Promise<(words: Localised) => string> {
  const isSpanish = (await page.locator('html').getAttribute('lang')) === 'es';
  return ({ es, en }) => (isSpanish ? es : en);
}

export const openCriterion = (page: Page, title: string): Promise<void> =>
  page
    .locator('.pick')
    .filter({ has: page.getByText(title, { exact: true }) })
    .click();

export const openCriterionTitle = (page: Page): Promise<string> =>
  page.locator('.pick[aria-expanded=true] b').first().innerText();

/** Sets a level of the open criterion from the keyboard, for the task in focus or for the one named. */
export async function setLevel(page: Page, level: number, reason: string, task?: string): Promise<void> {
  const t = await wordsOf(page);
  if (task) {
    await page.getByLabel(t(reviewWords.appliesTo)).selectOption({ label: task });
    await page.getByLabel(t(reviewWords.appliesTo)).blur();
  }
  await page.keyboard.press(String(level));
  await page.keyboard.type(reason);
  await page.keyboard.press('Enter');
  await sees(page.locator('.picked .override'), reason);
  await sees(page.locator('.picked'), t(reviewWords.levelSet));
}

/** Takes back the first override of the open criterion. */
export async function takeBackLevel(page: Page, reason: string): Promise<void> {
  const t = await wordsOf(page);
  await page
    .locator('.picked')
    .getByRole('button', { name: t(reviewWords.takeBack), exact: true })
    .first()
    .click();
  await complete(page, t(reviewWords.takeBack), { [t(commonWords.reason)]: reason });
}

export async function accept(page: Page): Promise<void> {
  const address = page.url();
  await press(page, (await wordsOf(page))(reviewWords.accept));
  await page.waitForURL((url) => url.href !== address);
}

/** Takes back the first acceptance that the screen shows. */
export async function takeBackAcceptance(page: Page): Promise<void> {
  const name = (await wordsOf(page))(reviewWords.takeBackAcceptance);
  await page.getByRole('button', { name }).first().click();
  await complete(page, name);
}

/** Dismisses a finding of the open criterion, given some of its words. */
export async function dismissFinding(page: Page, words: string, reason: string): Promise<void> {
  const t = await wordsOf(page);
  await press(page.locator('.picked .evidence > li').filter({ hasText: words }).first(), t(reviewWords.dismiss));
  await complete(page, t(reviewWords.dismiss), { [t(commonWords.reason)]: reason });
  await sees(page.locator('.dismissed'), reason);
}

/** Restores the findings that were dismissed for this reason. */
export async function restoreFinding(page: Page, reason: string): Promise<void> {
  const dismissal = page.locator('.dismissed').filter({ hasText: reason });
  await press(dismissal, (await wordsOf(page))(reviewWords.restore));
  await dismissal.waitFor({ state: 'detached' });
}

export const commentCard = (page: Page, text: string): Locator =>
  page.locator('.written').filter({ hasText: text }).first();

/** Fills the open comment dialog, by typing the text or by picking it from those that the class has been given. */
async function saveComment(page: Page, text: string, how: 'type' | 'reuse'): Promise<void> {
  const t = await wordsOf(page);
  if (how === 'reuse') await page.getByLabel(t(commentWords.reuse)).selectOption(text);
  await complete(page, t(commonWords.save), how === 'type' ? { [t(commentWords.comment)]: text } : {});
  await commentCard(page, text).waitFor();
}

/** Comments on a line of the file that is shown. */
export async function commentOnLine(
  page: Page,
  line: number,
  text: string,
  how: 'type' | 'reuse' = 'type',
): Promise<void> {
  await page.locator(`.listing > [data-line="${line}"] > .gutter`).click();
  await saveComment(page, text, how);
}

/** Comments on the page of the report that is shown. */
export async function commentOnPage(page: Page, text: string, how: 'type' | 'reuse' = 'type'): Promise<void> {
  await press(page, (await wordsOf(page))(commentWords.commentOnPage));
  await saveComment(page, text, how);
}

export async function editComment(page: Page, text: string, newText: string): Promise<void> {
  await press(commentCard(page, text), (await wordsOf(page))(commonWords.edit));
  await saveComment(page, newText, 'type');
}

export async function deleteComment(page: Page, text: string): Promise<void> {
  const name = (await wordsOf(page))(commentWords.delete);
  await press(commentCard(page, text), name);
  await complete(page, name);
  await commentCard(page, text).waitFor({ state: 'detached' });
}

/** Opens the regrade dialog, and chooses a task's kernel and the roles of some arguments, by their names in the API. */
export async function chooseKernel(
  page: Page,
  task: string,
  kernel: string,
  roles: Record<string, string> = {},
): Promise<void> {
  await press(page, (await wordsOf(page))(submissionWords.regrade));
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel(task, { exact: true }).selectOption(kernel);
  for (const [name, role] of Object.entries(roles)) await dialog.getByLabel(name, { exact: true }).selectOption(role);
}

export const confirmRegrade = async (page: Page): Promise<void> =>
  complete(page, (await wordsOf(page))(submissionWords.regrade));
