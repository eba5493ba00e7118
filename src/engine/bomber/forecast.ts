import { MAX_PLAYERS } from './map.js';
import { Move } from './move.js';
import { Cell, FLARE_SHIFT, FLARE_TURNS, FUSE_TURNS, type GameState } from './state.js';
import { ownersCovering, step } from './turn.js';

/** After this many turns, every bomb now on the board has exploded and its flares are gone. */
export const FORECAST_TURNS: number = FUSE_TURNS + FLARE_TURNS;

export const ALL_STAY: ArrayLike<number> = new Uint8Array(MAX_PLAYERS);

/** What the bombs on the board will do if nobody drops another. Bit 1 is the turn about to be played, bit 2 the next. */
export interface Forecast {
  /** By cell: a bit for each turn at whose end a player there dies. */
  readonly burning: Uint16Array;
  /** By cell: a bit for each turn on which it cannot be entered. */
  readonly blocked: Uint16Array;
  /** By cell: a bit for each turn at whose end a player there can still outlive every blast. Bit 0 is now. */
  readonly survivable: Uint16Array;
}

const EVERY_TURN = 0xffff;
const LAST_TURN = 0x8000;
// V8 folds a module's own constants into the code, but reads an imported one at every use.
const { Left, Down } = Move;
const BLOCKING = Cell.Solid | Cell.Breakable | Cell.Bomb;
const SHIFT = FLARE_SHIFT;
const FLARE = FLARE_TURNS;
const FLARE_BITS = (1 << FLARE) - 1;

const fuses = new Int32Array(MAX_PLAYERS * FUSE_TURNS);

/** A forecast that a search fills again and again without allocating. */
export class ReusableForecast implements Forecast {
  readonly burning: Uint16Array;
  readonly blocked: Uint16Array;
  readonly survivable: Uint16Array;
  /** By cell: a bit for each turn on which a blast of the watched seats covers it. */
  readonly struck: Uint16Array;
  /** The cells that burn at some time, up to `fireCount`. */
  readonly fires: Uint16Array;
  fireCount = 0;

  constructor(cellCount: number) {
    const bytes = cellCount * Uint16Array.BYTES_PER_ELEMENT;
    const buffer = new ArrayBuffer(5 * bytes);
    const part = (index: number): Uint16Array => new Uint16Array(buffer, index * bytes, cellCount);
    this.burning = part(0);
    this.blocked = part(1);
    this.survivable = part(2);
    this.struck = part(3);
    this.fires = part(4);
  }

  /** Plays `future` on until its bombs are gone, so chains and broken walls come out as they will. */
  playOut(future: GameState, watchedSeats = 0): this {
    const { bombCell, bombDue, turn: now } = future;
    this.start(future);
    while (future.bombCount > 0) {
      let due = 0;
      for (let bomb = 0; bomb < future.bombCount; bomb++) {
        if (bombDue[bomb] === future.turn + 1) fuses[due++] = bombCell[bomb];
      }
      step(future, ALL_STAY);
      while (due > 0) this.traceFlares(future, fuses[--due], future.turn - now, watchedSeats);
    }
    this.findEscapes(future.offsets[Down]);
    return this;
  }

  private start({ cells, turn }: GameState): void {
    const { burning, blocked, survivable, struck, fires } = this;
    for (let fire = 0; fire < this.fireCount; fire++) burning[fires[fire]] = struck[fires[fire]] = 0;
    this.fireCount = 0;
    survivable.fill(EVERY_TURN);
    const freshFlare = turn + FLARE;
    for (let cell = 0; cell < cells.length; cell++) {
      const content = cells[cell];
      // All bits or none, without a branch that walls at random would mispredict.
      blocked[cell] = -(content & BLOCKING) >> 31;
      if (content >> SHIFT === freshFlare) {
        burning[cell] = 1 << 1;
        fires[this.fireCount++] = cell;
      }
    }
  }

  /** Notes the new flares that the engine left in line with an explosion. */
  private traceFlares({ cells, offsets, turn }: GameState, origin: number, ahead: number, watchedSeats: number): void {
    const { burning, blocked, struck, fires } = this;
    for (let direction: number = Left; direction <= Down; direction++) {
      const offset = offsets[direction];
      let cell = direction === Left ? origin : origin + offset;
      for (; cells[cell] >> SHIFT === turn + FLARE; cell += offset) {
        if (burning[cell] === 0) fires[this.fireCount++] = cell;
        burning[cell] |= FLARE_BITS << ahead;
        if (!(cells[cell] & BLOCKING)) blocked[cell] &= (2 << ahead) - 1;
        if (ownersCovering(cell) & watchedSeats) struck[cell] |= 1 << ahead;
      }
    }
  }

  /** Strikes out, for all turns at once, the places from which every move leads to one already struck out. */
  private findEscapes(stride: number): void {
    const { burning, blocked, survivable, fires, fireCount } = this;
    for (let fire = 0; fire < fireCount; fire++) survivable[fires[fire]] = ~burning[fires[fire]];
    for (let changed = true; changed; ) {
      changed = false;
      for (let fire = 0; fire < fireCount; fire++) {
        const cell = fires[fire];
        const exits =
          (survivable[cell - 1] & ~blocked[cell - 1]) |
          (survivable[cell + 1] & ~blocked[cell + 1]) |
          (survivable[cell - stride] & ~blocked[cell - stride]) |
          (survivable[cell + stride] & ~blocked[cell + stride]);
        const before = survivable[cell];
        let turns = before;
        for (let last = 0; last !== turns; turns &= ((turns | exits) >> 1) | LAST_TURN) last = turns;
        survivable[cell] = turns;
        if (turns !== before) changed = true;
      }
    }
  }
}

let scratch: GameState | undefined;

/** A copy that holds until the next call. Making a new state costs more than a forecast does. */
export function scratchCopyOf(state: GameState): GameState {
  scratch = state.copyInto(scratch);
  return scratch;
}

export function forecastBlasts(state: GameState): Forecast {
  return new ReusableForecast(state.cells.length).playOut(scratchCopyOf(state));
}

/** In how many turns a cell first burns, from 1; 0 when it will not. */
export function turnsUntilFire(forecast: Forecast, cell: number): number {
  const turns = forecast.burning[cell];
  return turns === 0 ? 0 : 31 - Math.clz32(turns & -turns);
}

/** Whether a player who ends the coming turn on `cell` has a way to outlive every forecast blast. */
export function isSurvivable(forecast: Forecast, cell: number): boolean {
  return (forecast.survivable[cell] & (1 << 1)) !== 0;
}
