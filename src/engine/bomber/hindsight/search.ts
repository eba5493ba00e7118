import type { GameEvent } from '../events.js';
import { Move, WALKS } from '../move.js';
import { Cell, FUSE_TURNS, type GameState } from '../state.js';
import { step } from '../turn.js';

/** What one seat tries to reach, while the others play moves that are known beforehand. */
export interface Goal {
  readonly seat: number;
  /** Whether it may drop bombs. */
  readonly drops: boolean;
  /** The search gives up after looking at this many positions, so that it repeats on any machine. */
  readonly nodes: number;
  /** By seat. The searching seat's own is ignored. */
  movesOn(turn: number): ArrayLike<number>;
  /** A line is judged here. */
  isEnd(state: GameState): boolean;
  /** The goal is reached when this is positive at the end. It must not depend on where the seat stands. */
  merit(state: GameState): number;
}

/** A line of moves, from its last one backwards. */
interface Trail {
  readonly move: Move;
  readonly cell: number;
  /** The trail that has none is the start, and its move is not played. */
  readonly before?: Trail;
}

/** In the border, where no blast reaches. */
const OFF_BOARD = 0;
const POWER_UPS = Cell.BombUp | Cell.PowerUp;
/** Long enough to see what a bomb does. */
const TRIAL_TURNS = FUSE_TURNS + 1;

function movesOf(last: Trail): Move[] {
  const moves: Move[] = [];
  for (let trail = last; trail.before; trail = trail.before) moves.push(trail.move);
  return moves.reverse();
}

/**
 * Players never block each other, so a seat changes the game only by a drop, a power-up or its death. Between those,
 * one game played with the seat off the board serves all its walks at once. Each of the three starts a branch, and
 * the most promising branch is followed first.
 */
class Search {
  private nodes = 0;
  /** By the merit that they seem to lead to, the earliest first. */
  private readonly branches = new Map<number, Trail[]>();
  private readonly moves: Uint8Array;
  private readonly now: GameState;
  private readonly next: GameState;
  private readonly trial: GameState;
  /** By cell: the last sweep of a turn that reached it. */
  private readonly reached: Int32Array;
  private sweeps = 0;
  /** The turn on which the game ends, if the seat changes nothing more. */
  private end = 0;
  /** By cell: the last turn on which another player or a blast is there, if the seat changes nothing more. */
  private readonly lastUsed: Int32Array;

  constructor(
    private readonly start: GameState,
    private readonly goal: Goal,
  ) {
    this.moves = new Uint8Array(start.players);
    [this.now, this.next, this.trial] = [start.clone(), start.clone(), start.clone()];
    this.lastUsed = new Int32Array(start.cells.length);
    this.reached = new Int32Array(start.cells.length);
  }

  run(): Move[] | undefined {
    const { branches, goal } = this;
    let line = this.follow({ move: Move.None, cell: this.start.position[goal.seat] });
    while (!line && branches.size > 0) {
      const best = Math.max(...branches.keys());
      const equals = branches.get(best) as Trail[];
      if (equals.length === 1) branches.delete(best);
      // Past the bound nothing is added, and the best that was found gets one last look.
      const isLast = this.nodes >= goal.nodes;
      line = this.follow(equals.shift() as Trail);
      if (isLast) break;
    }
    return line;
  }

  private play(state: GameState, move: Move, events?: GameEvent[]): void {
    const { moves, goal } = this;
    const others = goal.movesOn(state.turn);
    for (let seat = 0; seat < moves.length; seat++) moves[seat] = others[seat];
    moves[goal.seat] = move;
    step(state, moves, events);
    this.nodes++;
  }

