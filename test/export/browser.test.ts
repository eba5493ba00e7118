import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { CHROMIUM, openPage } from '../support/browser.js';
import { eventually } from '../support/command.js';
import { jsonOf } from '../support/contest.js';
import { MARKUP, playedClass, sampleRecording } from './samples.js';

async function matchPage() {
  const recording = sampleRecording((turn) => [
    { seat: 0, kind: 'stdout', text: `first says ${turn} ${MARKUP}` },
    { seat: 1, kind: 'stderr', text: `second says ${turn}` },
    { seat: 1, kind: 'stdout', text: `@mark 3,1 red goal${turn}` },
    { seat: 1, kind: 'stdout', text: `@plot depth ${2 * turn}` },
  ]);
  const cwd = path.dirname(recording);
  await jsonOf(cwd, 'export', recording, '--out', 'game.html');
  return { cwd, recording, file: path.join(cwd, 'game.html') };
}

const turnOf = async (page: Page) => Number(await page.getByLabel('Timeline').inputValue());
const linesOf = (page: Page) => page.locator('.line .text').allTextContents();
const scoresOf = (page: Page) =>
  page.$$eval('.scores tbody tr', (rows) =>
    rows.map(({ children }) => `${children[1].textContent} ${children[2].textContent}`).sort(),
  );
const scoresIn = ({ players }) => players.map(({ seat, bot, score }) => `${seat}${bot} ${score}`).sort();
const boardOf = (page: Page) => page.$eval('canvas', (canvas) => canvas.toDataURL());
async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

describe.skipIf(!CHROMIUM)('in a browser', () => {
  it("a match plays to the terminal's scores, and its names and logs stay text", async () => {
    const { cwd, recording, file } = await matchPage();
    const { page, requests } = await openPage(file);
    await press(page, '+', '+', '+');
    await page.waitForSelector('.ending');
    expect(await scoresOf(page)).toEqual(scoresIn(await jsonOf(cwd, 'replay', recording)));
    expect(await page.locator('.outcome').innerText()).toMatch(/killed by its own bomb on turn 8.*last escape/s);
    expect(await page.title()).toBe(`${MARKUP} vs Second Bot vs third`);
    expect(await linesOf(page)).toContain(`  first says 29 ${MARKUP}`);
    expect([await page.locator('img').count(), requests.length]).toEqual([0, 1]);
  });

  it('follows a link to a turn, steps and seeks, with the log and the drawing in step', async () => {
    const { page } = await openPage((await matchPage()).file, '#turn=5', { reducedMotion: 'reduce' });
    expect([await turnOf(page), (await linesOf(page)).at(-1)]).toEqual([5, 'E second says 5']);
    expect(await page.locator('.plot').innerText()).toBe('depth 10');
    expect(await page.locator('.outcome').isVisible()).toBe(false);
    await press(page, 'ArrowRight', 'ArrowRight', 'ArrowLeft');
    await page.waitForURL(/#turn=6$/);
    await press(page, 'c', 'ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowDown');
    expect(await page.locator('.caption').innerText()).toBe('(3,1) floor; Second Bot drew: red mark "goal6"');
    await press(page, 'c');
    const boards = [await boardOf(page)];
    for (const key of 'vdvd') boards.push(await press(page, key).then(() => boardOf(page)));
    expect([new Set(boards).size, boards[4] === boards[0]]).toEqual([4, true]);
    await press(page, ']');
    expect(await turnOf(page)).toBe(9);
    await press(page, 'g', '2', '1', 'Enter', '<');
    expect(await turnOf(page)).toBe(11);
    await page.getByLabel('Timeline').fill('17');
    expect((await linesOf(page)).at(-1)).toBe('E second says 17');
  });

  it('filters and searches the log by keyboard', async () => {
    const { page } = await openPage((await matchPage()).file, '#turn=2');
    await press(page, '/', ...'d says 1', 'Enter');
    expect(await linesOf(page)).toEqual(['E second says 1']);
    await press(page, '/', 'Backspace', 'Enter', '1', 'V');
    expect((await linesOf(page)).slice(-3)).toEqual(['E second says 2', '  @mark 3,1 red goal2', '  @plot depth 4']);
    await press(page, 's', ...'says 2', 'Enter', 'n');
    expect([await turnOf(page), await page.locator('.hit .text').innerText()]).toEqual([20, 'E second says 20']);
  });

  it("fits a phone's width, and works by touch", async () => {
    const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
    const { page } = await openPage((await matchPage()).file, '#turn=3', phone);
    await page.getByLabel('A turn on').tap();
    expect([await turnOf(page), await page.evaluate('document.documentElement.scrollWidth')]).toEqual([4, 360]);
    await page.locator('canvas').tap();
    expect(await page.locator('.caption').innerText()).toMatch(/^\(3,1\) floor/);
  });

  it('a site loads a game only when it is asked for, from the disk or a host, and may fetch nothing', async ({
    onTestFinished,
  }) => {
    const { cwd, standings } = await playedClass();
    await jsonOf(cwd, 'export', 'results', '--out', 'site');
    const served: string[] = [];
    const server = http.createServer(({ url = '' }, response) => {
      served.push(url);
      response.end(fs.readFileSync(path.join(cwd, url)));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    const host = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    const { players } = await jsonOf(cwd, 'replay', 'results/recordings/game-000002.jsonl');
    for (const root of [cwd, host]) {
      const { page, requests, errors } = await openPage(`${root}/site/index.html`);
      const ratings = await page.locator('.standings tbody td:nth-child(3)').allTextContents();
      expect([ratings, requests.length]).toEqual([standings.map(({ rating }) => rating.toFixed(1)), 1]);
      await page.getByRole('link', { name: 'Zeta Student' }).first().click();
      await eventually(async () => expect(await page.locator('.games tbody tr').count()).toBe(4));
      await page.goBack();
      await page.getByRole('link', { name: 'Game 2' }).click();
      await page.waitForSelector('.replay');
      await press(page, 'End');
      expect((await scoresOf(page)).map((row) => Number(row.split(' ').at(-1)))).toEqual(
        players.map(({ score }) => score),
      );
      expect(requests.slice(1)).toEqual([expect.stringMatching(/\/game-2\.js$/)]);
      await expect(page.evaluate((url) => fetch(url), `${host}/map.txt`)).rejects.toThrow();
      await eventually(() => expect(errors.join()).toContain('Content Security Policy'));
      await page.close();
      errors.length = 0;
    }
    expect(served).toHaveLength(2);

    await jsonOf(cwd, 'export', 'results', '--bot', 'Zeta Student', '--out', 'zeta.html');
    const { page } = await openPage(path.join(cwd, 'zeta.html'));
    expect(await page.locator('.place').innerText()).toBe('Rank 1 of 3');
    await page.locator('.watch a').first().click();
    await page.waitForSelector('.replay');
    expect((await linesOf(page)).join()).toContain('zeta-secret');
  });
});
