import { describe, expect, it } from 'vitest';
import { fightsToArenaWin, fightsToEnding, STARTERS, winsLastFight } from '../../bench/rpg-player.mjs';

const SEEDS = Array.from({ length: 20 }, (_, seed) => seed);

describe.each(STARTERS)('starting with %s', (starter) => {
  it('an agent earns the way to level 5 and wins the arena', () => {
    expect(Math.max(...SEEDS.map((seed) => fightsToArenaWin(starter, seed)))).toBeLessThan(200);
  });

  it('a sensible agent wins the story in 60 to 150 fights', () => {
    const fights = SEEDS.map((seed) => fightsToEnding(starter, seed));
    expect(fights.filter((count) => count < 60 || count > 150)).toEqual([]);
  });

  it('a trained team wins the last fight more often than not, but not always, and the starter alone never does', () => {
    const wins = (trained) =>
      Array.from({ length: 200 }).filter((_, seed) => winsLastFight(starter, seed, { trained })).length;
    expect(wins(true)).toBeGreaterThan(120);
    expect(wins(true)).toBeLessThan(190);
    expect(wins(false)).toBe(0);
  });
});
