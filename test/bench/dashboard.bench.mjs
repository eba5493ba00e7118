import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { Random } from '../../dist/src/engine/random.js';
import { DEFAULT_LIMITS, prepareMatch } from '../../dist/src/referee/plan.js';
import { readMap } from '../../dist/src/repository/maps.js';
import { watchMatch } from '../../dist/src/ui/arena/open.js';
import { median, race, report } from './measure.mjs';
import { openApp } from './screen.mjs';

const FRAMES = 200;
const ESCAPE = '\x1b[27u';
const SAVED_AT = 200;
const { app, press } = openApp();
const blank = { draw() {}, bindings: () => [] };
app.push({ ...blank });
const inHome = (name) => path.join(process.env.BLASTDECK_HOME, name);

// The classic board with the first two seats walled in, so that the match lasts.
const [, , ...lower] = readMap('classic').rows;
fs.writeFileSync(inHome('walled.txt'), ['0#X.XXBXX.X#1', '##X#.#X#.#X##', ...lower].join('\n'));
// It prints 200 lines a turn, and draws a heat map of the whole board in which every cell changes.
fs.writeFileSync(
  inHome('chatty.mjs'),
  `let line = 0;
const many = (length, make) => Array.from({ length }, (_, index) => make(index));
process.stdin.on('data', (bytes) => {
  if (!bytes.includes('END\\n')) return;
  const heat = many(11, (y) => \`@heat \${y} \${many(13, () => Math.random().toFixed(3)).join(' ')}\`);
  const drawn = [...heat, '@path 0,0 1,0 2,0 2,1 2,2', '@mark 2,2 red target', \`@plot depth \${line % 13}\`];
  console.log([...drawn, ...many(200, () => \`node \${line++} score=12 depth=4 towards the nearest wall\`), '>> STAY'].join('\\n'));
});`,
);

async function until(isDone) {
  while (!isDone()) await pause(2);
}

/** A real match, watched unpaced to its end. */
async function watchWhole(bots, limits, options) {
  for (let seed = 1; seed <= 20; seed++) {
    const plan = { start: 'classic', bots, seed, ...DEFAULT_LIMITS, ...limits };
    const dashboard = watchMatch(app, plan, await prepareMatch(plan), options);
    const { playback, showing } = dashboard;
    playback.setSpeed(Infinity);
    await until(() => !playback.playing || !showing.match.timeline.latest.isAlive(0));
    if (showing.match.timeline.turns === plan.turnLimit) return dashboard;
    app.pop(dashboard);
  }
  throw new Error('no match lasted to its turn limit');
}

async function timeFrames() {
  const dashboard = await watchWhole([inHome('chatty.mjs'), 'idle', 'greedy', 'greedy'], {
    start: inHome('walled.txt'),
  });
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
  // A key is timed until it is drawn. The pass over the whole log that it starts goes on between the next keys.
  const typing = (text) => {
    const keys = ['/', ...text, ESCAPE];
    return frames((frame) => press(keys[frame % keys.length]));
  };
  const inMode = (key, job) =>
    within(
      () => press(key),
      () => press(key),
      job,
    );
  const scanned = () => until(() => dashboard.log.view.isScanned);
  const filtered = within(
    async () => {
      await press('/node \\d+7 s\r');
      await app.idle();
    },
    () => press(ESCAPE),
    scanned,
  );
  const [empty, ...times] = await race(
    [
      within(
        () => app.push(blank),
        () => app.pop(blank),
        frames(() => {}),
      ),
      playing,
      inMode('v', playing),
      inMode('f', playing),
      inMode('T', playing),
      inMode('S', playing),
      frames(() => dashboard.playback.jumpTo(random.between(0, 999))),
      typing('no9'),
      typing('RN|d+7$x'),
      filtered,
    ],
    5,
  );
  app.pop(dashboard);
  const [heat, plain, fullLogs, turnView, panes, jump, text, pattern, scan] = times;
  const cost = (ms) => `${(ms / FRAMES).toFixed(2)} ms, ${(ms / empty).toFixed(1)} times`;
  report('an empty frame at 160x50', `${(empty / FRAMES).toFixed(2)} ms`);
  report('the next turn, with a full heat map and full logs', cost(heat), 'under 2 ms');
  report('the next turn, with the drawing hidden', cost(plain));
  report('the next turn, with logs filling the screen', cost(fullLogs), 'under 4 ms');
  report('the next turn, in the turn view', cost(turnView), 'under 2 ms');
  report('the next turn, with a pane for each bot', cost(panes), 'under 2 ms');
  report('a jump to any of 1000 turns, drawn', cost(jump), 'within a frame');
  report('a key of plain text typed into a filter, drawn', cost(text), 'under 16 ms');
  report('a key of a regular expression, drawn', cost(pattern), 'under 16 ms');
  report('counting its hits in 200,000 lines, between frames', `${scan.toFixed(0)} ms`);
  report('peak memory watching 200,000 lines', `${peak} MB`, 'under 250 MB');
}

async function timeSaves() {
  const bot = inHome('MyBot.py');
  const starter = fs.readFileSync(new URL('../../bots/starters/MyBot.py', import.meta.url), 'utf8');
  fs.writeFileSync(bot, starter);
  const dashboard = await watchWhole([bot, 'greedy'], { turnLimit: SAVED_AT + 1 }, { watch: true });
  dashboard.playback.jumpTo(SAVED_AT);
  const times = [];
  for (let save = 0; save < 5; save++) {
    await pause(300);
    const [before, start] = [dashboard.showing, performance.now()];
    fs.writeFileSync(`${bot}.tmp`, `${starter}# ${save}\n`);
    fs.renameSync(`${bot}.tmp`, bot);
    await until(() => dashboard.showing !== before && dashboard.playback.turn === SAVED_AT);
    await app.idle();
    times.push(performance.now() - start);
  }
  report(
    `from a save to turn ${SAVED_AT}, Python starter and greedy`,
    `${median(times).toFixed(0)} ms`,
    'under 1000 ms',
  );
}

await timeFrames();
await timeSaves();
app.quit();
