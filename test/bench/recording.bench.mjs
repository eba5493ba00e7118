// Opens a recording of 130 MB, and one of a tenth the size, in the dashboard and with `logs`.
import fs from 'node:fs';
import { formatHeader, formatLog } from '../../dist/src/repository/recordings/format.js';
import { workAmong } from './contest.mjs';
import { madeUpGame } from './made-up.mjs';
import { ENTRY, peakMegabytes, report } from './measure.mjs';

workAmong({});
const { match, lines } = madeUpGame(1, 4, 1000);

function writeRecording(file, megabytes) {
  const text = 'a line of debug output, of the length that a search prints: depth 7, score 41.5';
  const linesATurn = (megabytes * 2 ** 20) / lines.length / (text.length + 20);
  fs.writeFileSync(file, formatHeader(match.setup));
  for (const [turn, line] of lines.entries()) {
    const log = Array.from({ length: linesATurn }, (_, index) => ({ turn, seat: index % 4, kind: 'stdout', text }));
    fs.appendFileSync(file, formatLog(log) + line);
  }
}

/** The time counts from the start of the process. */
const viewing = (file, keys) => `
  const { openApp } = await import('${new URL('./screen.mjs', import.meta.url)}');
  const { loadReplay, showReplay } = await import('${new URL('../../dist/src/ui/arena/open.js', import.meta.url)}');
  const { app, press } = openApp();
  showReplay(app, loadReplay('${file}'), 0);
  await app.idle();
  process.getBuiltinModule('fs').writeFileSync('ms', String(performance.now()));
  for (const key of '${keys}') await press(key).then(() => app.idle());
  app.quit();`;

for (const megabytes of [13, 130]) {
  writeRecording('game.jsonl', megabytes);
  const peak = peakMegabytes(['--input-type=module', '-e', viewing('game.jsonl', 'L<<<<<<<<<<')]);
  const seconds = (Number(fs.readFileSync('ms', 'utf8')) / 1000).toFixed(2);
  report(`${megabytes} MB: the first turn on screen`, `${seconds} s`, megabytes === 130 ? 'under 1 s' : '');
  const printing = peakMegabytes([ENTRY, 'logs', 'game.jsonl', '--grep', '!cand']);
  report('peak memory of blastdeck logs', `${printing} MB`);
  report('peak memory, after a jump to the end and back', `${peak} MB`, megabytes === 130 ? 'under 150 MB' : '');
}
report('Node alone', `${peakMegabytes(['-e', '0'])} MB`);
