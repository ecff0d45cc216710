import type { Page } from 'playwright-core';
import { commonWords } from '../../core/messages/pages/common.ts';
import { courseWords } from '../../core/messages/pages/course.ts';
import { lifecycleWords } from '../../core/messages/pages/lifecycle.ts';
import { rubricWords } from '../../core/messages/pages/rubric.ts';
import { complete, fill, panel, press } from './steps.ts';
import { wordsOf } from './student-steps.ts';

// The steps of an instructor who manages courses and assignments. Each works in the language that the page is in.

const slugIn = (page: Page): string => new URL(page.url()).pathname.split('/')[2] ?? '';

/** From a course's list of assignments, creates a draft. Returns its slug, and ends on its settings. */
export async function createDraft(page: Page, title: string, name: string): Promise<string> {
  const t = await wordsOf(page);
  await press(page, t(courseWords.newAssignment));
  await complete(page, t(commonWords.create), { [t(courseWords.title)]: title, [t(courseWords.slug)]: name });
  await page.waitForURL(/\/assignments\/.+\/settings/);
  return slugIn(page);
}

/** Presses the button in the notice above any page of a draft or archived course or assignment. */
export async function reopen(page: Page, action: 'publish' | 'publishCourse' | 'unarchive'): Promise<void> {
  const name = (await wordsOf(page))(lifecycleWords[action]);
  const button = page.locator('.state-notices').getByRole('button', { name, exact: true });
  await button.click();
  await button.waitFor({ state: 'detached' });
}

/** Acts on the course or the assignment whose settings are open. Deleting ends on the page that has its bin. */
export async function putAway(page: Page, action: 'unpublish' | 'archive' | 'delete'): Promise<void> {
  const label = (await wordsOf(page))(lifecycleWords[action]);
  await press(page, label);
  await complete(page, label);
}

/** Restores a course from the list of courses, or an assignment from the list of assignments. */
export async function restoreFromBin(page: Page, name: string): Promise<void> {
  const t = await wordsOf(page);
  const item = panel(page, t(lifecycleWords.bin)).locator('.row', { hasText: name });
  await press(item, t(lifecycleWords.restore));
  await page.locator('.shelf').getByRole('heading', { name, exact: true }).waitFor();
}

/** From a course's settings, copies it. Returns the new course's id, and ends on its list of assignments. */
export async function copyCourse(page: Page, name: string, shiftDays: number): Promise<number> {
  const t = await wordsOf(page);
  await press(page, t(lifecycleWords.copy));
  const fields = { [t(commonWords.name)]: name, [t(lifecycleWords.shiftDays)]: String(shiftDays) };
  await complete(page, t(commonWords.copy), fields);
  await page.waitForURL(/\/courses\/\d+\/assignments/);
  return Number(new URL(page.url()).pathname.split('/')[2]);
}

/** From an assignment's settings, copies it into the course with this name. Returns the copy's slug. */
export async function copyAssignment(
  page: Page,
  copy: { course: string; name: string; shiftDays: number },
): Promise<string> {
  const t = await wordsOf(page);
  const source = page.url();
  await press(page, t(lifecycleWords.copy));
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel(t(lifecycleWords.copyTo)).selectOption({ label: copy.course });
  await fill(dialog, { [t(courseWords.slug)]: copy.name, [t(lifecycleWords.shiftDays)]: String(copy.shiftDays) });
  await press(dialog, t(commonWords.copy));
  await page.waitForURL(({ href }) => href !== source);
  return slugIn(page);
}

/** From the Rubric tab, opens the preview of the rubric of the assignment with this slug. */
export async function proposeRubricOf(page: Page, slug: string): Promise<void> {
  const t = await wordsOf(page);
  await press(page, t(lifecycleWords.reuseRubric));
  const source = page.getByRole('dialog').getByLabel(t(lifecycleWords.rubricSource), { exact: true });
  await source.selectOption(slug);
  await press(page.getByRole('dialog'), t(rubricWords.preview));
  await source.waitFor({ state: 'detached' });
}
