import { Move } from '../src/engine/bomber/move.js';
import { runBot } from './loop.js';

await runBot(() => Move.Stay, 'idle');
