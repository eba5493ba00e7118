import { pathToFileURL } from 'node:url';
import { type Browser, type BrowserContextOptions, chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import which from 'which';

export const CHROMIUM = which.sync('chromium', { nothrow: true });
let browser: Promise<Browser> | undefined;

afterAll(async () => (await browser)?.close());

/** Opens a file or an address. The test fails if the page throws, or if its policy had to stop anything. */
export async function openPage(place: string, hash = '', options: BrowserContextOptions = {}) {
  browser ??= chromium.launch({ executablePath: CHROMIUM ?? undefined });
  const page = await (await browser).newPage(options);
  const [requests, errors]: string[][] = [[], []];
  page.on('request', (request) => requests.push(request.url()));
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
  page.setDefaultTimeout(60_000);
  await page.goto((place.startsWith('http') ? place : pathToFileURL(place).href) + hash);
  await page.waitForSelector('main');
  return { page, requests, errors };
}
