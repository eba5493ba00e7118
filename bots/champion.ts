import { Champion } from './champion/champion.js';
import { botSeed, runBot } from './loop.js';

const DEFAULT_TIMEOUT = 1000;
// The rest is for garbage collection and for a busy machine.
const THINKING_SHARE = 0.25;

const champion = new Champion(botSeed());
const timeout = Number(process.env.BLASTDECK_TIMEOUT ?? DEFAULT_TIMEOUT);
const allowance = timeout === 0 ? Number.POSITIVE_INFINITY : THINKING_SHARE * (timeout || DEFAULT_TIMEOUT);

// The clock runs from the input's first byte, since reading a large board takes as long as a search.
let askedAt: number | undefined;
process.stdin.on('data', () => {
  askedAt ??= performance.now();
});
// The first move has seconds to spare, and a whole search then warms up the compiler and the pools.
let startUp = DEFAULT_TIMEOUT;

await runBot((state, seat) => {
  const reading = askedAt === undefined ? 0 : performance.now() - askedAt;
  const { move, reason } = champion.decide(state, seat, allowance + startUp - reading);
  askedAt = undefined;
  startUp = 0;
  console.log(reason);
  return move;
}, 'champion');
