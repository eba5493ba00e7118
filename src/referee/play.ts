import type { LogLine, Match, PlayedTurn } from '../engine/bomber/match.js';
import { Move } from '../engine/bomber/move.js';
import { formatState, inputFor } from '../engine/bomber/protocol.js';
import { deriveSeed } from '../engine/random.js';
import type { Player, Reply } from './player.js';
import { BotPlayer } from './process/bot-player.js';
import { pipesRead } from './process/pipes-read.js';
import type { BotToSeat } from './process/seating.js';
import { logFrom, withHistory } from './recorded.js';

/** Follows a match as it is played. */
export interface Observer {
  /** The position that the bots have just been sent, and at the end the last one. */
  position?(stateText: string): void;
  /** Everyone has answered; the match does not have this turn yet. */
  turn?(played: PlayedTurn): void;
  log?(line: LogLine): void;
}

export interface PlayOptions {
  /** 0 waits for ever. */
  readonly timeoutMs: number;
  /** False starts bots cold in a match that has begun, where they would first be sent its earlier turns. */
  readonly history?: boolean;
  readonly observers?: readonly Observer[];
  /** Awaited before each turn, while no bot's clock runs: this is how a match is paced or paused. */
  beforeTurn?(): Promise<void>;
  /** Ends the match where it stands. */
  readonly signal?: AbortSignal;
}

const OUT: Reply = { move: Move.None, ms: null, fault: null };

/** By seat; one that is out has none. */
type Seats = (Player | undefined)[];

function askAll(
  { setup: { names }, timeline }: Match,
  players: Seats,
  observers: readonly Observer[],
): Promise<Reply[]> {
  const state = timeline.latest;
  const stateText = formatState(state, names);
  const asked = names.map((_, seat) => players[seat]?.ask(state.turn, inputFor(stateText, names, seat)) ?? OUT);
  for (const observer of observers) observer.position?.(stateText);
  return Promise.all(asked);
}

function playTurn(match: Match, players: Seats, replies: readonly Reply[], observers: readonly Observer[]): void {
  for (const player of players) player?.endTurn?.();
  const played = {
    moves: replies.map(({ move }) => move),
    times: replies.map(({ ms }) => ms),
    faults: replies.map(({ fault }) => fault),
  };
  for (const observer of observers) observer.turn?.(played);
  match.add(played);
  players.forEach((player, seat) => {
    if (match.timeline.latest.isAlive(seat)) return;
    player?.stop?.();
    players[seat] = undefined;
  });
}

/** Plays `match` on to its end, with one entrant a seat. No process of theirs is left when it settles. */
export async function playMatch(
  match: Match,
  entrants: readonly (BotToSeat | Player)[],
  options: PlayOptions,
): Promise<void> {
  const { timeoutMs, history = true, observers = [], beforeTurn, signal } = options;
  const { names, seed, turnLimit, stall } = match.setup;
  const state = match.timeline.latest;
  const log = (line: LogLine): void => {
    for (const observer of observers) observer.log?.(line);
  };
  const players: Seats = [];
  const started: BotPlayer[] = [];
  const stopAll = (): void => {
    for (const player of players) player?.stop?.();
  };
  signal?.addEventListener('abort', stopAll);
  try {
    const seatings = entrants.map(async (entrant, seat) => {
      if (!state.isAlive(seat)) return;
      if ('ask' in entrant) {
        players[seat] = entrant;
        return;
      }
      const isLate = history && state.turn > 0;
      const ownLog = isLate ? logFrom(state.turn, entrant.notes ?? [], log) : log;
      const seating = { seat, seed: deriveSeed(seed ?? 0, seat), timeoutMs, turnLimit, stall, log: ownLog };
      const bot = await BotPlayer.start(entrant, seating);
      started.push(bot);
      players[seat] = isLate ? withHistory(bot, match, seat) : bot;
    });
    // All settle first, so that none starts after the others have been closed.
    await Promise.allSettled(seatings);
    await Promise.all(seatings);
    while (!match.finished) {
      if (beforeTurn) await beforeTurn();
      if (signal?.aborted) return;
      const replies = await askAll(match, players, observers);
      // Lets standard error that was written just before a move arrive within its turn.
      await pipesRead();
      if (signal?.aborted) return;
      playTurn(match, players, replies, observers);
    }
    for (const observer of observers) observer.position?.(formatState(state, names));
  } finally {
    signal?.removeEventListener('abort', stopAll);
    stopAll();
    await Promise.all(started.map((bot) => bot.close()));
  }
}
