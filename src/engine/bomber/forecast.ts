import type { GameEvent } from './events.js';
import { MAX_PLAYERS } from './map.js';
import { Cell, FLARE_TURNS, FUSE_TURNS, type GameState } from './state.js';
import { step } from './turn.js';

/** After this many turns, every bomb now on the board has exploded and its flares are gone. */
export const FORECAST_TURNS: number = FUSE_TURNS + FLARE_TURNS;

export const ALL_STAY: ArrayLike<number> = new Uint8Array(MAX_PLAYERS);

/** What the bombs on the board will do if nobody drops another. Bit 1 is the turn about to be played, bit 2 the next. */
export interface Forecast {
  /** By cell: a bit for each turn at whose end a player there dies. */
  readonly burning: Uint16Array;
  /** By cell: a bit for each turn on which it cannot be entered. */
  readonly blocked: Uint16Array;
}

const EVERY_TURN = 0xffff;

/** Plays the coming turns on a copy, so chains and broken walls come out as they will. */
export function forecastBlasts(state: GameState): Forecast {
  const burning = new Uint16Array(state.cells.length);
  const blocked = new Uint16Array(state.cells.length);
  for (let cell = 0; cell < burning.length; cell++) {
    if (state.flareAt(cell) === FLARE_TURNS) burning[cell] = 1 << 1;
    if (state.cells[cell] & (Cell.Solid | Cell.Breakable | Cell.Bomb)) blocked[cell] = EVERY_TURN;
  }
  const future = state.clone();
  for (let ahead = 1; future.bombCount > 0; ahead++) {
    const events: GameEvent[] = [];
    step(future, ALL_STAY, events);
    for (const event of events) {
      if (event.type === 'explosion') for (const cell of event.covered) burning[cell] |= 0b11 << ahead;
      if (event.type === 'explosion' || event.type === 'wall') blocked[event.cell] = (2 << ahead) - 1;
    }
  }
  return { burning, blocked };
}

/** In how many turns a cell first burns, from 1; 0 when it will not. */
export function turnsUntilFire(forecast: Forecast, cell: number): number {
  const turns = forecast.burning[cell];
  return turns === 0 ? 0 : 31 - Math.clz32(turns & -turns);
}

/** Whether a player who ends the coming turn on `cell` has a way to outlive every forecast blast. */
export function isSurvivable(state: GameState, forecast: Forecast, cell: number): boolean {
  const { burning, blocked } = forecast;
  const tried = new Set<number>();
  const survives = (here: number, ahead: number): boolean => {
    const fires = burning[here] >> ahead;
    if (fires === 0) return true;
    if (fires & 1 || tried.has(here * 16 + ahead)) return false;
    tried.add(here * 16 + ahead);
    return state.offsets.some(
      (offset) =>
        (offset === 0 || !((blocked[here + offset] >> (ahead + 1)) & 1)) && survives(here + offset, ahead + 1),
    );
  };
  return survives(cell, 1);
}
