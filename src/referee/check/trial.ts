import { setTimeout as pause } from 'node:timers/promises';
import type { Fault } from '../../engine/bomber/fault.js';
import type { LogLine } from '../../engine/bomber/match.js';
import { formatState, inputFor } from '../../engine/bomber/protocol.js';
import type { Bot } from '../launch/bot.js';
import type { Warning } from '../player.js';
import { BotPlayer } from '../process/bot-player.js';
import type { Trial } from './positions.js';

/** After each answer, so that a second answer is seen as one and not taken for the next turn's. */
const SETTLE_MS = 3;

export interface Exchange {
  readonly input: string;
  readonly ms: number | null;
  readonly fault: Fault | null;
  readonly warnings: readonly Warning[];
  readonly log: readonly LogLine[];
}

/** Sends a trial's positions to a fresh run of a bot, up to its first fault. */
export async function runTrial(
  bot: Bot,
  { seat, states }: Trial,
  timeoutMs: number,
  endsInput: boolean = false,
): Promise<Exchange[]> {
  const names = Array.from({ length: states[0].players }, (_, other) =>
    other === seat ? bot.name : `opponent${other}`,
  );
  const exchanges: Exchange[] = [];
  let log: LogLine[] = [];
  const running = await BotPlayer.start(
    { ...bot, notes: [] },
    {
      seat,
      seed: 1,
      timeoutMs,
      turnLimit: states.length,
      log: (line) => log.push(line),
    },
  );
  try {
    for (const state of states) {
      const input = inputFor(formatState(state, names), names, seat);
      const asked = running.ask(state.turn, input);
      if (endsInput) running.endInput();
      const { ms, fault, warnings = [] } = await asked;
      await pause(SETTLE_MS);
      running.endTurn();
      exchanges.push({ input, ms, fault, warnings, log });
      log = [];
      if (fault || endsInput) break;
    }
  } finally {
    await running.close();
  }
  return exchanges;
}
