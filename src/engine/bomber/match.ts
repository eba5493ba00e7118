import type { Fault } from './fault.js';
import type { InkChange } from './logs/colours.js';
import type { BomberMap } from './map.js';
import type { Move } from './move.js';
import { labelSeats } from './names.js';
import { type GameState, STATUS_NAMES, type StatusName } from './state.js';
import { Timeline } from './timeline.js';

export const DEFAULT_TURNS = 1000;
export const MAX_TURNS = 100_000;
export const DEFAULT_TIMEOUT_MS = 1000;
export const MAX_TIMEOUT_MS = 86_400_000;

/** Which bot held a seat. */
export interface SeatedBot {
  /** The shown name, which may hold spaces. */
  readonly name: string;
  /** Of its files. Null for a person, and for moves repeated from a recording. */
  readonly hash: string | null;
}

export interface MatchSetup {
  readonly map: BomberMap;
  /** The protocol's names by seat, as `labelSeats` gives them. */
  readonly names: readonly string[];
  /** By seat. Transcripts, and recordings of release 1.0, do not have it. */
  readonly bots?: readonly SeatedBot[];
  /** Not known for a transcript. */
  readonly seed: number | null;
  readonly turnLimit: number;
  /** Where these bots took over; the turns before it were played in another match. */
  readonly firstTurn: number;
  /** Ends the match after this many turns in which nobody scored or went out. */
  readonly stall?: number;
  /** A game of a tournament or a duel, where a fault costs the game whatever the points say. */
  readonly inContest?: boolean;
}

export type MatchEnd = 'last-alive' | 'turn-limit' | 'stall';

export const LOG_KINDS = ['stdout', 'stderr', 'warning', 'dropped'] as const;

/** A line of a bot's log. A `warning` is the referee's; a `dropped` line stands for `count` lines that were not kept. */
export interface LogLine {
  readonly turn: number;
  readonly seat: number;
  readonly kind: (typeof LOG_KINDS)[number];
  readonly text: string;
  /** The bot's own, if it used any. `text` never holds an escape. */
  readonly colours?: readonly InkChange[];
  readonly count?: number;
}

export function droppedLines(turn: number, seat: number, count: number): LogLine {
  return { turn, seat, kind: 'dropped', text: `... ${count} ${count === 1 ? 'line' : 'lines'} dropped ...`, count };
}

/** Everything is by seat. A time is in milliseconds, and null for a bot that was not asked or not timed. */
export interface PlayedTurn {
  readonly moves: readonly Move[];
  readonly times: readonly (number | null)[];
  readonly faults: readonly (Fault | null)[];
}

export interface PlayerResult {
  readonly seat: number;
  /** The protocol's name. */
  readonly name: string;
  /** The shown name. */
  readonly bot: string;
  readonly score: number;
  readonly rank: number;
  readonly status: StatusName;
  readonly fault: Fault | null;
}

export interface MatchResult {
  readonly seed: number | null;
  readonly turns: number;
  readonly map: string;
  /** False for a match that was cut short. */
  readonly finished: boolean;
  readonly end: MatchEnd | null;
  readonly players: readonly PlayerResult[];
}

/** The most points wins, dead or alive, and equal points share a rank. */
export function rankOf(state: GameState, seat: number): number {
  return 1 + state.score.filter((score) => score > state.score[seat]).length;
}

/** Grows whenever somebody scores or goes out, and at no other time. */
export function progressOf(state: GameState): number {
  let progress = 0;
  for (let seat = 0; seat < state.players; seat++) progress += state.score[seat] + Number(!state.isAlive(seat));
  return progress;
}

/** A match from any source: live, a recording or a transcript. Logs travel apart, since they can be huge. */
export class Match {
  readonly setup: MatchSetup;
  readonly timeline: Timeline;
  /** By turn, then by seat. */
  readonly times: PlayedTurn['times'][] = [];
  /** By seat. */
  readonly faults: (Fault | null)[];
  /** By seat: what every screen, table and report calls the players. */
  readonly shownNames: readonly string[];
  /** The turns played when somebody last scored or went out. */
  private lastProgress = 0;

  constructor(setup: MatchSetup) {
    this.setup = setup;
    this.timeline = new Timeline(setup.map, setup.names.length);
    this.faults = setup.names.map(() => null);
    this.shownNames = setup.bots ? labelSeats(setup.bots.map(({ name }) => name)) : setup.names;
  }

  /** The turns since somebody last scored or went out. */
  get quietTurns(): number {
    return this.timeline.turns - this.lastProgress;
  }

  /** Why it is over; null while it can go on. */
  get end(): MatchEnd | null {
    const { turns, latest } = this.timeline;
    const { turnLimit, firstTurn, stall = Infinity } = this.setup;
    if (latest.isOver()) return 'last-alive';
    if (turns >= turnLimit) return 'turn-limit';
    // Bots that took over a quiet position get the whole wait.
    return Math.min(this.quietTurns, turns - firstTurn) >= stall ? 'stall' : null;
  }

  get finished(): boolean {
    return this.end !== null;
  }

  add({ moves, times, faults }: PlayedTurn): void {
    const before = progressOf(this.timeline.latest);
    this.timeline.play(moves);
    if (progressOf(this.timeline.latest) !== before) this.lastProgress = this.timeline.turns;
    this.times.push(times);
    for (let seat = 0; seat < faults.length; seat++) this.faults[seat] ??= faults[seat];
  }

  playedOn(turn: number): PlayedTurn {
    const faults = this.faults.map((fault) => (fault?.turn === turn ? fault : null));
    return { moves: this.timeline.moves[turn], times: this.times[turn], faults };
  }

  /** The standings, by seat, before `state`'s turn is played. */
  playersIn(state: GameState): PlayerResult[] {
    return this.setup.names.map((name, seat) => {
      const fault = this.faults[seat];
      return {
        seat,
        name,
        bot: this.shownNames[seat],
        score: state.score[seat],
        rank: rankOf(state, seat),
        status: STATUS_NAMES[state.status[seat]],
        fault: fault && fault.turn < state.turn ? fault : null,
      };
    });
  }

  result(): MatchResult {
    const { seed, map } = this.setup;
    const { turns, latest } = this.timeline;
    return { seed, turns, map: map.name, finished: this.finished, end: this.end, players: this.playersIn(latest) };
  }
}

export function bestFirst(players: readonly PlayerResult[]): PlayerResult[] {
  return players.toSorted((a, b) => a.rank - b.rank);
}
