import type { Match } from '../../engine/bomber/match.js';
import { Move } from '../../engine/bomber/move.js';
import { inputFor } from '../../engine/bomber/protocol.js';
import { InputError } from '../../engine/errors.js';
import { finalPlaces, type ListedBomb, listBombs } from '../../engine/samples.js';
import { plural } from '../../engine/text.js';
import type { Recorder } from '../../repository/recordings/writer.js';
import { type Observer, playMatch } from '../play.js';
import type { Player, Reply } from '../player.js';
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

/** A match whose agents move when they are told to. They have no clock, and the bots think meanwhile. */
export class Episode {
  private readonly agents: readonly number[];
  private readonly stop = new AbortController();
  private readonly ended: Promise<void>;
  /** By agent: what gives its move to the match. */
  private readonly replies: ((reply: Reply) => void)[] = [];
  private stateText = '';
  private isAbandoned = false;
  private tell: { resolve(): void; reject(error: unknown): void } | undefined;
  /** Settles when the match next waits for the agents, or has ended. */
  private rested = this.nextRest();

  constructor(
    readonly match: Match,
    private readonly seats: readonly (BotToSeat | typeof AGENT)[],
    timeoutMs: number,
    private readonly recorder?: Recorder,
  ) {
    this.agents = seats.flatMap((holder, seat) => (holder === AGENT ? [seat] : []));
    const agent = (index: number): Player => ({
      ask: () =>
        new Promise((resolve) => {
          this.replies[index] = resolve;
        }),
    });
    const players = seats.map((holder, seat) => (holder === AGENT ? agent(this.agents.indexOf(seat)) : holder));
    const observers: Observer[] = [{ position: (text) => this.reach(text) }, ...(recorder ? [recorder] : [])];
    const beforeTurn = async (): Promise<void> => {
      if (this.isAbandoned) this.stop.abort();
    };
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
    return {
      turn: state.turn,
      inputs: this.agents.map((seat) => inputFor(this.stateText, setup.names, seat)),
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
    this.rested = this.nextRest();
    this.reply(moves);
  }

  /** Resolves once its bots are stopped, or kept for the next episode if `keepsBots`. */
  close(keepsBots: boolean): Promise<void> {
    this.isAbandoned = true;
    this.recorder?.close();
    // A bot can only be kept once it has answered, so the turn under way is played out, unseen.
    const waitsForBots = keepsBots && this.seats.some((holder) => holder !== AGENT && holder.warm);
    if (!waitsForBots && !this.match.finished) this.stop.abort();
    this.reply([]);
    return this.ended;
  }

  private reply(moves: readonly (Move | null)[]): void {
    for (let agent = 0; agent < this.replies.length; agent++)
      this.replies[agent]({ move: moves[agent] ?? Move.Stay, ms: null, fault: null });
  }

  private nextRest(): Promise<void> {
    return new Promise((resolve, reject) => {
      this.tell = { resolve, reject };
    });
  }

  private reach(stateText: string): void {
    const { finished, timeline } = this.match;
    this.stateText = stateText;
    // With every agent out, the bots play on to the result.
    if (!finished && this.agents.some((seat) => timeline.latest.isAlive(seat))) this.tell?.resolve();
  }
}
