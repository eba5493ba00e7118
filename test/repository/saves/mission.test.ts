import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { conflictOf, loadSave } from '../../../src/repository/saves/save.js';
import { headerOf } from '../../../src/repository/saves/sheets.js';
import { contentsOf, saveFolder, saveIn, textIn, useQuickHashes } from '../../support/rpg.js';

useQuickHashes();

const FILE = 'blastdeck_mission.csv';
const HEADER = `${headerOf(FILE).join(';')}\n`;
const rows = (...lines) => ({ [FILE]: `${HEADER}${lines.join('\n')}\n` });

describe('the seventh file', () => {
  it('appears with the first progress, and has rows only for those who made some', async () => {
    const folder = saveFolder();
    const save = loadSave(folder);
    await saveIn(save, folder);
    expect(fs.readdirSync(folder)).not.toContain(FILE);
    Object.assign(save.world.users[1].progress, { fightsWon: 2, way: 'bold', bestStreak: 4 });
    await saveIn(save, folder);
    expect(textIn(folder, FILE)).toBe(`${HEADER}2;0;2;bold;0;0;0;0;4\n`);
    expect([loadSave(folder).world, conflictOf(save, folder)]).toEqual([save.world, undefined]);
  });

  it('of another world is not inherited by a save that replaces it', async () => {
    const folder = saveFolder(rows('2;0;1;;1;1;1;0;0'));
    await saveIn(loadSave(saveFolder()), folder);
    expect(textIn(folder, FILE)).toBe(HEADER);
  });

  it('gives way to the chapter in user.csv, and says so', () => {
    const { world, warnings } = contentsOf(rows('2;3;2;safe;1;2;3;0;0'));
    expect(world.users[1].progress).toMatchObject({
      fightsWon: 0,
      way: undefined,
      bounties: { ridge: 1, quarry: 2, marsh: 3 },
    });
    expect(warnings).toEqual([
      `${FILE}: line 2: user.csv has chapter 0, so the next chapter starts at its first fight`,
    ]);
  });

  it('keeps rows of unknown users, second rows and unknown columns', async () => {
    const text = `${HEADER.trim()};note\n9;0;1;;0;0;0;0;0;a\n2;0;1;;0;0;0;0;0;b\n2;0;2;safe;0;0;0;0;0;c\n`;
    const folder = saveFolder({ [FILE]: text });
    const save = loadSave(folder);
    expect([save.warnings.length, save.world.reserved.userId, save.world.users[1].progress.fightsWon]).toEqual([
      2, 9, 1,
    ]);
    await saveIn(save, folder);
    expect(textIn(folder, FILE)).toBe(text);
  });

  it.each([
    ['2;0;3;;0;0;0;0;0', 'fights_won 3 is outside 0 to 2'],
    ['2;0;2;bolt;0;0;0;0;0', 'the way "bolt" is not safe, bold or blank. Did you mean "bold"?'],
    ['2;0;0;;x;0;0;0;0', 'ridge_bounties "x" is not a number'],
  ])('refuses the row %s', (row, cause) => {
    expect(() => contentsOf(rows(row))).toThrow(`${FILE}: line 2: ${cause}`);
  });
});

describe("the expedition's file", () => {
  const RUNS = 'blastdeck_expedition.csv';
  const runs = (...lines) => ({ [RUNS]: `${headerOf(RUNS).join(';')}\n${lines.join('\n')}\n` });

  it('takes names and any case, and holds a run that was saved in a fight as lost', async () => {
    const folder = saveFolder(runs('2;7;Reward;3;20;Hat, dice;Jab;2;10;Robo Wall;1;0;3;1;5'));
    const save = loadSave(folder);
    const [run] = save.world.users[1].runs;
    expect(run).toMatchObject({
      seed: 7,
      state: 'reward',
      charms: ['hat', 'dice'],
      team: [{ kind: { name: 'Jab' } }, { kind: 'wall' }, { damage: 5 }],
    });
    run.state = 'fight';
    await saveIn(save, folder);
    expect(textIn(folder, RUNS)).toBe(runs('2;7;lost;3;20;hat dice;1;2;10;robo-wall;1;0;3;1;5')[RUNS]);
  });

  it('keeps, with a warning, the rows that it cannot play', async () => {
    const files = runs(
      '9;1;won;10;9;;;;;;;;;;',
      '2;2;way;0;0;;;;;;;;;;',
      '2;3;way;0;0;;;;;;;;;;',
      '2;4;lost;1;5;hut;;;;;;;;;',
      '2;5;lost;1;5;;8;1;0;;;;;;',
    );
    const folder = saveFolder(files);
    const save = loadSave(folder);
    expect(save.warnings.join('\n')).toMatch(/user 9.*a second run.*"hut".*"hat".*species 8/s);
    await saveIn(save, folder);
    expect([textIn(folder, RUNS), save.world.users[1].runs.length]).toEqual([files[RUNS], 1]);
  });

  it.each([
    ['2;1;way;10;0;;;;;;;;;;', 'fights_won 10 is outside 0 to 9'],
    ['2;1;lose;1;0;;;;;;;;;;', 'the state "lose" is not one of'],
    ['2;1;way;1;0;;1;0;0;;;;;;', 'level_1 0 is outside 1 to 99'],
    ['2;4294967296;way;1;0;;;;;;;;;;', 'seed 4294967296 is outside'],
  ])('refuses the row %s', (row, cause) => {
    expect(() => contentsOf(runs(row))).toThrow(`${RUNS}: line 2: ${cause}`);
  });
});

it.skipIf(process.platform === 'win32')(
  'a new save is closed to other users, and saving again widens nothing',
  async () => {
    const folder = path.join(saveFolder(), 'new', 'save');
    const save = loadSave(saveFolder({ 'notes.txt': 'mine' }));
    await saveIn(save, folder);
    fs.chmodSync(path.join(folder, 'user.csv'), 0o400);
    await saveIn(save, folder);
    const modes = ['..', '.', 'monster.csv', 'notes.txt', 'user.csv'].map(
      (name) => fs.statSync(path.join(folder, name)).mode & 0o777,
    );
    expect(modes).toEqual([0o700, 0o700, 0o600, 0o600, 0o400]);
  },
);
