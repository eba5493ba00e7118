import { Champion } from './champion/champion.js';
import { botSeed, runBot } from './loop.js';

const champion = new Champion(botSeed());
const timeout = Number(process.env.BLASTDECK_TIMEOUT ?? 1000) || Number.POSITIVE_INFINITY;

await runBot((state, seat) => {
  const { move, reason } = champion.decide(state, seat, 0.4 * timeout);
  console.log(reason);
  return move;
}, 'champion');
