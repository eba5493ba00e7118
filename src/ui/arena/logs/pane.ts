import { quoted } from '../../../engine/text.js';
import type { Canvas } from '../../terminal/canvas.js';
import { clamp, type Rect, splitColumns, splitRows } from '../../terminal/geometry.js';
import { widthOf } from '../../terminal/glyphs.js';
import { type Span, styled, Theme } from '../../terminal/style.js';
import type { Binding, TextField } from '../../view.js';
import { InputLine } from '../../widgets/input-line.js';
import { drawPanel } from '../../widgets/panel.js';
import { rowsOf } from './row.js';
import { countThrough, LogSelection, patternFor, placeOf } from './selection.js';
import type { LogEntry, LogStore } from './store.js';

const MAX_NAME_WIDTH = 14;
const SHIFT_STEP = 16;
const MAX_SHIFT = 4000;

export interface LogHost {
  /** The turn on screen. */
  turn(): number;
  jumpTo(turn: number): void;
  say(message: string): void;
}

/** The view of a match's log: what is filtered, searched for and scrolled to. */
export class LogPane {
  private readonly selection: LogSelection;
  /** The bottom line while scrolled; none while following. */
  private anchor: LogEntry | undefined;
  private hit: LogEntry | undefined;
  private searched = '';
  private prompt: { readonly purpose: 'filter' | 'search'; readonly input: InputLine } | undefined;
  private wraps = false;
  private shift = 0;
  private pageSize = 1;

  constructor(
    private readonly store: LogStore,
    private readonly names: readonly string[],
    private readonly host: LogHost,
  ) {
    this.selection = new LogSelection(store);
  }

  get seat(): number | undefined {
    return this.selection.filter.seat;
  }

  follow(): void {
    this.anchor = undefined;
  }

  field(): TextField | undefined {
    return this.prompt?.input;
  }

  /** The only keys while a filter or a search is being typed. */
  promptBindings(): Binding[] | undefined {
    const { prompt } = this;
    if (!prompt) return undefined;
    const finish = (text: string): void => {
      this.prompt = undefined;
      if (prompt.purpose === 'filter') return this.selection.change({ text });
      this.searched = text;
      this.hit = undefined;
      if (text) this.findHit(1);
    };
    return [
      {
        keys: ['enter'],
        hint: prompt.purpose === 'filter' ? 'keep filter' : 'search',
        run: () => finish(prompt.input.value),
      },
      { keys: ['escape'], hint: 'cancel', run: () => finish('') },
    ];
  }

  /** Keys for what is being looked for, which lead the footer. */
  pressingBindings(): Binding[] {
    const { seat, text, errorsOnly } = this.selection.filter;
    const clear = (): void => {
      this.searched = '';
      this.hit = undefined;
      this.selection.change({ seat: undefined, text: '', errorsOnly: false });
    };
    const isNarrowed = seat !== undefined || text || errorsOnly || this.searched;
    return [
      ...(this.searched
        ? [
            {
              keys: ['n', 'N'],
              label: 'n N',
              hint: 'hits',
              help: 'next, previous hit',
              run: (key: string) => this.findHit(key === 'n' ? 1 : -1),
            },
          ]
        : []),
      ...(this.anchor ? [{ keys: ['end'], hint: 'follow', run: () => this.follow() }] : []),
      ...(isNarrowed ? [{ keys: ['escape'], hint: 'all logs', run: clear }] : []),
    ];
  }

  bindings(): Binding[] {
    const { selection } = this;
    const ask = (purpose: 'filter' | 'search', value: string): void => {
      const onChange = purpose === 'filter' ? (text: string): void => selection.change({ text }) : undefined;
      this.prompt = { purpose, input: new InputLine(value, { onChange }) };
    };
    const steps: Record<string, number> = {
      up: -1,
      k: -1,
      down: 1,
      j: 1,
      pageup: -this.pageSize,
      pagedown: this.pageSize,
    };
    const seats = this.names.map((_, seat) => String(seat));
    const toggleWrap = (): void => {
      this.wraps = !this.wraps;
    };
    return [
      {
        keys: seats,
        label: `0-${seats.at(-1)}`,
        hint: 'bot',
        help: "one bot's log; again for all",
        run: (key) => selection.change({ seat: this.seat === Number(key) ? undefined : Number(key) }),
      },
      { keys: ['/'], hint: 'filter', help: 'filter the log by text', run: () => ask('filter', selection.filter.text) },
      {
        keys: ['s'],
        hint: 'search',
        help: 'search all turns, and jump the board to a hit',
        run: () => ask('search', ''),
      },
      {
        keys: ['e'],
        help: 'only standard error (E), warnings (W) and faults (!)',
        run: () => selection.change({ errorsOnly: !selection.filter.errorsOnly }),
      },
      { keys: ['w'], help: 'wrap long lines', run: toggleWrap },
      {
        keys: Object.keys(steps),
        label: '↑↓ pgup pgdn',
        help: 'scroll the log',
        run: (key) => this.scroll(steps[key]),
      },
      {
        keys: ['home', 'end'],
        label: 'home end',
        help: "the log's first line; follow again",
        run: (key) => this.scroll(key === 'home' ? -Infinity : Infinity),
      },
    ];
  }

