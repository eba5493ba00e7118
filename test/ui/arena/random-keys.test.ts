import { expect, it, onTestFinished, vi } from 'vitest';
import { LogStore } from '../../../src/engine/bomber/logs/store.js';
import { prepareMatch } from '../../../src/referee/plan.js';
import { addToHistory, automaticRecordingFile } from '../../../src/repository/history.js';
import { Recorder } from '../../../src/repository/recordings/writer.js';
import type { App } from '../../../src/ui/app.js';
import { openHistory } from '../../../src/ui/arena/history.js';
import { showReplay, watchMatch } from '../../../src/ui/arena/open.js';
import { SetupScreen } from '../../../src/ui/setup/screen.js';
import { randomMatch } from '../../support/bomber.js';
import { STAY, shellBotFile } from '../../support/bots.js';
import { scratchFolder } from '../../support/scratch.js';
import { openScreen } from '../../support/screen.js';

// Random keys must not wander through the real disk, pick a program there and run it.
vi.mock('../../../src/ui/arena/open.js', async (original) => ({ ...(await original<object>()), startMatch: () => {} }));
vi.mock('../../../src/ui/contest/results.js', () => ({ startContest: () => {} }));

const SEED = Number(process.env.FUZZ_SEED ?? 1);
const KEYS = 5 * Number(process.env.FUZZ_RUNS ?? 100);

/** Opens the screen again whenever the keys leave it, and at the end requires that Esc still finds the way out. */
async function mash(open: (app: App) => void, keys: string[], count: number) {
  let reopens = true;
  const screen = await openScreen((app) => {
    app.push({
      draw(canvas, area) {
        canvas.writeLines(area, ['the bottom']);
        if (reopens) open(app);
      },
      bindings: () => [],
    });
  });
  await screen.mash(SEED, count, keys);
  reopens = false;
  await screen.press(...Array(40).fill('escape'));
  expect(screen.text()).toContain('the bottom');
}

it('a replay survives random keys, pastes and resizes', async () => {
  const match = randomMatch(5, 300);
  const logs = new LogStore(match);
  for (let turn = 0; turn < match.timeline.turns; turn++)
    logs.log({
      turn,
      seat: turn % 2,
      kind: 'stderr',
      text: [`漢 ${'a b'.repeat(turn)}`, `@plot 😀 ${turn}`, '@mark 1,1 漢字'][turn % 3],
    });
  logs.narrate();
  await mash(
    (app) => showReplay(app, { match, logs }),
    [...' cdfxgsnNewLtvVP[]<>01TS/aH#y{}', 'left', 'right', 'tab', 'up'],
    KEYS,
  );
});

it('so does a live match with a human in it', async () => {
  const plan = { start: 'small', bots: ['human', shellBotFile('bot', STAY)], seed: 1, timeoutMs: 0, turnLimit: 30 };
  await mash(
    (app) => app.waitFor(prepareMatch(plan).then((prepared) => watchMatch(app, plan, prepared))),
    [...' b+LrRp', 'left', 'right', 'up'],
    KEYS,
  );
});

it('so do the match set-up, the history and their pickers', async () => {
  const before = process.cwd();
  process.chdir(scratchFolder({ 'a.js': '', 'map.txt': '0.1', 'bad.txt': '?', 'deep/er/b.py': '' }));
  onTestFinished(() => process.chdir(before));
  const match = randomMatch(1);
  const recorder = new Recorder(automaticRecordingFile(new Date()), match);
  recorder.close();
  for (const file of [recorder.file, 'gone.jsonl']) addToHistory(match, new Date(), file);
  await mash((app) => app.push(new SetupScreen(app, 'match')), ['x', '/', ' '], KEYS);
  await mash(openHistory, ['o', '/'], KEYS);
});
