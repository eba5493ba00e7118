import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import type { Page } from 'puppeteer-core';
import { describe, expect, it } from 'vitest';
import {
  BROWSER,
  BROWSER_PATH,
  inSight,
  named,
  open,
  PHONE,
  press,
  settled,
  textOf,
  textsOf,
} from '../support/browser.js';
import { scratchFolder } from '../support/scratch.js';
import { crowdedPage, feedbackPage, MARKUP, matchPage, sampleSite } from './samples.js';

const turnOf = (page: Page) => page.$eval('[aria-label=Timeline]', (slider) => slider.valueAsNumber);
const linesOf = (page: Page) => textsOf(page, '.line .text');
const scoresOf = (page: Page) =>
  page.$$eval('.scores tbody tr', (rows) =>
    rows.map(({ children }) => `${children[1].textContent} ${children[2].textContent}`).sort(),
  );
const boardOf = (page: Page) => page.$$eval('canvas', (all) => all.map((canvas) => canvas.toDataURL()).join());
const isPlaying = async (page: Page) => (await page.$('[aria-label=Pause]')) !== null;
const scrollOf = (page: Page, selector = 'html') => page.$eval(selector, ({ scrollTop }) => Math.round(scrollTop));
async function follow(page: Page, link: string, heading: string) {
  await page.click(link);
  await headed(page, heading);
}
const headed = (page: Page, heading: string) =>
  page.waitForFunction((text) => document.querySelector('h1')?.textContent === text, {}, heading);

