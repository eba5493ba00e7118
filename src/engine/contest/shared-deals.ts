import { Random } from '../random.js';
import type { ContestSize, Lineup } from './draw.js';

/** What more a gauntlet has to play. */
export interface GauntletNeed {
  readonly gauntlet: number;
  /** By each opponent that can play: how often it has met this version of the gauntlet's bot. */
  readonly meetings: ReadonlyMap<number, number>;
  readonly games: number;
}

/**
 * A deal is a map, a seed and the gauntlet bot's seat. Every opponent's first game is deal 0, its second deal 1, and
 * so on, so luck treats them alike. Each game goes to those who have had the fewest.
 */
export function dealtLineups(
  { gauntlet, meetings, games }: GauntletNeed,
  { players, maps }: ContestSize,
  seed: number,
): Lineup[] {
  const random = new Random(seed);
  const opponents = [...meetings].map(([bot, met]) => ({ bot, met, inSeat: new Int32Array(players) }));
  type Opponent = (typeof opponents)[number];
  /** Of equals, one at random. */
  const leastBy = (some: readonly Opponent[], count: (opponent: Opponent) => number): Opponent => {
    const fewest = some.reduce((least, each) => Math.min(least, count(each)), Infinity);
    return random.pick(some.filter((each) => count(each) === fewest));
  };
  // The deals go round the maps and the seats at once. After this many they would repeat, so the seat shifts.
  let cycle = maps;
  while (cycle % players !== 0) cycle += maps;
  return Array.from({ length: games }, (): Lineup => {
    let unseated: Opponent[] = [];
    while (unseated.length < players - 1)
      unseated.push(leastBy(opponents, (each) => (unseated.includes(each) ? Infinity : each.met)));
    const deal = unseated[0].met;
    const ownSeat = (deal + Math.floor(deal / cycle)) % players;
    const bots = Array.from({ length: players }, (_, seat) => {
      if (seat === ownSeat) return gauntlet;
      const chosen = leastBy(unseated, ({ inSeat, met }) => inSeat[seat] * players - met);
      unseated = unseated.filter((each) => each !== chosen);
      chosen.inSeat[seat]++;
      chosen.met++;
      return chosen.bot;
    });
    return { map: deal % maps, bots, deal };
  });
}
