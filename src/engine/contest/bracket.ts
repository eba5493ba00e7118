import { type GameResult, winnerOf } from './result.js';

/** Two bots' games against each other. Bots are numbered by their seeding, so the lower number is the better seed. */
export interface Tie {
  /** The better seed first. A bye has one, and a tie that waits for earlier ones has none. */
  readonly bots: readonly number[];
  /** In the order of `bots`. */
  readonly wins: readonly number[];
  readonly points: readonly number[];
  /** The numbers of its games that have been played. */
  readonly games: readonly number[];
  readonly winner?: number;
  readonly decidedBy?: 'bye' | 'wins' | 'points' | 'seeding';
}

/** By round, then from the top. Ties 2N and 2N + 1 lead to tie N of the next round. */
export type Bracket = readonly (readonly Tie[])[];

export interface TiePlace {
  readonly round: number;
  readonly index: number;
}

export function newTie(bots: readonly number[]): Tie {
  const tie = { bots: bots.toSorted((a, b) => a - b), wins: bots.map(() => 0), points: bots.map(() => 0), games: [] };
  return bots.length === 1 ? { ...tie, winner: bots[0], decidedBy: 'bye' } : tie;
}

/** Best meets worst, byes go to the best, and the best two can meet only in the final. */
export function firstRound(bots: number): Tie[] {
  let tops = [0];
  while (2 * tops.length < bots) tops = tops.flatMap((bot) => [bot, 2 * tops.length - 1 - bot]);
  return tops.map((bot) => newTie([bot, 2 * tops.length - 1 - bot].filter((seed) => seed < bots)));
}

/** The games that a tie needs for certain, whoever wins them. */
export function gamesNeeded({ wins, games }: Tie, bestOf: number): number {
  const [left, lead] = [bestOf - games.length, Math.abs(wins[0] - wins[1])];
  return Math.max(0, Math.min(left, Math.floor((left - lead) / 2) + 1));
}

/** A tie ends once one bot cannot be caught. If the wins end level, points decide, and then the seeding. */
export function withResult(before: Tie, result: GameResult, bestOf: number): Tie {
  const { bots } = before;
  const wins = bots.map((bot, side) => before.wins[side] + Number(winnerOf(result) === bot));
  const points = bots.map((bot, side) => before.points[side] + result.seats[result.bots.indexOf(bot)].points);
  const tie = { bots, wins, points, games: [...before.games, result.game] };
  if (gamesNeeded(tie, bestOf) > 0) return tie;
  const [byWins, byPoints] = [wins[1] - wins[0], points[1] - points[0]];
  const decidedBy = byWins ? 'wins' : byPoints ? 'points' : 'seeding';
  return { ...tie, winner: bots[Number((byWins || byPoints) > 0)], decidedBy };
}

export function championOf(bracket: Bracket): number | undefined {
  return bracket[bracket.length - 1][0].winner;
}

/** The bots of a tie as a bracket is drawn, the upper one first. One that is not known yet is undefined. */
export function sidesOf(bracket: Bracket, { round, index }: TiePlace): (number | undefined)[] {
  return [0, 1].map((side) =>
    round === 0 ? bracket[0][index].bots[side] : bracket[round - 1][2 * index + side].winner,
  );
}

export function roundName(bracket: Bracket, round: number): string {
  return ['Final', 'Semi-finals', 'Quarter-finals'][bracket.length - 1 - round] ?? `Round ${round + 1}`;
}

/** Such as "Semi-final 2". */
export function tieName(bracket: Bracket, { round, index }: TiePlace): string {
  const name = roundName(bracket, round);
  if (round === bracket.length - 1) return name;
  return name.endsWith('s') ? `${name.slice(0, -1)} ${index + 1}` : `${name}, tie ${index + 1}`;
}

/** How a tie that was played ended, such as "ana beats bo 3-1". */
export function describeTie({ bots, wins, points, winner, decidedBy }: Tie, names: readonly string[]): string {
  const [won, lost] = winner === bots[0] ? [0, 1] : [1, 0];
  const [beats, score] = [`${names[bots[won]]} beats ${names[bots[lost]]}`, `${wins[won]}-${wins[lost]}`];
  if (decidedBy === 'points') return `${beats} on points, ${points[won]} to ${points[lost]}, after ${score}`;
  return decidedBy === 'seeding' ? `${beats} as the better seed, after ${score} and equal points` : `${beats} ${score}`;
}
