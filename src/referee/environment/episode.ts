import type { Match } from '../../engine/bomber/match.js';
import { Move } from '../../engine/bomber/move.js';
import { formatState, inputFor } from '../../engine/bomber/protocol.js';
import { InputError } from '../../engine/errors.js';
import { finalPlaces, type ListedBomb, listBombs } from '../../engine/samples.js';
import { plural } from '../../engine/text.js';
import type { Recorder } from '../../repository/recordings/writer.js';
import { playMatch } from '../play.js';
import type { Player } from '../player.js';
import type { BotToSeat } from '../process/seating.js';

export const AGENT = 'agent';

/** `inputs` is by agent, and the other lists are by seat. */
export interface Observation {
  readonly turn: number;
  readonly inputs: readonly string[];
  readonly bombs: readonly ListedBomb[];
  readonly scores: readonly number[];
  readonly alive: readonly boolean[];
  readonly done: boolean;
  readonly places: readonly number[] | null;
}

/** A match that waits before each turn for its agents' moves. No bot's clock runs while it waits. */
export class Episode {
  private readonly agents: readonly number[];
  private readonly stop = new AbortController();
  private readonly ended: Promise<void>;
  private moves: readonly (Move | null)[] = [];
  private goOn = (): void => {};
  private tell: { resolve(): void; reject(error: unknown): void } | undefined;
  /** Settles when the match next waits, or has ended. */
  private rested = this.nextRest();

  constructor(
    readonly match: Match,
    seats: readonly (BotToSeat | typeof AGENT)[],
    timeoutMs: number,
    recorder?: Recorder,
  ) {
    this.agents = seats.flatMap((holder, seat) => (holder === AGENT ? [seat] : []));
    const agent = (index: number): Player => ({
      ask: async () => ({ move: this.moves[index] ?? Move.Stay, ms: null, fault: null }),
    });
    const players = seats.map((holder, seat) => (holder === AGENT ? agent(this.agents.indexOf(seat)) : holder));
    const observers = recorder ? [recorder] : [];
    const beforeTurn = (): Promise<void> => this.waitForMoves();
    this.ended = playMatch(match, players, { timeoutMs, observers, beforeTurn, signal: this.stop.signal })
      .finally(() => recorder?.close())
      .then(
        () => this.tell?.resolve(),
        (error) => this.tell?.reject(error),
      );
  }

  async observe(): Promise<Observation> {
    await this.rested;
    const { setup, timeline, finished } = this.match;
    const state = timeline.latest;
    const text = formatState(state, setup.names);
    return {
      turn: state.turn,
      inputs: this.agents.map((seat) => inputFor(text, setup.names, seat)),
      bombs: listBombs(state),
      scores: setup.names.map((_, seat) => state.score[seat]),
      alive: setup.names.map((_, seat) => state.isAlive(seat)),
      done: finished,
      places: finalPlaces(this.match),
    };
  }

  /** Starts the next turn, or throws an `InputError` and changes nothing. */
  step(moves: readonly (Move | null)[]): void {
    const { agents, match } = this;
    if (match.finished) throw new InputError('the episode is over; send {"reset": SEED}');
    if (moves.length !== agents.length)
      throw new InputError(`step takes ${plural(agents.length, 'move')}, one for each agent, not ${moves.length}`);
    const silent = agents.find((seat, index) => moves[index] === null && match.timeline.latest.isAlive(seat));
    if (silent !== undefined) throw new InputError(`the agent in seat ${silent} is alive, so its move cannot be null`);
    this.moves = moves;
    this.rested = this.nextRest();
    this.goOn();
  }

  /** Resolves once its bots have been stopped or put by for the next episode. */
  close(): Promise<void> {
    this.stop.abort();
    this.goOn();
    return this.ended;
  }

  private nextRest(): Promise<void> {
    return new Promise((resolve, reject) => {
      this.tell = { resolve, reject };
    });
  }

  private waitForMoves(): Promise<void> {
    // With every agent out, the bots play on to the result.
    if (!this.agents.some((seat) => this.match.timeline.latest.isAlive(seat))) return Promise.resolve();
    this.tell?.resolve();
    return new Promise((resolve) => {
      this.goOn = resolve;
    });
  }
}
