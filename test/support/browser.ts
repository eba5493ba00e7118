import { pathToFileURL } from 'node:url';
import { type Browser, launch, type Page } from 'puppeteer-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import which from 'which';

const BROWSERS = {
  // It opens only the tests' own pages, and its sandbox does not start as root or in most containers.
  chromium: { browser: 'chrome', args: ['--no-sandbox'] },
  'firefox-esr': { browser: 'firefox' },
};
/** Each costs half a minute, so `npm test` uses one, and .ci/run the other too. */
export const BROWSER = process.env.TEST_BROWSER ?? 'chromium';
export const BROWSER_PATH = which.sync(BROWSER, { nothrow: process.env.TEST_BROWSER === undefined });
const LAPTOP = { width: 1280, height: 800 };
export const PHONE = { width: 360, height: 640, hasTouch: true };
const PATIENCE_MS = 100_000;

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

/** Opens a file or an address. The test fails if the page throws or logs an error. */
export async function open(place: string, hash = '', { viewport = LAPTOP, fresh = false } = {}) {
  browser ??= launch({ ...BROWSERS[BROWSER], executablePath: BROWSER_PATH, timeout: PATIENCE_MS });
  const context = fresh ? await (await browser).createBrowserContext() : await browser;
  const page = await context.newPage();
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(`${error}`));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
  page.setDefaultTimeout(PATIENCE_MS);
  await page.setViewport(viewport);
  await page.goto((/^(http|file):/.test(place) ? place : pathToFileURL(place).href) + hash);
  await page.waitForSelector('main');
  await settled(page);
  return { page, errors };
}

/** The page has measured itself, and drawn what depends on that. */
export function settled(page: Page) {
  return page.evaluate(async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  });
}

export async function press(page: Page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  await settled(page);
}

/** A change is drawn on the next frame. */
export async function textsOf(page: Page, selector: string) {
  await settled(page);
  return page.$$eval(selector, (all) => all.map((each) => each.textContent));
}

export async function textOf(page: Page, selector: string) {
  return (await textsOf(page, selector)).join('\n');
}

/** The selector of a button or a link with exactly that text or label. */
export function named(name: string) {
  return `::-p-xpath((//button|//a)[normalize-space()="${name}" or @aria-label="${name}"])`;
}

/** For each element, whether all of it can be seen without scrolling the page or any box around it. */
export function inSight(page: Page, selector: string) {
  return page.$$eval(selector, (all) =>
    all.map((each) => {
      const { top, bottom, left } = each.getBoundingClientRect();
      return [top + 2, bottom - 2].every((y) => each.contains(document.elementFromPoint(left + 8, y)));
    }),
  );
}
