import { expect, it } from 'vitest';
import { STARTER_WORLD } from '../../../src/repository/saves/library.js';
import { loadSave } from '../../../src/repository/saves/save.js';
import { playRun, STYLES } from '../../bench/rpg-expedition.mjs';
import { playStory } from '../../bench/rpg-player.mjs';
import { generatedWorld, lopsidedWorld } from '../../bench/rpg-worlds.mjs';

// One game each: the benchmark plays many, and holds their medians to the targets.
it.each([
  ['the starter world', () => loadSave(STARTER_WORLD).world],
  ['a world with one far stronger species and no balls', lopsidedWorld],
  ['a world of one species with ATK near 1', () => generatedWorld(1, 2)],
])('an agent who follows the briefing finishes %s in an evening, and needs to play well', (_, worldOf) => {
  const { isFinished, total, fights, bosses } = playStory(worldOf(), 0, 0);
  expect(isFinished).toBe(true);
  expect(total).toBeGreaterThan(20);
  expect(total).toBeLessThan(55);
  expect(fights.arena).toBeLessThan(total / 3);
  for (const { attacking, playedWell } of bosses.slice(2)) {
    expect(attacking).toBeLessThan(30);
    expect(playedWell).toBeGreaterThan(70);
  }
});

it('an expedition needs both good play and sound picks', () => {
  const { world } = loadSave(STARTER_WORLD);
  const [sound, random, attacking] = Object.values(STYLES).map(
    (style) =>
      Array.from({ length: 50 }, (_, seed) => playRun(world, seed, style)).filter(({ state }) => state === 'won')
        .length,
  );
  expect(Math.abs(sound - 25)).toBeLessThan(10);
  expect(random).toBeLessThan(sound / 2);
  expect(attacking).toBeLessThan(3);
});
