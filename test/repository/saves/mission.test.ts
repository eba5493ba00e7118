import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { MISSION_COLUMNS } from '../../../src/repository/saves/mission-sheet.js';
import { conflictOf, loadSave } from '../../../src/repository/saves/save.js';
import { contentsOf, saveFolder, saveIn, textIn, useQuickHashes } from '../../support/rpg.js';

useQuickHashes();

const FILE = 'blastdeck_mission.csv';
const HEADER = `${MISSION_COLUMNS.join(';')}\n`;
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
