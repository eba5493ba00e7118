import { Cell, type GameState, Status, seatsIn } from '../../../engine/bomber/state.js';
import type { Canvas } from '../../terminal/canvas.js';
import { inset, type Rect } from '../../terminal/geometry.js';
import { type Span, type Style, styled, Theme } from '../../terminal/style.js';
import { SEAT_COLOURS, seatBadge } from '../seats.js';

// Shows where the floor ends, and lets cells be counted.
const FLOOR = styled('·', { fg: 240 });
const SOLID: Style = { fg: 242 };
// Neighbours differ a little, so that a run of walls can be counted.
const BREAKABLE: readonly Style[] = [
  { fg: 137, bg: 94 },
  { fg: 101, bg: 94 },
];
const FLARES: readonly Style[] = [{}, { fg: 208, bg: 88 }, { fg: 226, bg: 202, bold: true }];
const POWER_UPS: Record<number, { letter: string; style: Style }> = {
  [Cell.BombUp]: { letter: 'B', style: { fg: 231, bg: 30, bold: true } },
  [Cell.PowerUp]: { letter: 'P', style: { fg: 231, bg: 90, bold: true } },
};
const DANGER_SOON: Style = { fg: 231, bg: 160, bold: true };
const DANGER_NEAR: Style = { fg: 16, bg: 209 };
const DANGER_LATER: Style = { fg: 16, bg: 223 };

export interface CellView {
  readonly state: GameState;
  readonly cell: number;
  /** In how many turns it burns; 0 for never, or with the overlay off. */
  readonly danger: number;
  /** The seats that died here on the turn just played. */
  readonly fallen: readonly number[];
}

function dangerStyle(turns: number): Style {
  return turns <= 2 ? DANGER_SOON : turns <= 5 ? DANGER_NEAR : DANGER_LATER;
}

function dangerMark(turns: number): Span {
  return styled(`!${turns}`, dangerStyle(turns));
}

function label(canvas: Canvas, box: Rect, spans: readonly Span[], row: number = (box.height - 1) >> 1): void {
  canvas.writeLines({ ...box, y: box.y + row, height: 1 }, [spans], 'centre');
}

/** A block of colour with `text` in it, which leaves a margin where the cell is large enough. */
function drawToken(canvas: Canvas, box: Rect, text: readonly Span[], style: Style): void {
  const body = box.height > 2 ? inset(box, 1, 1) : box;
  if (box.height > 2) {
    canvas.fill({ ...body, y: box.y, height: 1 }, '▄', { fg: style.bg });
    canvas.fill({ ...body, y: box.y + box.height - 1, height: 1 }, '▀', { fg: style.bg });
  }
  canvas.fill(body, ' ', style);
  label(canvas, box, text);
}

function ownerStyle({ state, cell }: CellView): Style {
  const [owner, partner] = seatsIn(state.bombOwners[state.bombAt(cell)]);
  return { fg: partner === undefined ? SEAT_COLOURS[owner] : undefined, bold: true };
}

function bombStyle(view: CellView): Style {
  return countOf(view.state, view.cell) <= 2 ? DANGER_SOON : ownerStyle(view);
}

function countOf(state: GameState, cell: number): number {
  return state.bombDue[state.bombAt(cell)] - state.turn;
}

function drawBomb(canvas: Canvas, box: Rect, view: CellView): void {
  const style = bombStyle(view);
  const outline = ownerStyle(view);
  const count = countOf(view.state, view.cell);
  if (box.height === 1) return label(canvas, box, [styled(`(${count})`, style)]);
  if (box.height === 2) {
    label(canvas, box, [styled(' ╭* ', outline)], 0);
    return label(canvas, box, [styled(`(●${count})`, style)], 1);
  }
  const span = box.width - 4;
  label(canvas, box, [styled(`╭${'─'.repeat(span)}*`, outline)], 0);
  for (let row = 1; row < box.height - 1; row++) label(canvas, box, [styled(`│${' '.repeat(span)}│`, outline)], row);
  label(canvas, box, [styled(`╰${'─'.repeat(span)}╯`, outline)], box.height - 1);
  label(canvas, box, [styled(`●${count}`, style)]);
}

