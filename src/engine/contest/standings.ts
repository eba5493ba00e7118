import { rate, rating } from 'openskill';
import { bradleyTerryFull } from 'openskill/models';
import { type GameResult, placesOf, winnerOf } from './result.js';

export interface Standing {
  readonly rank: number;
  readonly name: string;
  readonly games: number;
  readonly wins: number;
  /** openskill's mu. */
  readonly rating: number;
  /** openskill's sigma. */
  readonly uncertainty: number;
  readonly faults: number;
  readonly timeouts: number;
  readonly averagePoints: number;
}

/** How one bot placed against another, in the games that had both. */
export interface Meeting {
  ahead: number;
  level: number;
  behind: number;
}

const DEFAULT_BETA = 25 / 6;

/**
 * A game is rated pair by pair, since openskill's usual model can give a shared first place less than a third. Those pairs
 * are not independent, so a larger game is damped. A program's skill does not drift, so nothing is added for that.
 */
function ratingOptions(result: GameResult): Parameters<typeof rate>[1] {
  const damping = (result.bots.length + 1) / 3;
  return {
    model: bradleyTerryFull,
    rank: placesOf(result),
    tau: 0,
    beta: DEFAULT_BETA * damping,
    gamma: () => 1 / damping,
  };
}

function rounded(value: number): number {
  return Math.round(value * 100) / 100;
}

/** Best first. Ratings depend on the order of games, so they are taken in the schedule's, however they finished. */
export function standingsOf(names: readonly string[], results: readonly GameResult[]): Standing[] {
  const tallies = names.map((name) => ({
    name,
    games: 0,
    wins: 0,
    faults: 0,
    timeouts: 0,
    points: 0,
    skill: rating(),
  }));
  for (const result of results.toSorted((a, b) => a.game - b.game)) {
    const teams = result.bots.map((bot) => [tallies[bot].skill]);
    const rated = rate(teams, ratingOptions(result));
    const winner = winnerOf(result);
    for (const [seat, { points, fault }] of result.seats.entries()) {
      const tally = tallies[result.bots[seat]];
      tally.skill = rated[seat][0];
      tally.games++;
      tally.wins += Number(result.bots[seat] === winner);
      tally.faults += Number(fault !== null);
      tally.timeouts += Number(fault?.kind === 'timeout');
      tally.points += points;
    }
  }
  type Tally = (typeof tallies)[number];
  const byMerit = (a: Tally, b: Tally): number =>
    Math.sign(b.games) - Math.sign(a.games) || rounded(b.skill.mu) - rounded(a.skill.mu);
  return tallies.sort(byMerit).map((tally) => ({
    rank: 1 + tallies.findIndex((other) => byMerit(other, tally) === 0),
    name: tally.name,
    games: tally.games,
    wins: tally.wins,
    rating: rounded(tally.skill.mu),
    uncertainty: rounded(tally.skill.sigma),
    faults: tally.faults,
    timeouts: tally.timeouts,
    averagePoints: Math.round(tally.points / (tally.games || 1)),
  }));
}

/** By bot, then by each opponent that it has met. */
export function headToHead(bots: number, results: readonly GameResult[]): Map<number, Meeting>[] {
  const table = Array.from({ length: bots }, () => new Map<number, Meeting>());
  for (const result of results) {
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
  return table;
}
