import { turnLines } from '../../../engine/bomber/logs/turn-view.js';
import type { ShownLine } from '../../../engine/bomber/logs/view.js';
import { clamp } from '../../terminal/geometry.js';
import { fitting, type HeightOf, LINES_ABOVE_HIT, type LogStage, type Scroller } from './scroller.js';

/** One turn from its first line. It keeps its offset as the turns go by, so that a printed grid stays in place. */
export class TurnLog implements Scroller {
  page = 1;
  /** Such as "lines 1-20 of 63", when it last could not show them all. */
  position = '';
  private offset = 0;
  private cursor: number | undefined;
  /** Only a key brings the chosen line into view: a short turn must not change the offset. */
  private hasMoved = false;

  /** Without a seat, it has every bot. */
  constructor(
    private readonly stage: LogStage,
    readonly seat?: number,
  ) {}

  get chosen(): ShownLine | undefined {
    const lines = this.cursor === undefined ? [] : this.lines();
    return lines[Math.min(this.cursor ?? 0, lines.length - 1)];
  }

  move(direction: 1 | -1): void {
    const { length } = this.lines();
    const onScreen = this.topOf(length) + (direction > 0 ? 0 : this.page - 1);
    this.setCursor(this.cursor === undefined ? onScreen : Math.min(this.cursor, length - 1) + direction);
  }

  scroll(by: number): void {
    const { length } = this.lines();
    const top = this.topOf(length);
    this.offset = clamp(top + by, 0, Math.max(top, length - this.page));
    if (this.cursor !== undefined) this.setCursor(this.cursor + by);
  }

  choose(line: ShownLine): void {
    this.stage.jumpTo(line.turn);
    this.setCursor(this.lines().findIndex(({ row }) => row === line.row));
  }

  showHit(line: ShownLine): void {
    this.choose(line);
    const { cursor = 0, offset, page } = this;
    const isWellShown = cursor >= offset && (cursor < offset + page / 2 || this.lines().length <= offset + page);
    if (!isWellShown) this.offset = Math.max(0, cursor - LINES_ABOVE_HIT);
  }

  release(): void {
    this.cursor = undefined;
  }

  visible(height: number, heightOf: HeightOf): readonly ShownLine[] {
    const lines = this.lines();
    if (this.hasMoved && this.cursor !== undefined) {
      const above = fitting(lines.slice(0, this.cursor + 1).reverse(), height, heightOf).length;
      this.offset = clamp(this.offset, this.cursor + 1 - above, this.cursor);
    }
    this.hasMoved = false;
    const top = this.topOf(lines.length);
    const shown = fitting(lines.slice(top), height, heightOf);
    this.page = top + shown.length < lines.length ? shown.length : height;
    this.position = shown.length < lines.length ? `lines ${top + 1}-${top + shown.length} of ${lines.length}` : '';
    return shown;
  }

  private lines(): ShownLine[] {
    return turnLines(this.stage.view, this.stage.answeredTurn, this.seat);
  }

  private topOf(length: number): number {
    return this.offset < length ? this.offset : Math.max(0, length - this.page);
  }

  private setCursor(index: number): void {
    this.cursor = clamp(index, 0, this.lines().length - 1);
    this.hasMoved = true;
  }
}
