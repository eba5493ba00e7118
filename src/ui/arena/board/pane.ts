import { describeCell, formatPoint } from '../../../engine/bomber/display/describe.js';
import type { Frame } from '../../../engine/bomber/display/frame.js';
import type { Point } from '../../../engine/bomber/drawing.js';
import type { Canvas } from '../../terminal/canvas.js';
import { clamp, inset, type Rect, splitRows } from '../../terminal/geometry.js';
import { styled, Theme } from '../../terminal/style.js';
import { drawNote, drawPanel } from '../../widgets/panel.js';
import { separated, wrapAll } from '../../widgets/text.js';
import { inSeatColour } from '../seats.js';
import type { Showing } from '../showing.js';
import { drawBoard } from './board.js';
import { crowdsOf, heatLegend } from './notes.js';

export interface ArenaHost {
  readonly showing: Showing;
  readonly frame: Frame;
  /** The seat to keep in view. */
  followedSeat(): number;
  /** The seat whose drawing is shown, if any. */
  drawingSeat(): number | undefined;
  /** The turn whose drawing is shown. */
  answeredTurn(): number;
}

/** The board with its overlays, and the cursor that tells about a cell. */
export class ArenaPane {
  showsDrawing = true;
  private showsDanger = false;
  private cursor: Point | undefined;

  constructor(private readonly host: ArenaHost) {}

  toggleDanger(): void {
    this.showsDanger = !this.showsDanger;
  }

  toggleCursor(): void {
    this.cursor = this.cursor ? undefined : this.host.frame.placeOf(this.host.followedSeat());
  }

  moveCursor({ x, y }: Point): void {
    this.cursor &&= this.onBoard({ x: this.cursor.x + x, y: this.cursor.y + y });
  }

  draw(canvas: Canvas, area: Rect): void {
    const { frame, showing } = this.host;
    // A rematch can be on a smaller map.
    this.cursor &&= this.onBoard(this.cursor);
    const { cursor } = this;
    const seat = this.showsDrawing ? this.host.drawingSeat() : undefined;
    const sketch = seat === undefined ? undefined : showing.logs.sketch(seat, this.host.answeredTurn());
    const artist =
      seat === undefined || sketch?.isEmpty ? '' : inSeatColour(seat, `drawn by ${showing.match.shownNames[seat]}`);
    const title = separated(['Arena', this.showsDanger ? '!N burns in N turns' : '', artist], ', ');
    const followedSeat = this.host.followedSeat();
    const { cropped, cellSize } = drawBoard(canvas, drawPanel(canvas, area, { title }), frame, {
      followed: cursor ?? frame.placeOf(followedSeat),
      hasAxes: true,
      sketch,
      cursor,
      dangerAt: this.dangerLayer(),
      onClick: (cell) => {
        this.cursor = cell.x === cursor?.x && cell.y === cursor.y ? undefined : cell;
      },
    });
    const following =
      cropped && !cursor ? `following ${followedSeat} at ${formatPoint(frame.placeOf(followedSeat))}` : cropped;
    const notes = [...crowdsOf(frame, cellSize.width), following].map((text) => styled(text, Theme.muted));
    const note = separated([...notes, sketch ? heatLegend(sketch, canvas) : '']);
    if (note.length > 0) drawNote(canvas, area, note);
  }

  /** Tells about the cursor's cell at the top of `area`, and returns the rest. */
  drawCellFacts(canvas: Canvas, area: Rect): Rect {
    const { cursor } = this;
    if (!cursor) return area;
    const { frame, showing } = this.host;
    const { shownNames } = showing.match;
    const sketches = shownNames.map((_, seat) =>
      this.showsDrawing ? showing.logs.sketch(seat, frame.state.turn) : undefined,
    );
    const lines = wrapAll(describeCell(frame, cursor, shownNames, sketches), area.width - 4);
    const [box, rest] = splitRows(area, clamp(lines.length + 2, 5, area.height - 4), 'rest');
    canvas.writeLines(inset(drawPanel(canvas, box, { title: `Cell ${formatPoint(cursor)}`, focused: true }), 1), lines);
    return rest;
  }

  get hasCursor(): boolean {
    return this.cursor !== undefined;
  }

  /** The whole overlay, or else the blast of the bomb under the cursor. */
  private dangerLayer(): ((x: number, y: number) => number) | undefined {
    const { frame } = this.host;
    if (this.showsDanger) return (x, y) => frame.burnsIn(x, y);
    const blast = this.cursor && frame.blastOf(this.cursor.x, this.cursor.y);
    return blast && ((x, y) => (blast.cells.some((cell) => cell.x === x && cell.y === y) ? frame.burnsIn(x, y) : 0));
  }

  private onBoard({ x, y }: Point): Point {
    const { width, height } = this.host.frame;
    return { x: clamp(x, 0, width - 1), y: clamp(y, 0, height - 1) };
  }
}
