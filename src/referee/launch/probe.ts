import { Match } from '../../engine/bomber/match.js';
import { Move } from '../../engine/bomber/move.js';
import { readMap } from '../../repository/maps.js';
import { playMatch } from '../play.js';
import type { Player } from '../player.js';
import type { RunnableBot } from '../runner/program.js';

/** On top of the time to start. A busy machine must not decide which program is the bot. */
const PROBE_TIMEOUT_MS = 5000;
const OPPONENTS = ['opponent1', 'opponent2', 'opponent3'];
const STILL: Player = { ask: async () => ({ move: Move.Stay, ms: null, fault: null }) };

/** How a program took turn 0. One that `ends` at once, with no error, is least likely to be a bot with a bug. */
export interface Verdict {
  readonly outcome: 'answers' | 'ends' | 'fails';
  readonly reason: string;
}

/** Plays turn 0 of the 2017 contest's board. */
export async function probe(bot: RunnableBot): Promise<Verdict> {
  const match = new Match({
    map: readMap('classic'),
    names: [bot.name, ...OPPONENTS],
    seed: 1,
    turnLimit: 1,
    firstTurn: 0,
  });
  await playMatch(match, [bot, ...OPPONENTS.map(() => STILL)], { timeoutMs: PROBE_TIMEOUT_MS });
  const [fault] = match.faults;
  if (!fault) return { outcome: 'answers', reason: 'answers too' };
  const reason = `does not answer turn 0: ${fault.detail.split('\n')[0]}`;
  return { outcome: fault.cause === 'exited' ? 'ends' : 'fails', reason };
}
