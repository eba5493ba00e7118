import type { LogLine } from '../../engine/bomber/match.js';
import { type BotSettings, formatNewGame } from '../../engine/bomber/protocol.js';
import type { RunnableBot, Running } from '../runner/program.js';
import type { Borrowed, WarmBots } from './warm-bots.js';

export interface Seating extends BotSettings {
  log(line: LogLine): void;
}

export interface BotToSeat extends RunnableBot {
  /** For a bundled bot in a contest: where its process is kept between games. */
  readonly warm?: WarmBots;
}

/** A process of the bot that knows its seat and its game. */
export async function startForSeat({ name, program, runner, warm }: BotToSeat, seating: Seating): Promise<Borrowed> {
  const env = {
    ...program.env,
    BLASTDECK_SEAT: `${seating.seat}`,
    BLASTDECK_NAME: name,
    BLASTDECK_SEED: `${seating.seed}`,
    BLASTDECK_TIMEOUT: `${seating.timeoutMs}`,
    BLASTDECK_TURNS: `${seating.turnLimit}`,
    BLASTDECK_STALL: `${seating.stall ?? 0}`,
  };
  const start = (): Promise<Running> => runner.start({ ...program, env });
  if (!warm) return start();
  const borrowed = await warm.borrow(program, start);
  borrowed.stdin.write(formatNewGame(seating));
  return borrowed;
}