  shiftSideways(direction: number): void {
    this.wraps = false;
    this.shift = clamp(this.shift + direction * SHIFT_STEP, 0, MAX_SHIFT);
  }

  draw(canvas: Canvas, area: Rect, focused: boolean): void {
    const inside = drawPanel(canvas, area, { title: this.title(), note: this.note(), focused });
    const [body, promptLine] = splitRows(inside, 'rest', this.prompt ? 1 : 0);
    const { names, wraps, shift, hit } = this;
    const sought = this.searched || this.selection.filter.text;
    const turn = this.host.turn();
    const nameWidth = Math.min(MAX_NAME_WIDTH, Math.max(...names.map(widthOf)));
    const look = {
      names,
      nameWidth,
      turnWidth: Math.max(3, String(turn).length),
      width: body.width,
      turn,
      wraps,
      shift,
      hit,
      highlight: sought ? patternFor(sought) : undefined,
    };
    this.pageSize = Math.max(1, body.height);
    const { entries } = this.selection;
    const rows: Span[][] = [];
    for (let index = this.shownCount() - 1; index >= 0 && rows.length < body.height; index--) {
      rows.unshift(...rowsOf(entries[index], look).slice(0, body.height));
    }
    canvas.writeLines(body, rows.slice(-body.height));
    if (!this.prompt) return;
    const [purpose, input] = splitColumns(promptLine, 9, 'rest');
    canvas.writeLines(purpose, [styled(` ${this.prompt.purpose}:`, Theme.title)]);
    this.prompt.input.draw(canvas, input);
  }

  private title(): string {
    const { seat, text, errorsOnly } = this.selection.filter;
    const facts = [
      seat === undefined ? 'all bots' : this.names[seat],
      errorsOnly && 'errors',
      text && `with ${quoted(text)}`,
      this.anchor ? 'scrolled' : 'following',
      this.wraps ? 'wrapped' : this.shift > 0 && `from column ${this.shift + 1}`,
    ];
    return `Logs: ${facts.filter(Boolean).join(', ')}`;
  }

  private note(): Span | undefined {
    const dropped = this.store.dropped.reduce(
      (sum, count, seat) => (seat === (this.seat ?? seat) ? sum + count : sum),
      0,
    );
    return dropped > 0 ? styled(`${dropped.toLocaleString('en')} lines dropped`, Theme.warning) : undefined;
  }

  /** How many entries there are down to the bottom line. */
  private shownCount(): number {
    const { entries } = this.selection;
    const available = countThrough(entries, this.host.turn());
    const fullPage = this.wraps ? 1 : this.pageSize;
    return this.anchor ? Math.min(available, Math.max(fullPage, placeOf(entries, this.anchor) + 1)) : available;
  }

  private scroll(by: number): void {
    const { entries } = this.selection;
    const count = Math.max(1, this.shownCount() + by);
    this.anchor = count < countThrough(entries, this.host.turn()) ? entries[count - 1] : undefined;
  }

  /** Goes round at either end, starting from the last hit or else the turn on screen. */
  private findHit(direction: 1 | -1): void {
    const { entries } = this.selection;
    const pattern = patternFor(this.searched);
    const turn = this.host.turn();
    const start =
      this.hit?.shownFrom === turn
        ? placeOf(entries, this.hit) + direction
        : countThrough(entries, turn - 1) - Number(direction < 0);
    for (let tried = 0; tried < entries.length; tried++) {
      const entry = entries[(start + direction * tried + entries.length) % entries.length];
      if (!pattern.test(entry.text)) continue;
      this.host.jumpTo(entry.shownFrom);
      this.hit = entry;
      this.anchor = entry;
      return;
    }
    this.host.say(`no line has ${quoted(this.searched)}`);
  }
}
