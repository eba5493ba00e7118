import { describe, expect, it } from 'vitest';
import { fightsToArenaWin, STARTERS } from '../../bench/rpg-player.mjs';

const SEEDS = Array.from({ length: 20 }, (_, seed) => seed);

describe.each(STARTERS)('starting with %s', (starter) => {
  it('an agent earns the way to level 5 and wins the arena', () => {
    expect(Math.max(...SEEDS.map((seed) => fightsToArenaWin(starter, seed)))).toBeLessThan(200);
  });
});
