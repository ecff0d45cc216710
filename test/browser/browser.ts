import { join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { execa } from 'execa';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { expect } from 'vitest';

export async function launchChromium(): Promise<Browser> {
  const executablePath = process.env.CHROMIUM ?? (await execa('sh', ['-c', 'command -v chromium'])).stdout;
  return chromium.launch({ executablePath });
}

export const phone = { width: 390, height: 844 };
export const desktop = { width: 1360, height: 860 };

async function photograph(page: Page, name: string): Promise<void> {
  const folder = process.env.SCREENSHOTS;
  if (!folder) return;
  const fullPage = (await page.locator('dialog').count()) === 0;
  if (fullPage) await page.evaluate(() => window.scrollTo(0, 0));
  await page.screenshot({ path: join(folder, `${name}.png`), fullPage, caret: 'initial' });
}

export async function photographAll(browser: Browser, name: string): Promise<void> {
  const pages = browser.contexts().flatMap((context) => context.pages());
  for (const [index, page] of pages.entries()) await photograph(page, `${name}-${index}`);
}

export interface Visitor {
  page: Page;
  /**
   * Waits for the page to load, then fails on any serious accessibility fault, on a page wider than the screen, and on
   * any script error or breach of the content security policy so far. `SCREENSHOTS=<folder>` saves a picture too.
   */
  check(name: string): Promise<void>;
  /** Does something that must make the browser ask a question, and answers it. */
  answering(isYes: boolean, act: () => Promise<unknown>): Promise<void>;
}

/** A visitor with a browser context of their own, and so with their own cookies. */
export async function newVisitor(browser: Browser, options: BrowserContextOptions = {}): Promise<Visitor> {
  const context = await browser.newContext({ viewport: desktop, locale: 'en-GB', reducedMotion: 'reduce', ...options });
  const page = await context.newPage();
  page.setDefaultTimeout(Number(process.env.BROWSER_TIMEOUT_MS ?? 60_000));
  const faults: string[] = [];
  let expectsQuestion = false;
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('dialog', (dialog) => {
    if (expectsQuestion) return;
    faults.push(`a script opened a dialog: ${dialog.message()}`);
    void dialog.dismiss();
  });
  page.on('console', (message) => {
    // The browser logs every refusal as an error, and the tests provoke some on purpose.
    if (message.type() === 'error' && !/status of 4\d\d/.test(message.text())) faults.push(message.text());
  });

  async function check(name: string): Promise<void> {
    await page.waitForFunction(() => document.querySelector('h1, .empty') && !document.querySelector('.loading .spin'));
    await photograph(page, name);
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .options({ resultTypes: ['violations'] })
      .analyze();
    const serious = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`);
    const overflow = await page.evaluate(() => Math.max(0, document.documentElement.scrollWidth - window.innerWidth));
    expect
      .soft({ serious, overflow, faults: faults.splice(0) }, name)
      .toEqual({ serious: [], overflow: 0, faults: [] });
  }

  async function answering(isYes: boolean, act: () => Promise<unknown>): Promise<void> {
    expectsQuestion = true;
    const answered = page.waitForEvent('dialog').then((dialog) => (isYes ? dialog.accept() : dialog.dismiss()));
    await Promise.all([answered, act()]);
    expectsQuestion = false;
  }
  return { page, check, answering };
}
