import { Move } from '../src/engine/bomber/move.js';
import { playGames } from './loop.js';

await playGames(() => () => ({ move: Move.Stay }), 'idle');
