import { Champion } from './champion/champion.js';
import { botSeed, runBot } from './loop.js';

const DEFAULT_TIMEOUT = 1000;
// The rest is for reading a large board, for garbage collection and for a busy machine.
const THINKING_SHARE = 0.3;

const champion = new Champion(botSeed());
const timeout = Number(process.env.BLASTDECK_TIMEOUT ?? DEFAULT_TIMEOUT);
const allowance = timeout === 0 ? Number.POSITIVE_INFINITY : THINKING_SHARE * (timeout || DEFAULT_TIMEOUT);

await runBot((state, seat) => {
  const { move, reason } = champion.decide(state, seat, allowance);
  console.log(reason);
  return move;
}, 'champion');
