import type { Frame } from '../../../engine/bomber/display/frame.js';
import type { Sketch } from '../../../engine/bomber/display/sketch.js';
import type { Point } from '../../../engine/bomber/drawing.js';
import type { Canvas } from '../../terminal/canvas.js';
import { centred, clamp, type Rect } from '../../terminal/geometry.js';
import { type Style, Theme } from '../../terminal/style.js';
import { type CellView, drawGround } from './cell.js';
import { drawFloorLayer } from './drawn.js';
import { drawLargeCell } from './large-cell.js';
import { drawSmallCell } from './small-cell.js';

export interface Extent {
  readonly width: number;
  readonly height: number;
}

const CURSOR: Style = { fg: 16, bg: 51, bold: true };
const NO_MARGIN: Extent = { width: 0, height: 0 };

/** The largest cells with which the whole board fits; the smallest when it has to scroll. */
export function cellSizeFor(board: Extent, room: Extent): Extent {
  // A character is about twice as high as wide. The smallest cell has to hold a player, a bomb and its count.
  const height = Math.floor(Math.min(room.height / board.height, room.width / board.width / 2));
  return height > 1 ? { width: 2 * height, height } : { width: 3, height: 1 };
}

/** The room that the coordinates take, to the left of a board and above it. */
export function axesOf(board: Extent): Extent {
  return { width: String(board.height - 1).length + 1, height: 1 };
}

export interface BoardLook {
  /** The cell to keep in view when the board does not fit. */
  readonly followed?: Point;
  readonly hasAxes?: boolean;
  readonly sketch?: Sketch;
  readonly cursor?: Point;
  /** The danger to show in a cell. */
  dangerAt?(x: number, y: number): number;
  onClick?(cell: Point): void;
}

export interface DrawnBoard {
  /** Such as "17 of 23 columns". Empty when the whole board is in view. */
  readonly cropped: string;
  readonly cellSize: Extent;
}

/** `view` is in cells of the board, and `grid` is where they are on the screen. */
function drawAxes(canvas: Canvas, grid: Rect, view: Rect, cell: Extent, cursor: Point | undefined): void {
  const isCramped = String(view.x + view.width - 1).length >= cell.width;
  for (let column = 0; column < view.width; column++) {
    const x = view.x + column;
    const text = String(x);
    if (isCramped && x % 2 === 1) continue;
    const at = grid.x + column * cell.width + ((cell.width - text.length + Number(cell.width === 3)) >> 1);
    canvas.writeCut(at, grid.y - 1, text, cell.width, x === cursor?.x ? Theme.selected : Theme.muted);
  }
  for (let row = 0; row < view.height; row++) {
    const text = String(view.y + row);
    const style = view.y + row === cursor?.y ? Theme.selected : Theme.muted;
    canvas.writeCut(grid.x - 1 - text.length, grid.y + row * cell.height + ((cell.height - 1) >> 1), text, 3, style);
  }
}

export function drawBoard(canvas: Canvas, area: Rect, frame: Frame, look: BoardLook = {}): DrawnBoard {
  const { followed = frame.placeOf(0), hasAxes, sketch, cursor, dangerAt, onClick } = look;
  const margin = hasAxes ? axesOf(frame) : NO_MARGIN;
  const room = {
    x: area.x + margin.width,
    y: area.y + margin.height,
    width: area.width - margin.width,
    height: area.height - margin.height,
  };
  const cellSize = cellSizeFor(frame, room);
  const { width, height } = cellSize;
  const columns = clamp(Math.floor(room.width / width), 0, frame.width);
  const rows = clamp(Math.floor(room.height / height), 0, frame.height);
  const left = clamp(followed.x - (columns >> 1), 0, frame.width - columns);
  const top = clamp(followed.y - (rows >> 1), 0, frame.height - rows);
  const grid = centred(room, columns * width, rows * height);
  if (hasAxes) drawAxes(canvas, grid, { x: left, y: top, width: columns, height: rows }, cellSize, cursor);
  for (let y = top; y < top + rows; y++) {
    for (let x = left; x < left + columns; x++) {
      const cell = frame.cell(x, y);
      const isOffline = cell.players.length === 1 && frame.isOffline(cell.players[0]);
      const view: CellView = { cell, danger: dangerAt?.(x, y) ?? 0, drawn: sketch?.at(x, y), isOffline };
      const box = { x: grid.x + (x - left) * width, y: grid.y + (y - top) * height, width, height };
      drawFloorLayer(canvas, box, view, drawGround(canvas, box, view));
      (height === 1 ? drawSmallCell : drawLargeCell)(canvas, box, view);
      if (x === cursor?.x && y === cursor.y)
        canvas.restyle(box, canvas.abilities.colour ? CURSOR : { inverse: true, underline: true });
    }
  }
  canvas.onMouse(grid, {
    click: (x, y) => onClick?.({ x: left + Math.floor(x / width), y: top + Math.floor(y / height) }),
  });
  const cuts = [
    columns < frame.width && `${columns} of ${frame.width} columns`,
    rows < frame.height && `${rows} of ${frame.height} rows`,
  ];
  return { cropped: cuts.filter(Boolean).join(', '), cellSize };
}
