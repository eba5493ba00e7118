import { finish, type Steps } from '../steps.js';
import { GAMES_A_STEP } from './ratings/pairs.js';
import { type Rating, rate } from './ratings/ratings.js';
import { type GameResult, placesOf, winnerOf } from './result.js';

/** One version of a bot. Results name it by its index. */
export interface RatedBot {
  readonly name: string;
  /** The program that was run. */
  readonly entry?: string | null;
  /** The site marked its submission as late. */
  readonly late?: boolean;
  readonly isHandOut?: boolean;
  /** A newer version took its place. Its games inform the others' ratings, and it has no standing. */
  readonly replaced?: boolean;
}

export interface Standing extends Rating {
  /** An index into the contest's bots. */
  readonly bot: number;
  readonly name: string;
  readonly entry: string | null;
  readonly late: boolean;
  readonly isHandOut: boolean;
  readonly games: number;
  readonly wins: number;
  readonly faults: number;
  readonly timeouts: number;
  readonly averagePoints: number;
  /** `entry` with its variables and arguments, if it has any. */
  readonly program?: string;
  /** These three are for a bot whose earlier versions are kept. */
  readonly versionOf?: string;
  readonly version?: number;
  readonly date?: string | null;
}

/** How one bot placed against another, in the games that had both. */
export interface Meeting {
  ahead: number;
  level: number;
  behind: number;
}

/** `standingsOf` in small steps. */
export function* computeStandings(
  entrants: readonly (RatedBot | string)[],
  results: readonly GameResult[],
): Steps<Standing[]> {
  const bots = entrants.map((bot): RatedBot => (typeof bot === 'string' ? { name: bot } : bot));
  const tallies = bots.map(() => ({ games: 0, wins: 0, faults: 0, timeouts: 0, points: 0 }));
  for (const [index, result] of results.entries()) {
    const winner = winnerOf(result);
    for (const [seat, { points, fault }] of result.seats.entries()) {
      const tally = tallies[result.bots[seat]];
      tally.games++;
      tally.wins += Number(result.bots[seat] === winner);
      tally.faults += Number(fault !== null);
      tally.timeouts += Number(fault?.kind === 'timeout');
      tally.points += points;
    }
    if (index % GAMES_A_STEP === 0) yield;
  }
  const ranked = [...bots.keys()].filter((bot) => !bots[bot].replaced);
  const ratings = yield* rate(bots.length, ranked, results);
  const standings = ranked.map((bot, index): Standing => {
    const { name, entry = null, late = false, isHandOut = false } = bots[bot];
    const { points, ...counts } = tallies[bot];
    return {
      bot,
      name,
      entry,
      late,
      isHandOut,
      ...ratings[index],
      ...counts,
      averagePoints: Math.round(points / (counts.games || 1)),
    };
  });
  return standings.sort((a, b) => a.rank - b.rank);
}

/** Best first. The order of the results changes nothing. */
export function standingsOf(bots: readonly (RatedBot | string)[], results: readonly GameResult[]): Standing[] {
  return finish(computeStandings(bots, results));
}

/** Adds a game to a head-to-head table. */
export function addMeetings(table: readonly Map<number, Meeting>[], result: GameResult): void {
  const places = placesOf(result);
  for (const [seat, bot] of result.bots.entries()) {
    for (const [otherSeat, other] of result.bots.entries()) {
      if (other === bot) continue;
      const meeting = table[bot].get(other) ?? { ahead: 0, level: 0, behind: 0 };
      const lead = places[otherSeat] - places[seat];
      meeting[lead > 0 ? 'ahead' : lead < 0 ? 'behind' : 'level']++;
      table[bot].set(other, meeting);
    }
  }
}

/** By bot, then by each opponent that it has met. */
export function headToHead(bots: number, results: readonly GameResult[]): Map<number, Meeting>[] {
  const table = Array.from({ length: bots }, () => new Map<number, Meeting>());
  for (const result of results) addMeetings(table, result);
  return table;
}
