import type { Steps } from '../../steps.js';
import { type GameResult, placesOf } from '../result.js';
import { chanceAhead, type Fit, PRIOR_VARIANCE } from './fit.js';
import { addScaled, invert, type Matrix, sandwich, zeros } from './matrix.js';
import { GAMES_A_STEP, type Pairs, pairScore } from './pairs.js';

/** A bot that won or lost everything shows no scatter at all, so each is given that of an upset that it has not had yet. */
const UNSEEN_UPSET = 1 / 3;
/** The fit hides some scatter, most of all after few games, so each bot is given the model's own for this many more. */
const EXTRA_GAMES = 1.5;
/** Multiples of this add up without rounding, and so to the same sum in any order. */
const GRID = 2 ** -12;

/** By seat: how much more it scored in this game than the strengths expect. */
function surprisesIn(result: GameResult, strengths: Float64Array): number[] {
  const { bots } = result;
  const places = placesOf(result);
  return bots.map((bot, seat) => {
    let surprise = 0;
    for (let other = 0; other < bots.length; other++)
      surprise += pairScore(places[seat], places[other]) - chanceAhead(strengths[bot] - strengths[bots[other]]);
    return Math.round(surprise / GRID) * GRID;
  });
}

/** Adds what a pair's meetings weigh: they raise one bot exactly as they lower the other. */
function addPair(matrix: Matrix, first: number, second: number, weight: number): void {
  matrix[first][first] += weight;
  matrix[second][second] += weight;
  matrix[first][second] -= weight;
  matrix[second][first] -= weight;
}

/** How the scores vary. It is summed game by game, since the pairs within one game are not independent. */
function* scatterOf(results: readonly GameResult[], pairs: Pairs, { strengths, information }: Fit): Steps<Matrix> {
  const scatter = zeros(strengths.length);
  let seats = 0;
  for (const [index, result] of results.entries()) {
    const { bots } = result;
    const surprises = surprisesIn(result, strengths);
    for (let seat = 0; seat < bots.length; seat++) {
      const row = scatter[bots[seat]];
      for (let other = 0; other < bots.length; other++) row[bots[other]] += surprises[seat] * surprises[other];
    }
    seats += bots.length;
    if (index % GAMES_A_STEP === 0) yield;
  }
  // Among equal bots, one game's pairs vary this many times as much as independent ones would.
  const dependence = (seats / results.length + 1) / 3;
  const { first, second, games } = pairs;
  for (let pair = 0; pair < information.length; pair++) {
    const share = EXTRA_GAMES / Math.min(games[first[pair]], games[second[pair]]);
    addPair(scatter, first[pair], second[pair], share * dependence * information[pair]);
  }
  for (const [bot, row] of scatter.entries()) row[bot] += UNSEEN_UPSET;
  return scatter;
}

/** Of the strengths, each taken as its lead over the mean of the bots `averaged`: the sandwich estimate. */
export function* covarianceOf(
  results: readonly GameResult[],
  pairs: Pairs,
  fit: Fit,
  averaged: readonly number[],
): Steps<Matrix> {
  const scatter = yield* scatterOf(results, pairs, fit);
  const sensitivity = zeros(scatter.length);
  for (const [bot, row] of sensitivity.entries()) row[bot] = 1 / PRIOR_VARIANCE;
  for (let pair = 0; pair < fit.information.length; pair++)
    addPair(sensitivity, pairs.first[pair], pairs.second[pair], fit.information[pair]);
  yield* invert(sensitivity);
  const mean = new Float64Array(scatter.length);
  for (const bot of averaged) addScaled(mean, sensitivity[bot], 1 / averaged.length);
  for (const row of sensitivity) addScaled(row, mean, -1);
  return yield* sandwich(sensitivity, scatter);
}