describe.skipIf(!BROWSER_PATH)(`in ${BROWSER}`, () => {
  it("a match plays to the engine's scores, and its names and logs stay text", async () => {
    const { file, match } = matchPage();
    const { page } = await open(file);
    await press(page, '+', '+', '+');
    await page.waitForSelector('.ending');
    expect(await scoresOf(page)).toEqual(
      match.result().players.map(({ seat, bot, score }) => `${seat}${bot} ${score}`),
    );
    expect(await textOf(page, '.outcome')).toMatch(/killed by its own bomb on turn 8.*last escape/s);
    expect(await page.title()).toBe(`${MARKUP} vs Second Bot vs third`);
    expect(await linesOf(page)).toContain(`  first says 29 ${MARKUP}`);
    expect(await page.$('img')).toBeNull();
  });

  it('steps and seeks, with the log and the drawing in step', async () => {
    const { page } = await open(matchPage().file, '#turn=5');
    expect([await turnOf(page), (await linesOf(page)).at(-1)]).toEqual([5, 'E second says 5']);
    expect([await textOf(page, '.plot b'), await textOf(page, '.outcome')]).toEqual(['10', '']);
    const boards = [await boardOf(page)];
    for (const key of 'vdvd') boards.push(await press(page, key).then(() => boardOf(page)));
    expect([new Set(boards).size, boards[4] === boards[0]]).toEqual([4, true]);
    await press(page, 'ArrowRight', 'ArrowRight', 'ArrowLeft');
    await page.waitForFunction(() => location.hash === '#turn=6');
    await press(page, 'c', 'ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowDown');
    expect(await textOf(page, '.cell')).toBe('(3,1) floor; Second Bot drew: red mark "goal6"');
    await press(page, 'Escape', 'ArrowRight');
    expect([await textOf(page, '.cell'), await turnOf(page)]).toEqual(['', 7]);
    await press(page, '2', 'End');
    await page.click('[title*="turning point"]');
    expect(await textOf(page, '.caption')).toContain('green is better');
    await press(page, 'Escape', 'Escape', 'Home', ']');
    expect(await turnOf(page)).toBe(9);
    await press(page, 'g', '2', '1', 'Enter', '<');
    expect([await turnOf(page), (await linesOf(page)).at(-1)]).toEqual([11, 'E second says 11']);
  });

  it('a control that was clicked leaves the keys to the page, and one that was tabbed to keeps its own', async () => {
    const { page } = await open(matchPage().file, '#turn=0');
    await press(page, '-', '-', '-');
    await page.click(named('Danger'));
    await press(page, ' ');
    expect([await isPlaying(page), await textsOf(page, '[aria-pressed=true]')]).toEqual([true, ['Danger', 'Drawings']]);
    await press(page, 'Home');
    await page.focus('select');
    await page.select('select', '1');
    await press(page, 'ArrowRight', 'ArrowDown');
    expect([await turnOf(page), await page.$eval('select', ({ value }) => value)]).toEqual([1, '1']);
    await page.focus(named('Faster'));
    await press(page, 'Tab', ' ');
    expect([await isPlaying(page), await textsOf(page, '[aria-pressed=true]')]).toEqual([false, ['Drawings']]);
  });

  it('an explanation stays in view, gives no end away, and a copied link shows the same', async () => {
    const { page } = await open(matchPage().file, '#turn=8');
    expect(await inSight(page, '.incident')).toEqual([true]);
    await page.click('.incident button');
    await press(page, '1', 'd', 'c', '/', ...'says', 'Enter', 'P');
    expect([await turnOf(page), await inSight(page, '.incident'), await page.$('.ending')]).toEqual([7, [true], null]);
    await press(page, 'P');
    await page.evaluate(() => {
      navigator.clipboard.writeText = async (text) => void Object.assign(window, { copied: text });
    });
    await page.click(named('Copy link'));
    await page.waitForSelector('.notice');
    const viewOf = async (at: Page) => [await turnOf(at), await textOf(at, '.story'), await linesOf(at)];
    const seen = await viewOf(page);
    const other = await open(await page.evaluate('copied'), '', { fresh: true });
    expect(await viewOf(other.page)).toEqual(seen);
    expect([await textsOf(other.page, '[aria-pressed=true]'), (await linesOf(other.page))[0]]).toEqual([
      ['Danger', 'Drawings'],
      'E second says 0',
    ]);
  });

  it('filters add up, are removed one at a time, and a search tells where its hits are', async () => {
    const { page } = await open(matchPage().file, '#turn=2');
    await press(page, '/', ...'^s.*s', 'Enter', '/', ...'!1', 'Enter');
    expect(await linesOf(page)).toEqual(['E second says 0', 'E second says 2']);
    await page.click('.chip');
    expect(await textsOf(page, '.chip')).toEqual(['× !1']);
    await press(page, 'Escape');
    await page.click('.line .text');
    await page.click(named('Hide lines like this'));
    expect(await linesOf(page)).toEqual([0, 1, 2].map((turn) => `E second says ${turn}`));
    await press(page, 'V', 'T');
    expect([await linesOf(page), await textsOf(page, '.changed')]).toEqual([
      ['E second says 2', '  @mark 3,1 red goal2', '  @plot depth 4'],
      ['2', '2', '4'],
    ]);
    await press(page, 's', ...'says 2', 'Enter', 'n');
    expect([await turnOf(page), (await textsOf(page, '.hit mark')).join(''), await textOf(page, '.hits')]).toEqual([
      20,
      'says 2',
      '2 of 11',
    ]);
  });

  it('ten players and a long log fit a small laptop, and each mark can be clicked', async () => {
    const { page } = await open(crowdedPage(), '#turn=9', { viewport: { width: 1366, height: 650 } });
    expect(await inSight(page, '.scores tbody tr')).toEqual(Array(10).fill(true));
    const rows = await inSight(page, '.line');
    expect([rows.filter(Boolean).length >= 10, rows.length < 30]).toEqual([true, true]);
    expect(await page.$$eval('.line', (all) => new Set(all.map((line) => line.scrollHeight)).size)).toBe(1);
    await page.$eval('.lines', (lines) => lines.scrollTo(0, 900));
    await settled(page);
    const before = await linesOf(page);
    await page.click('.board');
    expect([await scrollOf(page, '.lines'), await linesOf(page)]).toEqual([900, before]);
    await press(page, 'w');
    await settled(page);
    expect(await page.$eval('.lines', (lines) => lines.scrollWidth - lines.clientWidth)).toBe(0);
    const marks = await page.$$('.marks button');
    expect(marks.length).toBeGreaterThan(2);
    for (const mark of marks) {
      const title = await mark.evaluate((each) => each.title);
      await mark.click();
      expect((await textsOf(page, '.incident strong'))[0].trim()).toBe(title);
    }
  });

  it("on a phone a death's cause and the choice of a bot are on the first screen, and touch reaches all", async () => {
    const { page } = await open(crowdedPage(), '#turn=9', { viewport: PHONE });
    expect([(await inSight(page, '.cause'))[0], await inSight(page, 'select')]).toEqual([true, [true]]);
    await page.tap(named('A turn on'));
    expect([await turnOf(page), await page.$eval('html', ({ scrollWidth }) => scrollWidth <= 360)]).toEqual([10, true]);
    await press(page, 's', ...'row 3 ', 'Enter');
    await page.tap(named('Next hit'));
    expect([await turnOf(page), await textOf(page, '.hit .text')]).toEqual([11, expect.stringContaining('row 3 ')]);
  });

  it("a student's page gives the input, and its link opens on the explanation with their player marked", async () => {
    const { page } = await open(feedbackPage(), '', { viewport: PHONE });
    expect(await inSight(page, '.what, .command')).toEqual([true, true]);
    expect(await textOf(page, '.input')).toMatch(/^TURN 3\n.*END\n$/s);
    await follow(page, '.step a', 'Game 4');
    expect([await textOf(page, '.incident:first-child strong'), await textOf(page, '.scores .now .name')]).toEqual([
      'Ana went offline on turn 3 ',
      '0You: Ana',
    ]);
  });

  it('a site tells draws from wins, filters its games, and Back returns to the same place', async () => {
    const { page } = await open(sampleSite(scratchFolder()), '', { viewport: PHONE });
    expect(await textOf(page, '.standings')).toContain('Too close to tell apart');
    expect((await textsOf(page, '.games td.result')).slice(0, 2)).toEqual(['', 'Draw']);
    expect(await textsOf(page, '.games tr:nth-child(2) strong')).toEqual([]);
    expect(await page.$$eval('a', (all) => Math.min(...all.map((link) => link.offsetHeight)))).toBe(44);
    await page.$eval('.meetings .scrolls', (grid) => {
      grid.scrollIntoView();
      grid.scrollTo(500, 0);
    });
    expect((await inSight(page, '.meetings a'))[0]).toBe(true);
    await page.type('.games input', 'zoey');
    expect(await textOf(page, '.games p')).toContain('No game fits "zoey"');
    await press(page, 'Backspace');
    await page.$eval('.games', (games) => games.scrollIntoView());
    const listOf = async () => [await textOf(page, '.games'), await scrollOf(page)];
    const left = await listOf();
    await follow(page, named('Game 13'), 'Game 13');
    expect(await scrollOf(page)).toBe(0);
    await follow(page, '.back', 'Sample');
    expect([await listOf(), left[1] > 0]).toEqual([left, true]);
    await follow(page, named('Zoë'), 'Zoë');
    expect([await scrollOf(page), new Set(await textsOf(page, '.games mark > :first-child'))]).toEqual([
      0,
      new Set(['Zoë']),
    ]);
    expect(new Set(await textsOf(page, '.games td.result'))).toEqual(new Set(['Won', 'Drawn', 'Lost']));
  });

  it('a hosted site loads a game only when asked, may fetch nothing, and offers to reload after an export', async ({
    onTestFinished,
  }) => {
    const folder = scratchFolder();
    sampleSite(folder);
    const served: string[] = [];
    const server = http.createServer(({ url = '' }, response) => {
      const file = path.join(folder, url);
      served.push(url);
      response.writeHead(fs.existsSync(file) ? 200 : 404, { connection: 'close' });
      response.end(fs.existsSync(file) ? fs.readFileSync(file) : '');
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    const host = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    const { page, errors } = await open(`${host}/index.html`);
    await expect(page.evaluate((url) => fetch(url), `${host}/index.html`)).rejects.toThrow();
    fs.rmSync(path.join(folder, 'games-a'), { recursive: true });
    sampleSite(folder, 'games-b');
    await page.click(named('Game 1'));
    await page.waitForSelector('.problem');
    expect(await textOf(page, '.problem')).toContain('may have been updated');
    await Promise.all([page.waitForNavigation(), page.click(named('Reload'))]);
    await headed(page, 'Game 1');
    expect(served).toEqual(['/index.html', '/games-a/game-1.js', '/index.html', '/games-b/game-1.js']);
    expect(errors.splice(0).filter((error) => !/404|Content.Security.Policy/.test(error))).toEqual([]);
  });
});