  /** By turn from `now` to the end: the merit if the seat changes nothing more. */
  private meritsAhead(): number[] {
    const { trial, goal, lastUsed } = this;
    lastUsed.fill(0);
    const merits = [goal.merit(trial.copyFrom(this.now))];
    while (!goal.isEnd(trial)) {
      const events: GameEvent[] = [];
      this.play(trial, Move.Stay, events);
      for (let seat = 0; seat < trial.players; seat++)
        if (trial.isAlive(seat)) lastUsed[trial.position[seat]] = trial.turn;
      for (const event of events)
        if (event.type === 'explosion') for (const cell of event.covered) lastUsed[cell] = trial.turn;
      merits.push(goal.merit(trial));
    }
    return merits;
  }

  /** Walks everywhere from the end of `trail`. Gives a line that reaches the goal, or else adds the branches. */
  private follow(trail: Trail): Move[] | undefined {
    const { now, next, goal } = this;
    now.copyFrom(this.start);
    for (const move of movesOf(trail)) this.play(now, move);
    now.position[goal.seat] = OFF_BOARD;
    const [from, merits] = [now.turn, this.meritsAhead()];
    const final = merits[merits.length - 1];
    this.end = from + merits.length - 1;
    const stillToCome = (turn: number): number => final - (merits[turn - from] ?? final);
    let ends = [trail];
    while (ends.length > 0 && now.isAlive(goal.seat) && !goal.isEnd(now)) {
      this.play(next.copyFrom(now), Move.Stay);
      ends = this.walkOn(ends, stillToCome);
      now.copyFrom(next);
    }
    return ends.length > 0 && final > 0 ? movesOf(ends[0]) : undefined;
  }

  /** The walks from `now` to `next` that change nothing, one for each cell. */
  private walkOn(ends: readonly Trail[], stillToCome: (turn: number) => number): Trail[] {
    const { now, next, reached, goal } = this;
    const canDrop = goal.drops && next.bombsInHand[goal.seat] > 0;
    const sweep = ++this.sweeps;
    const further: Trail[] = [];
    for (const before of ends) {
      for (const move of WALKS) {
        const cell = now.destination(before.cell, move);
        if (reached[cell] === sweep) continue;
        reached[cell] = sweep;
        if (now.cells[cell] & POWER_UPS || next.flareAt(cell) > 0) this.branch({ move, cell, before }, stillToCome);
        else further.push({ move, cell, before });
      }
      if (canDrop && this.isWorthABomb(before.cell))
        this.branch({ move: Move.Bomb, cell: before.cell, before }, stillToCome);
    }
    this.nodes += further.length;
    return further;
  }

  /** One that is too late to explode by itself can only block a player, or be set off. */
  private isWorthABomb(cell: number): boolean {
    const { now, next } = this;
    if (now.cells[cell] & Cell.Bomb || next.flareAt(cell) > 0) return false;
    return next.turn + FUSE_TURNS <= this.end || this.lastUsed[cell] >= next.turn;
  }

  private branch(trail: Required<Trail>, stillToCome: (turn: number) => number): void {
    const { now, trial, goal } = this;
    if (this.nodes >= goal.nodes) return;
    trial.copyFrom(now).position[goal.seat] = trail.before.cell;
    this.play(trial, trail.move);
    trial.position[goal.seat] = OFF_BOARD;
    while (!goal.isEnd(trial) && trial.turn < now.turn + TRIAL_TURNS) this.play(trial, Move.Stay);
    const isJudged = goal.isEnd(trial);
    const merit = goal.merit(trial);
    if (merit <= 0 && isJudged && !trial.isAlive(goal.seat)) return;
    // A seat that is ahead may be able to end the game there, by dying.
    const promise = isJudged ? merit : Math.max(merit + stillToCome(trial.turn), merit > 0 ? 1 : -Infinity);
    const equals = this.branches.get(promise);
    if (equals) equals.push(trail);
    else this.branches.set(promise, [trail]);
  }
}

/** Moves from `start` that reach the goal. They stop at the end, or at the seat's death. */
export function findLine(start: GameState, goal: Goal): Move[] | undefined {
  return new Search(start, goal).run();
}
