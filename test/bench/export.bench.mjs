// A site and the students' pages for a class of 200, and for a tenth of the games; and a step of a replay.
import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { launch } from 'puppeteer-core';
import which from 'which';
import { exportMatch } from '../../dist/src/export/export-match.js';
import { workAmong } from './contest.mjs';
import { madeUpGame, writeTournament } from './made-up.mjs';
import { ENTRY, peakMegabytes, race, report } from './measure.mjs';

const STEPS = 150;
const LINES_A_TURN = 500;

workAmong({});

function measure(what, ...args) {
  const start = performance.now();
  const megabytes = peakMegabytes([ENTRY, ...args]);
  report(what, `${((performance.now() - start) / 1000).toFixed(1)} s, ${megabytes} MB`);
}

for (const games of [200, 2000]) {
  writeTournament(`results-${games}`, { bots: 200, players: 4, games });
  measure(`the site of 200 bots and ${games} games`, 'export', `results-${games}`, '--out', `site-${games}`);
  measure('a page for each of them', 'export', `results-${games}`, '--each', '--out', `pages-${games}`);
}
report('index.html of 2000 games', `${Math.round(fs.statSync('site-2000/index.html').size / 1000)} kB`);

const { match } = madeUpGame(1, 4, STEPS);
const linesOn = (turn) =>
  Array.from({ length: LINES_A_TURN }, (_, line) => ({
    turn,
    seat: line % 4,
    kind: 'stdout',
    text: `depth ${line} score ${turn * line}`,
  }));
exportMatch(match, { logs: () => match.times.map((_, turn) => linesOn(turn)) }, { out: 'log.html' });
exportMatch(match, undefined, { out: 'no-log.html' });

/** In the page: steps through the match, with the layout that each step needs. */
function stepThrough(steps) {
  for (const key of ['Home', ...Array(steps).fill('ArrowRight')]) {
    document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
    document.body.getBoundingClientRect();
  }
}

/** In the page: the turns a second at the speed of 60. */
async function pace() {
  for (const key of ['Home', '+', '+', '+', ' '])
    document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
  const start = performance.now();
  await new Promise((resolve) => setTimeout(resolve, 1500));
  return (1000 * document.querySelector('[type=range]').valueAsNumber) / (performance.now() - start);
}

const executablePath = which.sync('chromium', { nothrow: true });
if (executablePath) {
  fs.writeFileSync('empty.html', '<main>Nothing</main>');
  const browser = await launch({
    executablePath,
    args: ['--no-sandbox'],
    defaultViewport: { width: 1280, height: 800 },
  });
  const page = await browser.newPage();
  const open = (file) => page.goto(pathToFileURL(file).href).then(() => page.waitForSelector('main'));
  const [empty, site] = await race([() => open('empty.html'), () => open('site-2000/index.html')], 5);
  report('opening it in Chromium', `${site.toFixed(0)} ms; an empty page takes ${empty.toFixed(0)} ms`);
  const { turns } = match.timeline;
  const session = await page.createCDPSession();
  await session.send('Performance.enable');
  const busyMs = async () =>
    1000 * (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime').value;
  const steps = [];
  for (const file of ['no-log.html', 'log.html']) {
    await open(file);
    await page.evaluate(stepThrough, turns);
    const before = await busyMs();
    await page.evaluate(stepThrough, turns);
    steps.push(((await busyMs()) - before) / turns);
  }
  const [without, withLog] = steps;
  report(
    `CPU for a step, with a log of ${LINES_A_TURN} lines a turn`,
    `${withLog.toFixed(1)} ms; without it ${without.toFixed(1)} ms (${(withLog / without).toFixed(1)} times)`,
  );
  report('playing with that log', `${(await page.evaluate(pace)).toFixed(0)} turns a second`, '60');
  await browser.close();
} else report('in Chromium', 'skipped: chromium is not installed');
