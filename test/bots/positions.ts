import { Champion } from '../../bots/champion/champion.js';
import { safeWalks } from '../../src/engine/bomber/escape.js';
import { forecastBlasts } from '../../src/engine/bomber/forecast.js';
import { parseMap, seatsOn } from '../../src/engine/bomber/map.js';
import { Move } from '../../src/engine/bomber/move.js';
import { addBomb, type GameState, startState } from '../../src/engine/bomber/state.js';
import { step } from '../../src/engine/bomber/turn.js';
import { Random } from '../../src/engine/random.js';

export const NO_HURRY = Number.POSITIVE_INFINITY;
const SEEDS = [1, 2, 3, 4, 5];

export function board(...rows: string[]) {
  const map = parseMap(rows.join('\n'), 'test');
  return startState(map, seatsOn(map));
}

export function bomb(state: GameState, x: number, y: number, { count, range, owner }: Record<string, number>) {
  addBomb(state, state.cellAt(x, y), count, range, 1 << owner);
  state.maxBombs[owner]++;
}

export function decisions(state: GameState, turnLimit = 1000, stall?: number) {
  return SEEDS.map((seed) => new Champion(seed, turnLimit, stall).decide(state, 0, NO_HURRY));
}

export function movesIn(state: GameState, turnLimit = 1000, stall?: number) {
  return [...new Set(decisions(state, turnLimit, stall).map(({ move }) => move))];
}

/** Walks at random, but never into a blast that it can see coming. */
export function wanderer(seed: number) {
  const random = new Random(seed);
  return (state: GameState, seat: number) => random.pick(safeWalks(state, seat, forecastBlasts(state))) ?? Move.Stay;
}

/** Plays on in place with the champion in seat 0, and gives its moves. */
export function play(state: GameState, turns: number, other = (_: GameState, __: number): Move => Move.Stay, seed = 1) {
  const champion = new Champion(seed);
  const played: Move[] = [];
  while (played.length < turns && !state.isOver()) {
    const { move } = champion.decide(state, 0, NO_HURRY);
    const moves = Array.from(state.status, (_, seat) => (seat === 0 ? move : other(state, seat)));
    played.push(move);
    step(state, moves);
  }
  return played;
}
