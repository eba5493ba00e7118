import { canEscapeBomb, safeWalks } from '../src/engine/bomber/escape.js';
import { forecastBlasts } from '../src/engine/bomber/forecast.js';
import { Move } from '../src/engine/bomber/move.js';
import { Random } from '../src/engine/random.js';
import { playGames } from './loop.js';

// Any move that it can survive, as far as the bombs already on the board go.
await playGames(({ seed }) => {
  const random = new Random(seed);
  return (state, seat) => {
    const moves = safeWalks(state, seat, forecastBlasts(state));
    if (state.bombsInHand[seat] > 0 && canEscapeBomb(state, seat, state.position[seat])) moves.push(Move.Bomb);
    return { move: random.pick(moves) ?? Move.Stay };
  };
}, 'random');
