import { element, fill, withStyle } from '../dom.js';

/** As in the style sheet. */
const ROW_PIXELS = 18;
/** Beyond each edge, so that a quick scroll shows no gap. */
const SPARE_ROWS = 3;

/** A scrolling list that lays out only the rows in view, so a step costs the same however long the log is. */
export class Scroller {
  readonly root: HTMLElement;
  private readonly space = element('div', { class: 'space' });
  private count = 0;
  private rowAt: (index: number) => HTMLElement = () => element('div');
  private first = 0;
  private pixels = 0;
  private placedAt = 0;
  /** The letters that fit a row. */
  columns: number = Infinity;

  /** `scrolled` hears only of the reader's own scrolling. */
  constructor(listener: { resized(): void; scrolled(top: number): void }, closed: AbortSignal) {
    const letter = element('div', { class: 'letter' });
    this.root = element('div', { class: 'lines', tabindex: 0, 'aria-label': 'Log lines' }, letter, this.space);
    this.root.onscroll = () => {
      if (this.root.scrollTop === this.placedAt) return;
      this.placedAt = this.root.scrollTop;
      this.first = Math.round(this.placedAt / ROW_PIXELS);
      this.draw();
      listener.scrolled(this.first);
    };
    const resizes = new ResizeObserver(() => {
      this.pixels = this.root.clientHeight;
      this.columns = Math.floor(this.root.clientWidth / letter.getBoundingClientRect().width) || Infinity;
      // Drawing can add a scroll bar, and a size must not change inside this callback.
      requestAnimationFrame(() => closed.aborted || listener.resized());
    });
    resizes.observe(this.root);
    closed.addEventListener('abort', () => resizes.disconnect());
  }

  /** The rows that fit. */
  get height(): number {
    return Math.floor(this.pixels / ROW_PIXELS);
  }

  show(count: number, rowAt: (index: number) => HTMLElement, top: number): void {
    this.count = count;
    this.rowAt = rowAt;
    this.first = Math.max(0, Math.min(top, count - this.height));
    withStyle(this.space, { height: `${count * ROW_PIXELS}px` });
    this.draw();
    if (Math.round(this.placedAt / ROW_PIXELS) !== this.first) this.root.scrollTop = this.first * ROW_PIXELS;
    this.placedAt = this.root.scrollTop;
  }

  private draw(): void {
    const start = Math.max(0, this.first - SPARE_ROWS);
    const length = Math.min(this.count, this.first + this.height + SPARE_ROWS) - start;
    fill(
      withStyle(this.space, { 'padding-top': `${start * ROW_PIXELS}px` }),
      Array.from({ length }, (_, index) => this.rowAt(start + index)),
    );
  }
}
