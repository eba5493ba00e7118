import type { Canvas } from '../terminal/canvas.js';
import { clamp, type Rect } from '../terminal/geometry.js';
import { widthOf } from '../terminal/glyphs.js';
import { WHEEL_ROWS } from '../terminal/mouse.js';
import type { Text } from '../terminal/style.js';
import type { Binding, View } from '../view.js';
import { drawBox } from './panel.js';
import { wrapAll } from './text.js';

/** Text in a box over the screen. It scrolls when it is long. */
export class Notice implements View {
  readonly isOverlay: boolean = true;
  private top = 0;
  private hiddenLines = 0;

  /** `own` are further keys. */
  constructor(
    private readonly title: string,
    private readonly paragraphs: readonly Text[],
    private readonly dismiss: () => void,
    private readonly own: readonly Binding[] = [],
  ) {}

  draw(canvas: Canvas, area: Rect): void {
    const widest = this.paragraphs.reduce((most, paragraph) => Math.max(most, widthOf(paragraph)), widthOf(this.title));
    const width = clamp(widest, 30, Math.min(100, area.width - 6));
    const lines = wrapAll(this.paragraphs, width);
    this.hiddenLines = Math.max(0, lines.length - (area.height - 2));
    this.top = Math.min(this.top, this.hiddenLines);
    const note = this.top < this.hiddenLines ? '↓ more' : undefined;
    canvas.onMouse(area, { click: this.dismiss, wheel: (direction) => this.scroll(WHEEL_ROWS * direction) });
    const inside = drawBox(canvas, area, { title: this.title, note, width, height: lines.length });
    canvas.writeLines(inside, lines.slice(this.top));
  }

  bindings(): Binding[] {
    const steps: Record<string, number> = { up: -1, k: -1, down: 1, j: 1, pageup: -15, pagedown: 15 };
    return [
      {
        keys: Object.keys(steps),
        label: '↑↓',
        hint: this.hiddenLines > 0 ? 'scroll' : undefined,
        run: (key) => this.scroll(steps[key]),
      },
      ...this.own,
      { keys: ['escape', 'enter', '?', 'f1'], hint: 'close', run: this.dismiss },
    ];
  }

  private scroll(rows: number): void {
    this.top = clamp(this.top + rows, 0, this.hiddenLines);
  }
}
