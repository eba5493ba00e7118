import type { Random } from '../random.js';

/** Who meets in one game, and where. Bots and maps are indexes. */
export interface Lineup {
  readonly map: number;
  readonly bots: number[];
}

export interface ContestSize {
  readonly bots: number;
  readonly players: number;
  readonly maps: number;
}

/** Counted in swaps weighed, not in time, so that every machine makes the same schedule. */
const SEARCH_EFFORT = 12_000_000;
const PARTNERS_WEIGHED = 2000;
const CANDIDATES_WEIGHED = 100;
const MAX_SWEEPS = 400;

/** How often each bot has met each other bot and each map. The smaller the sum of squares, the more even. */
class Meetings {
  /** By bot: a count for each bot, then for each map. */
  private readonly counts: Int32Array[];
  private readonly firstMap: number;

  constructor({ bots, maps }: ContestSize) {
    this.counts = Array.from({ length: bots }, () => new Int32Array(bots + maps));
    this.firstMap = bots;
  }

  count({ map, bots }: Lineup, change: number): void {
    for (const bot of bots) {
      this.counts[bot][this.firstMap + map] += change;
      for (const other of bots) if (other !== bot) this.counts[bot][other] += change;
    }
  }

  /** How much of `table` the bot has seen already, leaving out the bots in `except`. */
  familiarity(bot: number, { map, bots }: Lineup, except: readonly number[] = []): number {
    const met = this.counts[bot];
    let sum = met[this.firstMap + map];
    for (const other of bots) if (!except.includes(other)) sum += met[other];
    return sum;
  }

  /** Half the change in the sum of squares if `bot` moved between the tables, trading places with `partner`. */
  moveCost(bot: number, from: Lineup, to: Lineup, partner: number): number {
    const gained = this.familiarity(bot, to, from.bots) - this.counts[bot][partner];
    const newcomers = to.bots.reduce((sum, other) => sum + Number(!from.bots.includes(other)), -1);
    return gained - this.familiarity(bot, from, to.bots) + newcomers + Number(from.map !== to.map);
  }

  /** A test of whether a bot has had some opponent or map of a table twice more than another. */
  surfeitTest(): (bot: number, table: Lineup) => boolean {
    const { counts, firstMap } = this;
    const rarestBot = counts.map((met, bot) => Math.min(...met.subarray(0, bot), ...met.subarray(bot + 1, firstMap)));
    const rarestMap = counts.map((met) => Math.min(...met.subarray(firstMap)));
    return (bot, { map, bots }) =>
      counts[bot][firstMap + map] > rarestMap[bot] + 1 || bots.some((other) => counts[bot][other] > rarestBot[bot] + 1);
  }
}

/** Fills each table with the bots that have played least, and among those the ones that know it least. */
function deal(size: ContestSize, games: number, meetings: Meetings, random: Random): Lineup[] {
  const everyone = Array.from({ length: size.bots }, (_, bot) => bot);
  let waiting: number[] = [];
  return Array.from({ length: games }, (_, game) => {
    const table: Lineup = { map: game % size.maps, bots: [] };
    while (table.bots.length < size.players) {
      if (waiting.length === 0) waiting = random.shuffled(everyone);
      const costs = waiting
        .slice(0, CANDIDATES_WEIGHED)
        .map((bot) => (table.bots.includes(bot) ? Infinity : meetings.familiarity(bot, table)));
      table.bots.push(...waiting.splice(costs.indexOf(Math.min(...costs)), 1));
    }
    meetings.count(table, 1);
    return table;
  });
}

/** Trades a seat's bot for the best one at another table. An equal trade is made too: it gets the search off a plateau. */
function trade(from: Lineup, seat: number, others: readonly Lineup[], meetings: Meetings): void {
  const bot = from.bots[seat];
  let best: { cost: number; to?: Lineup; partner: number } = { cost: 1, partner: 0 };
  for (const to of others) {
    if (to.bots.includes(bot)) continue;
    for (const partner of to.bots) {
      if (from.bots.includes(partner)) continue;
      const cost = meetings.moveCost(bot, from, to, partner) + meetings.moveCost(partner, to, from, bot);
      if (cost < best.cost) best = { cost, to, partner };
    }
  }
  const { to, partner } = best;
  if (!to) return;
  for (const table of [from, to]) meetings.count(table, -1);
  from.bots[seat] = partner;
  to.bots[to.bots.indexOf(partner)] = bot;
  for (const table of [from, to]) meetings.count(table, 1);
}

/** Tables at which the bots' numbers of games differ by at most one, with opponents and maps evened out by a search. */
export function evenTables(size: ContestSize, games: number, random: Random): Lineup[] {
  const meetings = new Meetings(size);
  const tables = deal(size, games, meetings, random);
  const sampleSize = Math.min(games, Math.ceil(PARTNERS_WEIGHED / size.players));
  let effort = 0;
  for (let sweep = 0, isEven = false; !isEven && sweep < MAX_SWEEPS; sweep++) {
    const hasSurfeit = meetings.surfeitTest();
    isEven = true;
    effort += size.bots ** 2 + games;
    for (const table of tables) {
      for (let seat = 0; seat < size.players; seat++) {
        if (!hasSurfeit(table.bots[seat], table)) continue;
        isEven = false;
        const sample = Array.from({ length: sampleSize }, () => random.pick(tables));
        trade(table, seat, sample, meetings);
        effort += sampleSize * size.players ** 2;
        if (effort > SEARCH_EFFORT) return tables;
      }
    }
  }
  return tables;
}
