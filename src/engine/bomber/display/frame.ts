import type { Point } from '../drawing.js';
import type { GameEvent } from '../events.js';
import { ALL_STAY, type Forecast, forecastBlasts, turnsUntilFire } from '../forecast.js';
import { Cell, type GameState, Status, seatsIn } from '../state.js';
import type { Timeline } from '../timeline.js';
import { step } from '../turn.js';

export interface FrameBomb {
  readonly count: number;
  readonly range: number;
  readonly owners: readonly number[];
}

/** All that the game has in one cell. What a bot drew there is a layer apart: see `Sketch`. */
export interface FrameCell extends Point {
  readonly ground: 'floor' | 'solid' | 'breakable';
  /** On a breakable wall, what it hides. */
  readonly powerUp: 'Bomb+' | 'Power+' | undefined;
  /** 2 kills whoever ends the coming turn here; 1 is gone before anybody moves; 0 is none. */
  readonly flare: 0 | 1 | 2;
  readonly bomb: FrameBomb | undefined;
  /** Seats, in the order that they came. */
  readonly players: readonly number[];
  /** The seats that died here on the turn just played. */
  readonly fallen: readonly number[];
}

export interface Blast {
  /** Less than the bomb's count when another blast sets it off. */
  readonly inTurns: number;
  readonly cells: readonly Point[];
}

const NOBODY: readonly number[] = [];

/** One position as a screen or a page shows it. Only what is asked for is worked out. */
export class Frame {
  readonly width: number;
  readonly height: number;
  private forecast: Forecast | undefined;
  private readonly deaths: readonly Extract<GameEvent, { type: 'death' }>[];

  /** `events` are those of the turn that led to `state`. */
  constructor(
    readonly state: GameState,
    events: readonly GameEvent[] = [],
  ) {
    this.width = state.width;
    this.height = state.height;
    this.deaths = events.filter((event) => event.type === 'death');
  }

  cell(x: number, y: number): FrameCell {
    const { state, deaths } = this;
    const cell = state.cellAt(x, y);
    const content = state.cells[cell];
    return {
      x,
      y,
      ground: content & Cell.Solid ? 'solid' : content & Cell.Breakable ? 'breakable' : 'floor',
      powerUp: content & Cell.BombUp ? 'Bomb+' : content & Cell.PowerUp ? 'Power+' : undefined,
      flare: state.flareAt(cell) as 0 | 1 | 2,
      bomb: content & Cell.Bomb ? this.bomb(state.bombAt(cell)) : undefined,
      players: state.playersAt(cell),
      fallen: deaths.length > 0 ? deaths.filter((death) => death.cell === cell).map(({ seat }) => seat) : NOBODY,
    };
  }

  /** Where a seat stands, or fell. */
  placeOf(seat: number): Point {
    return this.pointOf(this.state.position[seat]);
  }

  isOffline(seat: number): boolean {
    return this.state.status[seat] === Status.Offline;
  }

  /** The danger layer: in how many turns a cell burns if nobody drops another bomb; 0 for never. */
  burnsIn(x: number, y: number): number {
    this.forecast ??= forecastBlasts(this.state);
    return turnsUntilFire(this.forecast, this.state.cellAt(x, y));
  }

  /** What the bomb on a cell will cover, if nobody drops another. */
  blastOf(x: number, y: number): Blast | undefined {
    const cell = this.state.cellAt(x, y);
    for (const future = this.state.clone(); future.bombAt(cell) >= 0; ) {
      const events: GameEvent[] = [];
      step(future, ALL_STAY, events);
      for (const event of events) {
        if (event.type !== 'explosion' || event.cell !== cell) continue;
        return { inTurns: future.turn - this.state.turn, cells: event.covered.map((each) => this.pointOf(each)) };
      }
    }
    return undefined;
  }

  private pointOf(cell: number): Point {
    return { x: this.state.xOf(cell), y: this.state.yOf(cell) };
  }

  private bomb(index: number): FrameBomb {
    const { bombDue, bombRange, bombOwners, turn } = this.state;
    return { count: bombDue[index] - turn, range: bombRange[index], owners: seatsIn(bombOwners[index]) };
  }
}

/** The board that the bots were sent on `turn`. */
export function frameAt(timeline: Timeline, turn: number): Frame {
  return new Frame(timeline.stateAt(turn), timeline.events[turn - 1]);
}
