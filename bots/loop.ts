import { DEFAULT_TIMEOUT_MS, DEFAULT_TURNS } from '../src/engine/bomber/match.js';
import { formatMove, type Move } from '../src/engine/bomber/move.js';
import { inferOwners } from '../src/engine/bomber/owners.js';
import { parseState } from '../src/engine/bomber/parse-state.js';
import { type BotSettings, parseNewGame } from '../src/engine/bomber/protocol.js';
import type { GameState } from '../src/engine/bomber/state.js';

export interface Decision {
  readonly move: Move;
  /** Lines for the bot's log, without the last line end. */
  readonly log?: string;
}

/** Chooses the move of `seat`. It may keep or change `state`. `askedAt` is when its input began, by `performance.now()`. */
export type Strategy = (state: GameState, seat: number, askedAt: number) => Decision;

/** The seat is not known when no referee set it. */
type Settings = Omit<BotSettings, 'seat'> & { readonly seat?: number };

const END_LINE = /^[^\S\n]*END[^\S\n]*\n/m;

function numberIn(variable: string): number | undefined {
  const value = Number.parseFloat(process.env[variable] ?? '');
  return Number.isNaN(value) ? undefined : value;
}

function seatByName(names: readonly string[], name: string | undefined): number {
  const seat = names.indexOf(process.env.BLASTDECK_NAME ?? name ?? '');
  if (seat < 0) throw new Error('cannot tell which player this bot is: set BLASTDECK_SEAT');
  return seat;
}

/**
 * Plays over standard input and output until the input ends, with a strategy from `startGame` for each game. Each state
 * comes with its bombs' owners inferred from the turns before. `name` finds the seat when no referee set it.
 */
export async function playGames(startGame: (settings: Settings) => Strategy, name?: string): Promise<void> {
  let settings: Settings = {
    seat: numberIn('BLASTDECK_SEAT'),
    seed: numberIn('BLASTDECK_SEED') ?? 0,
    timeoutMs: numberIn('BLASTDECK_TIMEOUT') ?? DEFAULT_TIMEOUT_MS,
    turnLimit: numberIn('BLASTDECK_TURNS') ?? DEFAULT_TURNS,
    stall: numberIn('BLASTDECK_STALL') || undefined,
  };
  let strategy: Strategy | undefined;
  let previous: GameState | undefined;
  let unread = '';
  let askedAt = 0;

  const answer = (input: string): void => {
    const newGame = parseNewGame(input);
    if (newGame) [settings, strategy, previous] = [newGame.settings, undefined, undefined];
    strategy ??= startGame(settings);
    const { state, names } = parseState(newGame?.rest ?? input);
    inferOwners(state, previous);
    previous = state.copyInto(previous);
    const { move, log } = strategy(state, settings.seat ?? seatByName(names, name), askedAt);
    // One write, so that the referee wakes once.
    process.stdout.write(`${log ? `${log}\n` : ''}>> ${formatMove(move)}\n`);
  };
  const read = (text: string): void => {
    if (unread === '') askedAt = performance.now();
    unread += text;
    for (let end = END_LINE.exec(unread); end; end = END_LINE.exec(unread)) {
      answer(unread.slice(0, end.index));
      unread = unread.slice(end.index + end[0].length);
      askedAt = performance.now();
    }
  };

  for await (const text of process.stdin.setEncoding('utf8')) read(text);
  // A saved input may lack its last line end.
  read('\n');
}
