import type { Place, ShownLine } from '../../../engine/bomber/logs/view.js';
import { fitting, type HeightOf, LINES_ABOVE_HIT, type LogStage, type Scroller } from './scroller.js';

function isBefore(a: Place, b: Place): boolean {
  return (a.turn - b.turn || a.row - b.row) < 0;
}

/** The log as `tail -f` shows it, up to the board on screen. Choosing a line of another turn takes the board there. */
export class RunningLog implements Scroller {
  page = 1;
  /** The first line on screen; none while following. */
  private top: Place | undefined;
  private cursor: Place | undefined;
  private shown: readonly ShownLine[] = [];

  constructor(private readonly stage: LogStage) {}

  get isFollowing(): boolean {
    this.dropStaleCursor();
    return this.top === undefined;
  }

  get chosen(): ShownLine | undefined {
    this.dropStaleCursor();
    const { cursor } = this;
    const lines = cursor && this.stage.view.linesOn(cursor.turn);
    // A filter that has just hidden it leaves the choice on the line that took its place.
    return cursor && lines?.[Math.min(cursor.row, lines.length - 1)];
  }

  move(direction: 1 | -1): void {
    const { chosen, stage } = this;
    const last = this.isFollowing ? this.lineAt({ turn: stage.turn, row: Infinity }, -1) : this.shown.at(-1);
    const line = chosen ? this.lineAt(chosen, direction) : last;
    if (line) this.choose(line);
  }

  scroll(by: number): void {
    const { chosen, stage, page } = this;
    if (by === Infinity) return this.release();
    const from = this.top ?? this.lineAt({ turn: stage.turn, row: Infinity }, -page);
    if (!from) return;
    // The start of a long recording may not be in memory. Then it goes as far back as it can.
    const first = by === -Infinity ? this.lineAt({ turn: 0, row: -1 }, 1) : undefined;
    this.top = first ?? this.lineAt(from, by) ?? from;
    if (chosen) return this.choose(first ?? this.lineAt(chosen, by) ?? chosen);
    const lastTop = this.lineAt({ turn: stage.turn, row: Infinity }, -page);
    if (by > 0 && !(lastTop && isBefore(this.top, lastTop))) this.release();
  }

  choose(line: ShownLine): void {
    const top = this.top ?? this.shown.at(0) ?? line;
    this.stage.jumpTo(line.turn);
    [this.cursor, this.top] = [line, top];
  }

  showHit(line: ShownLine): void {
    this.choose(line);
    this.top = this.lineAt(line, -LINES_ABOVE_HIT) ?? line;
  }

  release(): void {
    this.cursor = this.top = undefined;
  }

  visible(height: number, heightOf: HeightOf): readonly ShownLine[] {
    const { chosen, stage } = this;
    const { view } = stage;
    const endingAt = (place: Place): ShownLine[] =>
      fitting(view.walk({ ...place, row: place.row + 1 }, -1), height, heightOf).reverse();
    if (chosen && this.top && isBefore(chosen, this.top)) this.top = chosen;
    const below =
      this.top && view.walk({ ...this.top, row: this.top.row - 1 }, 1, chosen ? view.source.lastTurn : stage.turn);
    const bottom = below && fitting(below, height, heightOf).at(-1);
    const end = chosen && (!bottom || isBefore(bottom, chosen)) ? chosen : bottom;
    this.shown = endingAt(end ?? { turn: stage.turn, row: Infinity });
    if (this.top && end === chosen) this.top = this.shown.at(0) ?? this.top;
    this.page = Math.max(1, this.shown.length);
    return this.shown;
  }

  /** The line so many on or back, or the farthest that there is. */
  private lineAt(from: Place, distance: number): ShownLine | undefined {
    return fitting(this.stage.view.walk(from, distance > 0 ? 1 : -1), Math.abs(distance), () => 1).at(-1);
  }

  /** The board has been moved some other way, such as by playing on. */
  private dropStaleCursor(): void {
    if (this.cursor && this.cursor.turn !== this.stage.turn) this.release();
  }
}
