import type { GameEvent } from './events.js';
import type { BomberMap } from './map.js';
import type { Move } from './move.js';
import { type GameState, startState } from './state.js';
import { step } from './turn.js';

/** A match as its map and moves. Any position is played again from them, which is far quicker than drawing it. */
export class Timeline {
  /** The position after every move so far. Read it; only `play` may change it. */
  readonly latest: GameState;
  /** By turn, then by seat. */
  readonly moves: (readonly Move[])[] = [];
  /** By turn. */
  readonly events: (readonly GameEvent[])[] = [];
  /** By seat, then by turn: the points before that turn is played. */
  readonly scores: number[][];
  private readonly start: GameState;

  constructor(map: BomberMap, players: number) {
    this.start = startState(map, players);
    this.latest = this.start.clone();
    this.scores = Array.from({ length: players }, () => [0]);
  }

  get turns(): number {
    return this.moves.length;
  }

  play(moves: readonly Move[]): void {
    const events: GameEvent[] = [];
    step(this.latest, moves, events);
    this.moves.push(moves);
    this.events.push(events);
    for (let seat = 0; seat < moves.length; seat++) this.scores[seat].push(this.latest.score[seat]);
  }

  /** The position that the bots were sent on `turn`, as a copy of one's own. */
  stateAt(turn: number): GameState {
    const state = (turn === this.turns ? this.latest : this.start).clone();
    while (state.turn < turn) step(state, this.moves[state.turn]);
    return state;
  }
}
