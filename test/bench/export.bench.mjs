// A site and the students' pages for a class of 200, and for a tenth of the games.
import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import which from 'which';
import { workAmong } from './contest.mjs';
import { writeTournament } from './made-up.mjs';
import { ENTRY, peakMegabytes, race, report } from './measure.mjs';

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

const executablePath = which.sync('chromium', { nothrow: true });
if (executablePath) {
  fs.writeFileSync('empty.html', '<main>Nothing</main>');
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage();
  const opening = (file) => () => page.goto(pathToFileURL(file).href).then(() => page.waitForSelector('main'));
  const [empty, site] = await race([opening('empty.html'), opening('site-2000/index.html')], 5);
  report('opening it in Chromium', `${site.toFixed(0)} ms; an empty page takes ${empty.toFixed(0)} ms`);
  await browser.close();
} else report('opening it in Chromium', 'skipped: chromium is not installed');
