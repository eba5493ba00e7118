import {
  BOARD_COLOURS,
  cssColour,
  dangerColours,
  heatColours,
  PEN_COLOURS,
} from '../../../engine/bomber/display/colours.js';
import type { Frame, FrameCell } from '../../../engine/bomber/display/frame.js';
import { shortNumber } from '../../../engine/bomber/display/numbers.js';
import type { Sketch } from '../../../engine/bomber/display/sketch.js';
import { DEFAULT_DRAWING_COLOUR, type Point } from '../../../engine/bomber/drawing.js';
import { seatColour } from '../dom.js';
import { type Pen, shifted } from './pen.js';

/** What differs between light and dark. */
export interface BoardTheme {
  readonly floors: readonly [string, string];
  readonly text: string;
  readonly muted: string;
}

export interface BoardScene {
  readonly frame: Frame;
  readonly sketch: Sketch | undefined;
  readonly showsDanger: boolean;
  readonly cursor: Point | undefined;
  /** The reader's own player, or the chosen one. */
  readonly ringed: number | undefined;
}

const BOMB = '#15171c';
const WHITE = '#ffffff';
const MARK_LETTERS = 10;

function paintGround(pen: Pen, cell: FrameCell, { frame, sketch, showsDanger }: BoardScene, theme: BoardTheme): void {
  pen.square(cell, theme.floors[(cell.x + cell.y) % 2]);
  const heat = sketch?.at(cell.x, cell.y)?.heat;
  const burnsIn = showsDanger ? frame.burnsIn(cell.x, cell.y) : 0;
  if (heat) pen.square(cell, cssColour(heatColours(heat.level).bg));
  if (burnsIn > 0) pen.square(cell, cssColour(dangerColours(burnsIn).bg), heat ? 0.1 : 0);
  const inset = heat || burnsIn > 0 ? 0.12 : 0.04;
  if (cell.ground === 'solid') pen.square(cell, cssColour(BOARD_COLOURS.solid), inset, 0.08);
  else if (cell.ground === 'breakable') {
    pen.square(cell, cssColour(BOARD_COLOURS.breakable.bg), inset, 0.1);
    pen.square(cell, cssColour(BOARD_COLOURS.breakable.fg), inset + 0.08, 0.05);
    if (cell.powerUp) pen.text(cell, cell.powerUp[0], 0.42, BOMB);
  } else if (burnsIn > 0) pen.text(cell, `${burnsIn}`, 0.4, cssColour(dangerColours(burnsIn).fg));
  else if (heat) pen.text(cell, shortNumber(heat.value, 4), 0.28, cssColour(heatColours(heat.level).fg));
}

function paintSketch(pen: Pen, { drawings }: Sketch, theme: BoardTheme): void {
  for (const drawing of drawings) {
    if (drawing.type !== 'path' && drawing.type !== 'mark') continue;
    const colour = cssColour(PEN_COLOURS[drawing.colour ?? DEFAULT_DRAWING_COLOUR]);
    if (drawing.type === 'path') {
      pen.line(drawing.cells, colour, 0.1);
      for (const end of drawing.cells.slice(-1)) pen.circle(end, 0.14, colour);
    } else {
      pen.square(drawing.at, colour, 0.04, 0.12, 0.07);
      const label = [...(drawing.text ?? '')].slice(0, MARK_LETTERS).join('');
      pen.text(shifted(drawing.at, 0, -0.3), label, 0.24, theme.text, theme.floors[0]);
    }
  }
}

