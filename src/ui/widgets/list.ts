import type { Canvas } from '../terminal/canvas.js';
import { clamp, type Rect, splitColumns, splitRows } from '../terminal/geometry.js';
import type { Key } from '../terminal/keys.js';
import { PLAIN, spansOf, styled, type Text, Theme } from '../terminal/style.js';
import type { Binding, TextField } from '../view.js';
import { InputLine } from './input-line.js';
import { fit } from './text.js';

export interface ListLook<Item> {
  row(item: Item, width: number): Text;
  header?(width: number): Text;
  /** What `/` searches. Without it the list has no filter. */
  searchText?(item: Item): string;
  isDimmed?(item: Item): boolean;
  readonly whenEmpty?: string;
  /** A row was clicked. A view with several panes gives this one the focus. */
  onClick?(): void;
}

const MARKER_WIDTH = 2;

/** A cursor over items. Only the visible rows are ever formatted, so its length costs nothing. */
export class List<Item> {
  private all: readonly Item[] = [];
  private shown: readonly Item[] = [];
  private cursor = 0;
  private top = 0;
  private pageSize = 10;
  private isFiltering = false;
  private readonly filter = new InputLine('', { onChange: () => this.refilter() });
  private readonly look: ListLook<Item>;

  constructor(items: readonly Item[], look: ListLook<Item>) {
    this.look = look;
    this.setItems(items);
  }

  get selected(): Item | undefined {
    return this.shown[this.cursor];
  }

  get length(): number {
    return this.shown.length;
  }

  /** Such as "3 of 40", for a panel's note. */
  get position(): string {
    return this.shown.length === 0 ? '' : `${this.cursor + 1} of ${this.shown.length}`;
  }

  /** The cursor keeps its row. */
  setItems(items: readonly Item[]): void {
    const wanted = this.filter.value.toLowerCase();
    this.all = items;
    this.shown = wanted ? items.filter((item) => this.look.searchText?.(item).toLowerCase().includes(wanted)) : items;
    this.moveTo(this.cursor);
  }

  select(isIt: (item: Item) => boolean): void {
    const index = this.shown.findIndex(isIt);
    if (index >= 0) this.cursor = index;
  }

  /** Return this from the view's `field()`. */
  field(): TextField | undefined {
    return this.isFiltering ? this.filter : undefined;
  }

  /** The list's keys followed by the view's `own`, which give way while a filter is typed. */
  bindings(own: readonly Binding[] = []): Binding[] {
    const stepBy = (by: number): void => this.moveTo((this.cursor + by + this.shown.length) % (this.shown.length || 1));
    const moving: Binding[] = [
      {
        keys: ['up', 'k', 'down', 'j'],
        label: '↑↓',
        hint: 'choose',
        help: 'choose (also j and k)',
        run: (key) => stepBy(key === 'up' || key === 'k' ? -1 : 1),
      },
      {
        keys: ['pageup', 'pagedown'],
        label: 'pgup pgdn',
        help: 'a page at a time',
        run: (key) => this.moveTo(this.cursor + (key === 'pageup' ? -1 : 1) * this.pageSize),
      },
      {
        keys: ['home', 'end'],
        label: 'home end',
        help: 'first, last',
        run: (key) => this.moveTo(key === 'home' ? 0 : this.shown.length),
      },
    ];
    const clear: Binding = { keys: ['escape'], hint: 'clear filter', run: () => this.clearFilter() };
    const setFiltering = (isFiltering: boolean) => (): void => {
      this.isFiltering = isFiltering;
    };
    if (this.isFiltering) return [...moving, { keys: ['enter'], hint: 'keep filter', run: setFiltering(false) }, clear];
    const start: Binding[] = this.look.searchText ? [{ keys: ['/'], hint: 'filter', run: setFiltering(true) }] : [];
    return [...moving, ...(this.filter.value ? [clear] : []), ...own, ...start];
  }

  draw(canvas: Canvas, area: Rect, focused: boolean = true): void {
    const { header, row, isDimmed, whenEmpty = 'Nothing here.' } = this.look;
    const hasFilter = this.isFiltering || this.filter.value !== '';
    const [head, body, filterLine] = splitRows(area, header ? 1 : 0, 'rest', hasFilter ? 1 : 0);
    const width = Math.max(0, area.width - MARKER_WIDTH);
    if (header) canvas.writeLines(head, [['  ', ...spansOf(header(width))]]);
    if (this.shown.length === 0)
      canvas.writeLines(body, [styled(`  ${this.filter.value ? 'No match.' : whenEmpty}`, Theme.muted)]);
    this.pageSize = Math.max(1, body.height);
    this.top = clamp(
      Math.min(this.top, this.shown.length - this.pageSize),
      Math.max(0, this.cursor - this.pageSize + 1),
      this.cursor,
    );
    canvas.onMouse(body, {
      click: (_x, y, press) => this.click(this.top + y, focused, press),
      wheel: (by) => this.moveTo(this.cursor + by),
    });
    for (const [line, item] of this.shown.slice(this.top, this.top + body.height).entries()) {
      const isSelected = this.top + line === this.cursor;
      const dimmed = isDimmed?.(item);
      // Without colour, dimming needs a mark of its own.
      const marker = isSelected ? '> ' : dimmed && !canvas.abilities.colour ? '- ' : '  ';
      const text = [marker, ...fit(row(item, width), width)];
      const highlight = { ...Theme.selected, ...(dimmed && { fg: 250, bold: false }) };
      // A row's own colours would not read on the highlight, and would not look dimmed.
      const override = isSelected && focused ? highlight : dimmed ? Theme.muted : undefined;
      const spans = override ? spansOf(text).map((span) => styled(span.text, override)) : text;
      canvas.write(body.x, body.y + line, spans, body.width, PLAIN);
    }
    if (hasFilter && filterLine.height > 0) {
      const [slash, input] = splitColumns(filterLine, MARKER_WIDTH, 'rest');
      canvas.writeLines(slash, [styled('/', Theme.accent)]);
      this.filter.draw(canvas, input, this.isFiltering);
    }
  }

  /** The first click chooses a row, and a click on the chosen row is Enter. */
  private click(index: number, focused: boolean, press: (key: Key) => void): void {
    if (index >= this.shown.length) return;
    const wasChosen = focused && index === this.cursor;
    this.cursor = index;
    this.look.onClick?.();
    if (wasChosen) press('enter');
  }

  private moveTo(index: number): void {
    this.cursor = clamp(index, 0, this.shown.length - 1);
  }

  private refilter(): void {
    const selected = this.selected;
    this.cursor = 0;
    this.setItems(this.all);
    if (!this.filter.value) this.select((item) => item === selected);
  }

  private clearFilter(): void {
    this.isFiltering = false;
    this.filter.value = '';
    this.refilter();
  }
}
