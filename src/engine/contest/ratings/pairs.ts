import type { Steps } from '../../steps.js';
import { type GameResult, placesOf } from '../result.js';
import { type Matrix, zeros } from './matrix.js';

export const GAMES_A_STEP = 500;

/** All that the fit knows of the games. It holds only counts, so their order cannot matter. */
export interface Pairs {
  /** Each two bots that have met are `first[n]` and `second[n]`, and shared `meetings[n]` games. */
  readonly first: readonly number[];
  readonly second: readonly number[];
  readonly meetings: readonly number[];
  /** By bot, then by opponent: the games that it ended ahead, with a shared place counting half. */
  readonly ahead: Matrix;
  /** By bot: the sum of those. */
  readonly scores: Float64Array;
  /** By bot. */
  readonly games: Float64Array;
}

/** What a place scores against another in the same game. */
export function pairScore(place: number, otherPlace: number): number {
  return (1 + Math.sign(otherPlace - place)) / 2;
}

export function* countPairs(botCount: number, results: readonly GameResult[]): Steps<Pairs> {
  const ahead = zeros(botCount);
  const games = new Float64Array(botCount);
  for (const [index, result] of results.entries()) {
    const { bots } = result;
    const places = placesOf(result);
    for (let seat = 0; seat < bots.length; seat++) {
      games[bots[seat]]++;
      for (let other = 0; other < bots.length; other++) {
        if (bots[other] !== bots[seat]) ahead[bots[seat]][bots[other]] += pairScore(places[seat], places[other]);
      }
    }
    if (index % GAMES_A_STEP === 0) yield;
  }
  const [first, second, meetings]: number[][] = [[], [], []];
  for (const [bot, row] of ahead.entries()) {
    for (let other = 0; other < bot; other++) {
      const met = row[other] + ahead[other][bot];
      if (met === 0) continue;
      first.push(bot);
      second.push(other);
      meetings.push(met);
    }
    yield;
  }
  const scores = Float64Array.from(ahead, (row) => row.reduce((sum, score) => sum + score, 0));
  return { first, second, meetings, ahead, scores, games };
}
