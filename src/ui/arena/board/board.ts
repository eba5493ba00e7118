import type { GameEvent } from '../../../engine/bomber/events.js';
import { type Forecast, turnsUntilFire } from '../../../engine/bomber/forecast.js';
import type { GameState } from '../../../engine/bomber/state.js';
import type { Canvas } from '../../terminal/canvas.js';
import { centred, clamp, type Rect } from '../../terminal/geometry.js';
import { drawCell, roomForPlayers } from './cell.js';

export interface CellSize {
  readonly width: number;
  readonly height: number;
}

// A character is about twice as high as wide. The smallest has to hold a player, a bomb and its count.
const CELL_SIZES: readonly CellSize[] = [5, 4, 3, 2, 1].map((height) => ({ width: Math.max(3, 2 * height), height }));

/** The largest cells with which the whole board fits; the smallest when it has to scroll. */
export function cellSizeFor(board: CellSize, room: CellSize): CellSize {
  const fits = ({ width, height }: CellSize): boolean =>
    width * board.width <= room.width && height * board.height <= room.height;
  return CELL_SIZES.find(fits) ?? CELL_SIZES[CELL_SIZES.length - 1];
}

export interface BoardLook {
  /** The seat to keep in view when the board does not fit. */
  readonly followed?: number;
  /** Turns the danger overlay on. */
  readonly forecast?: Forecast;
  /** Of the turn that led to this position. */
  readonly events?: readonly GameEvent[];
}

export interface DrawnBoard {
  readonly scrolls: boolean;
  /** Such as "(3,4): 0 1 2 5", for each cell with more players than it can name. */
  readonly crowds: readonly string[];
}

export function drawBoard(
  canvas: Canvas,
  area: Rect,
  state: GameState,
  { followed = 0, forecast, events = [] }: BoardLook = {},
): DrawnBoard {
  const { width, height } = cellSizeFor(state, area);
  const columns = Math.min(state.width, Math.floor(area.width / width));
  const rows = Math.min(state.height, Math.floor(area.height / height));
  const left = clamp(state.xOf(state.position[followed]) - (columns >> 1), 0, state.width - columns);
  const top = clamp(state.yOf(state.position[followed]) - (rows >> 1), 0, state.height - rows);
  const origin = centred(area, columns * width, rows * height);
  const deaths = events.filter((event) => event.type === 'death');
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const cell = state.cellAt(left + column, top + row);
      const fallen = deaths.filter((death) => death.cell === cell).map(({ seat }) => seat);
      const box = { x: origin.x + column * width, y: origin.y + row * height, width, height };
      drawCell(canvas, box, { state, cell, fallen, danger: forecast ? turnsUntilFire(forecast, cell) : 0 });
    }
  }
  const crowds = [...new Set(state.position)]
    .filter((cell) => state.playersAt(cell).length > roomForPlayers(width, height, state.bombAt(cell) >= 0))
    .map((cell) => `(${state.xOf(cell)},${state.yOf(cell)}): ${state.playersAt(cell).join(' ')}`);
  return { scrolls: columns < state.width || rows < state.height, crowds };
}