/** How many players a cell can name. */
export function roomForPlayers(width: number, height: number, hasBomb: boolean): number {
  return height === 1 && hasBomb ? width - 2 : width;
}

function drawPlayers(canvas: Canvas, box: Rect, view: CellView, seats: readonly number[]): void {
  const { state, cell, danger } = view;
  const hasBomb = state.bombAt(cell) >= 0;
  const room = roomForPlayers(box.width, box.height, hasBomb);
  const [first] = seats;
  const badges = seats.slice(0, seats.length > room ? room - 1 : room).map((seat) => seatBadge(seat));
  if (seats.length > room) badges.push(styled('&', { inverse: true }));
  const isAsleep = seats.length === 1 && state.status[first] === Status.Offline;
  const alone = seatBadge(
    first,
    box.height === 1 ? `${first}${isAsleep ? 'z' : ''}` : `${isAsleep ? 'z' : 'P'}${first}`,
  );
  const count = hasBomb ? countOf(state, cell) : 0;
  const names = seats.length === 1 ? [alone] : badges;
  const sharesRow = box.height === 2 && hasBomb && danger > 0 && seats.length <= 2;
  drawToken(canvas, box, sharesRow ? [...names, dangerMark(danger)] : names, alone.style);
  if (box.height > 1) {
    if (hasBomb) label(canvas, box, [styled(`(●${count})`, bombStyle(view))], box.height - 1);
  } else if (hasBomb) label(canvas, box, [...badges, styled(`●${count}`, bombStyle(view))]);
  else if (danger > 0 && seats.length === 1) label(canvas, box, [...badges, dangerMark(danger)]);
}

export function drawCell(canvas: Canvas, box: Rect, view: CellView): void {
  const { state, cell, danger, fallen } = view;
  const content = state.cells[cell];
  const powerUp = POWER_UPS[content & (Cell.BombUp | Cell.PowerUp)];
  const flare = state.flareAt(cell);
  const seats = state.playersAt(cell);
  if (content & Cell.Solid) return canvas.fill(box, '█', SOLID);
  if (content & Cell.Breakable) canvas.fill(box, '▒', BREAKABLE[(state.xOf(cell) + state.yOf(cell)) % 2]);
  else if (flare > 0) canvas.fill(box, flare === 2 ? '*' : ':', FLARES[flare]);
  else if (danger > 0 && !(content & Cell.Bomb)) canvas.fill(box, '░', { fg: dangerStyle(danger).bg });
  else label(canvas, box, [FLOOR]);

  if (seats.length > 0) drawPlayers(canvas, box, view, seats);
  else if (content & Cell.Bomb) drawBomb(canvas, box, view);
  else if (fallen.length > 0) label(canvas, box, [styled('×', Theme.strong), ...fallen.map((seat) => seatBadge(seat))]);
  else if (powerUp && content & Cell.Breakable)
    label(canvas, box, [styled(box.height === 1 ? powerUp.letter : `${powerUp.letter}+`, { fg: 230, bg: 94 })]);
  else if (powerUp) drawToken(canvas, box, [styled(`+${powerUp.letter}`, powerUp.style)], powerUp.style);

  const hasBomb = (content & Cell.Bomb) !== 0;
  // Where players leave it no row of its own, it was drawn with them.
  if (danger === 0 || (seats.length > 0 && box.height <= (hasBomb ? 2 : 1))) return;
  // In a cell one row high, the number shares the row with what is there.
  const isCrowded = box.height === 1 && (hasBomb || (powerUp && !(content & Cell.Breakable)));
  const freeRow = box.height === 2 && !hasBomb ? 1 : 0;
  if (!isCrowded) canvas.write(box.x + box.width - 2, box.y + freeRow, dangerMark(danger));
  else if (powerUp)
    canvas.write(box.x, box.y, [styled(`+${powerUp.letter}`, powerUp.style), styled(`${danger}`, dangerStyle(danger))]);
  else canvas.write(box.x, box.y, [styled(`●`, bombStyle(view)), dangerMark(danger)]);
}
