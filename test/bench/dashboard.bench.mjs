import fs from 'node:fs';
import path from 'node:path';
import { Random } from '../../dist/src/engine/random.js';
import { DEFAULT_LIMITS, prepareMatch } from '../../dist/src/referee/plan.js';
import { watchMatch } from '../../dist/src/ui/arena/open.js';
import { race, report } from './measure.mjs';
import { openApp } from './screen.mjs';

const FRAMES = 200;
const { app, press } = openApp();
const blank = { draw() {}, bindings: () => [] };
app.push({ ...blank });
const chatty = path.join(process.env.BLASTDECK_HOME, 'chatty.mjs');
const greedy = new URL('../../dist/bots/greedy.js', import.meta.url);
fs.writeFileSync(
  chatty,
  `let line = 0;
const { log } = console;
console.log = (reason) => log(Array.from({ length: 200 }, () => \`node \${line++} score=12 depth=4 \${reason}\`).join('\\n'));
await import('${greedy}');`,
);

/** A real match, watched unpaced to its end, in which one bot prints 200 lines a turn. */
async function watchWholeMatch() {
  for (let seed = 1; seed <= 5; seed++) {
    const plan = { start: 'classic', bots: [chatty, 'greedy', 'random', 'greedy'], seed, ...DEFAULT_LIMITS };
    const prepared = await prepareMatch(plan);
    const dashboard = watchMatch(app, plan, prepared);
    dashboard.playback.setSpeed(Infinity);
    while (dashboard.playback.playing) await new Promise((resolve) => setTimeout(resolve, 50));
    if (prepared.match.timeline.turns === 1000 && prepared.match.timeline.latest.isAlive(0)) return dashboard;
    app.pop(dashboard);
  }
  throw new Error('no match lasted 1000 turns');
}

const dashboard = await watchWholeMatch();
const peak = Math.round(process.resourceUsage().maxRSS / 1024);
const random = new Random(1);
const frames = (before) => async () => {
  for (let frame = 0; frame < FRAMES; frame++) {
    await before(frame);
    app.redraw();
    await app.idle();
  }
};
const within = (open, close, job) => async () => {
  await open();
  await job();
  await close();
};
const playing = frames((frame) => dashboard.playback.jumpTo(frame));
const times = await race([
  within(
    () => app.push(blank),
    () => app.pop(blank),
    frames(() => {}),
  ),
  playing,
  within(
    () => press('f'),
    () => press('f'),
    playing,
  ),
  frames(() => dashboard.playback.jumpTo(random.between(0, 999))),
  frames((frame) => press(['/', 'n', 'o', '9', '\x1b'][frame % 5])),
]);
app.quit();
const [empty, next, fullLogs, jump, filter] = times.map((ms) => ms / FRAMES);
const cost = (ms) => `${ms.toFixed(2)} ms, ${(ms / empty).toFixed(1)} times`;
report('an empty frame at 160x50', `${empty.toFixed(2)} ms`);
report('the next turn, with full logs', cost(next), 'under 4 ms');
report('the next turn, with logs filling the screen', cost(fullLogs), 'under 4 ms');
report('a jump to any of 1000 turns, drawn', cost(jump), 'within a frame');
report('a key typed into the filter, drawn', cost(filter));
report('peak memory watching 200,000 lines', `${peak} MB`, 'under 250 MB');