function paintThings(pen: Pen, cell: FrameCell): void {
  const { flare, powerUp, bomb } = cell;
  if (flare !== 0) {
    const { fg, bg } = BOARD_COLOURS.flare[flare];
    pen.faded(flare === 2 ? 1 : 0.45, () => {
      pen.square(cell, cssColour(bg), flare === 2 ? 0 : 0.14, flare === 2 ? 0.12 : 0.25);
      pen.square(cell, cssColour(fg), flare === 2 ? 0.2 : 0.32, 0.3);
    });
  }
  if (powerUp && cell.ground === 'floor') {
    const { fg, bg } = BOARD_COLOURS.powerUp[powerUp];
    // Small under a flare, which must stay the first thing that is seen.
    const scale = flare === 2 || bomb ? 0.55 : 1;
    pen.square(cell, cssColour(bg), 0.5 - 0.33 * scale, 0.16 * scale);
    pen.text(cell, `+${powerUp[0]}`, 0.36 * scale, cssColour(fg));
  }
  if (bomb) {
    const spark = shifted(cell, 0.38, -0.38);
    pen.line([cell, spark], cssColour(BOARD_COLOURS.breakable.fg), 0.1);
    pen.circle(spark, 0.09, cssColour(BOARD_COLOURS.flare[2].bg));
    pen.circle(cell, 0.33, BOMB);
    pen.circle(cell, 0.33, bomb.owners.length === 1 ? seatColour(bomb.owners[0]) : WHITE, 0.06);
    pen.text(cell, `${bomb.count}`, 0.4, bomb.count <= 2 ? cssColour(BOARD_COLOURS.flare[1].fg) : WHITE);
  }
  for (const seat of cell.fallen) {
    for (const [colour, width] of [
      [WHITE, 0.22],
      [seatColour(seat), 0.12],
    ] as const) {
      for (const side of [-0.26, 0.26])
        pen.line([shifted(cell, side, -0.26), shifted(cell, -side, 0.26)], colour, width);
    }
  }
}

/** All that stands still, with what bots drew under what can kill. */
export function paintBoard(pen: Pen, scene: BoardScene, theme: BoardTheme, labelSize: number): void {
  const { frame, sketch } = scene;
  const cells = Array.from({ length: frame.width * frame.height }, (_, index) =>
    frame.cell(index % frame.width, Math.floor(index / frame.width)),
  );
  for (const cell of cells) paintGround(pen, cell, scene, theme);
  if (sketch) paintSketch(pen, sketch, theme);
  for (const cell of cells) paintThings(pen, cell);
  const every = labelSize < 0.6 ? 1 : 5 * Math.ceil(labelSize / 2);
  const edge = -0.5 - labelSize;
  for (let x = 0; x < frame.width; x += every) pen.text({ x, y: edge }, `${x}`, labelSize, theme.muted);
  for (let y = 0; y < frame.height; y += every) pen.text({ x: edge, y }, `${y}`, labelSize, theme.muted);
}

/** Where a seat is drawn: aside and smaller when it shares its cell. Nothing for one that has left the board. */
function tokenOf(frame: Frame, seat: number): (Point & { radius: number }) | undefined {
  const place = frame.placeOf(seat);
  const { players, bomb } = frame.cell(place.x, place.y);
  if (!players.includes(seat)) return undefined;
  if (players.length === 1 && !bomb) return { ...place, radius: 0.38 };
  const angle = Math.PI * (1.25 + (2 * players.indexOf(seat)) / players.length);
  const reach = bomb ? 0.4 : 0.24;
  return { ...shifted(place, reach * Math.cos(angle), reach * Math.sin(angle)), radius: 0.26 };
}

/** The players, `progress` of the way from where they were in `before`. */
export function paintPlayers(
  pen: Pen,
  { frame, cursor, ringed }: BoardScene,
  before: Frame,
  progress: number,
  theme: BoardTheme,
): void {
  const between = (from: number, to: number): number => from + (to - from) * progress;
  for (let seat = 0; seat < frame.state.players; seat++) {
    const to = tokenOf(frame, seat);
    if (!to) continue;
    const from = tokenOf(before, seat) ?? to;
    const at = { x: between(from.x, to.x), y: between(from.y, to.y) };
    const radius = between(from.radius, to.radius);
    if (seat === ringed) pen.circle(at, radius + 0.13, theme.text, 0.09);
    pen.faded(frame.isOffline(seat) ? 0.55 : 1, () => {
      pen.circle(at, radius, seatColour(seat));
      pen.circle(at, radius, WHITE, 0.05);
      pen.text(at, frame.isOffline(seat) ? `${seat}!` : `${seat}`, radius * 1.25, WHITE);
    });
  }
  if (cursor) pen.square(cursor, theme.text, 0, 0.1, 0.06);
}
