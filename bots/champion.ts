import { Champion } from './champion/champion.js';
import { playGames } from './loop.js';

// The rest is for garbage collection and for a busy machine.
const THINKING_SHARE = 0.25;
// The first move has seconds to spare, and a whole search then warms up the compiler and the pools.
const START_UP_MS = 1000;

await playGames(({ seed, timeoutMs, turnLimit, stall }) => {
  const champion = new Champion(seed, turnLimit, stall);
  const allowance = timeoutMs === 0 ? Number.POSITIVE_INFINITY : THINKING_SHARE * timeoutMs;
  let startUp = START_UP_MS;
  return (state, seat, askedAt) => {
    // The clock runs from the input's first byte, since reading a large board takes as long as a search.
    const { move, reason, drawing } = champion.decide(state, seat, allowance + startUp - (performance.now() - askedAt));
    startUp = 0;
    return { move, log: [reason, ...drawing].join('\n') };
  };
}, 'champion');
