import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { readHistory } from '../../../src/repository/history.js';
import { showBuild } from '../../../src/ui/arena/open.js';
import { firstBuild } from '../../../src/ui/arena/runs/first-build.js';
import { scratchFile, scratchFolder } from '../../support/scratch.js';
import { openScreen, type Screen } from '../../support/screen.js';
import { live, MEDIUM, replay, story, turnOn } from './open.js';

/** It says `words` on each turn, and steps down on turn `stepsOn`. */
const source = (words: string, stepsOn = -1, more = '') =>
  `process.stdin.on('data', (text) => { const turn = /TURN (\\d+)/.exec(text)?.[1]; ${more}
  if (turn) console.log('noise\\n${words} ' + turn + '\\n>> ' + (turn == ${stepsOn} ? 'MOVE DOWN' : 'STAY')); });`;

async function pauseAt(screen: Screen, turn: number) {
  await screen.press('+++++++');
  await screen.shows(/turn (\d\d+)\//);
  await screen.press('g', String(turn), 'enter');
}

describe('--watch', () => {
  const saves: Record<string, (file: string, text: string) => void> = {
    'in place': (file, text) => fs.writeFileSync(file, text),
    'by renaming a new file over it': (file, text) => {
      fs.writeFileSync(`${file}.tmp`, text);
      fs.renameSync(`${file}.tmp`, file);
    },
    'by moving it away first': (file, text) => {
      fs.renameSync(file, `${file}~`);
      fs.writeFileSync(file, text);
    },
  };

  it('plays up to the turn in view after each kind of save, keeps the view, and finds the first difference', async () => {
    const bot = scratchFile('bot.js', source('draft'));
    const screen = await live([bot, 'idle'], { watch: true, size: MEDIUM });
    await screen.shows('watching bot.js');
    await pauseAt(screen, 9);
    await screen.press('0', '/', 'draft', 'enter');
    for (const [index, save] of Object.values(saves).entries()) {
      save(bot, source(`draft${index}`, 7 - index));
      await screen.shows(
        new RegExp(
          `turn 9/1000  PAUSED[\\s\\S]*draft${index} 9[\\s\\S]*differs from the last run at turn ${7 - index} \\(bot\\)`,
        ),
      );
      expect(screen.text()).not.toContain('noise');
    }
    await screen.press('D');
    expect(screen.text()).toContain('bot, turn 5: MOVE DOWN');
    await screen.press('q');
    expect(readHistory()).toHaveLength(1);
  });

  it('keeps the last good run under a build error, and the turn in view through a crash', async () => {
    const bot = scratchFile('bot.js', source('first'));
    const screen = await live([bot, 'idle'], { watch: true, size: MEDIUM });
    await screen.shows('watching bot.js');
    await pauseAt(screen, 9);
    fs.writeFileSync(bot, 'let = = ;');
    await screen.shows(/The build failed[\s\S]*SyntaxError[\s\S]*first 9/);
    fs.writeFileSync(bot, 'process.exit(3)');
    await screen.shows('Match over');
    fs.writeFileSync(bot, source('fixed'));
    await screen.shows(/turn 9\/1000 {2}PAUSED[\s\S]*fixed 9[\s\S]*same as the last run/);
    expect(screen.text()).not.toContain('build failed');
  });

  it("follows a project's other files, but not one that its bot writes", async () => {
    const main = source(
      "' + require('./lib/words.js') + '",
      -1,
      "require('fs').appendFileSync(__dirname + '/notes.txt', '.');",
    );
    const folder = scratchFolder({ 'main.js': main, 'notes.txt': '', 'lib/words.js': "module.exports = 'one'" });
    const screen = await live([folder, 'idle'], { watch: true, size: MEDIUM });
    await screen.shows('notes.txt is not watched');
    fs.writeFileSync(path.join(folder, 'lib/words.js'), "module.exports = 'two'");
    await screen.shows(/two \d/);
    fs.rmSync(folder, { recursive: true });
    await screen.shows('The build failed');
    fs.mkdirSync(folder);
    for (const words of ['again', 'and again']) {
      fs.writeFileSync(path.join(folder, 'main.js'), source(words));
      await screen.shows(new RegExp(`${words} \\d`));
    }
  });

  it('waits out a first build that fails, and sees a module that is made after its import', async () => {
    const bot = scratchFile('bot.js', 'let = = ;');
    const plan = { start: 'small', bots: [bot, 'idle'], seed: 7, timeoutMs: 0, turnLimit: 1000 };
    await expect(firstBuild({ ...plan, bots: [bot, 'idel'] })).rejects.toThrow('no such bot');
    const build = await firstBuild(plan);
    const screen = await openScreen((app) => showBuild(app, plan, build, { watch: true }), MEDIUM);
    expect(screen.text()).toMatch(/watching bot.js[\s\S]*SyntaxError/);
    fs.writeFileSync(bot, source("' + require('./lib/words.js') + '"));
    await screen.shows(/Match over|words.js/);
    fs.mkdirSync(path.join(bot, '../lib'));
    fs.writeFileSync(path.join(bot, '../lib/words.js'), "module.exports = 'found'");
    await screen.shows(/found \d/);
  });

  it('sets an earlier --record aside, with its row in the history, and then replaces only its own runs', async () => {
    const [bot, record] = [scratchFile('bot.js', source('first')), path.join(scratchFolder(), 'game.jsonl')];
    await (await live(['idle', 'idle'], { record })).press('q');
    const screen = await live([bot, 'idle'], { record, watch: true });
    fs.writeFileSync(bot, source('second'));
    await screen.shows(/second \d/);
    await screen.press('q');
    expect(readHistory().map(({ recording }) => path.basename(recording))).toEqual([
      'game.jsonl',
      'game.earlier-1.jsonl',
    ]);
    expect(fs.readdirSync(path.dirname(record))).toHaveLength(2);
  });
});

describe('by key', () => {
  it('R plays the changed bot up to the same turn, and p plays it on from there with the earlier log', async () => {
    const bot = scratchFile('bot.js', source('first'));
    const screen = await live([bot, 'idle'], { size: MEDIUM });
    await pauseAt(screen, 4);
    fs.writeFileSync(bot, source('second'));
    await screen.press('R');
    await screen.shows(/seed 7 .*turn 4\/1000 {2}PAUSED[\s\S]*second 3[\s\S]*second 4/);
    fs.writeFileSync(bot, source('third'));
    await screen.press('p');
    await screen.shows(/third/);
    await screen.press('g', '4', 'enter');
    expect(screen.text()).toMatch(/second 3[\s\S]*third 4/);
  });

  it('p in a replay asks for the bots, the others repeat their moves, and Esc comes back', async () => {
    const screen = await replay(story(), 1, [], MEDIUM);
    await screen.press('p');
    expect(screen.text()).toMatch(/Play on from turn 1[\s\S]*alfa +recorded/);
    await screen.press('enter', '/', 'idle', 'enter', 'enter', 'enter', '+++');
    await screen.shows(/bravo +! went offline[\s\S]*differs from the last run at turn 1 \(idle\)/);
    await screen.press('escape');
    expect([turnOn(screen), screen.text()]).toEqual([1, expect.stringContaining('alfa')]);
  });
});
