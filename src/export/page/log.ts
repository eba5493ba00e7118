import { countThrough, KIND_MARKS, type LogEntry } from '../../engine/bomber/logs/entry.js';
import { type LogFilter, LogSelection } from '../../engine/bomber/logs/selection.js';
import type { LogStore } from '../../engine/bomber/logs/store.js';
import { plural } from '../../engine/text.js';
import { button, element, fill, panel, seatBadge } from './dom.js';

const ROWS_SHOWN = 300;

interface LogListener {
  changed(): void;
  jumpTo(turn: number): void;
}

/** The log up to the turn in view, with its filters and its search. */
export class LogPanel {
  readonly root: HTMLElement;
  readonly filterField: HTMLInputElement = element('input', {
    type: 'search',
    placeholder: 'Filter',
    'aria-label': 'Filter the log',
  });
  readonly searchField: HTMLInputElement = element('input', {
    type: 'search',
    placeholder: 'Find',
    'aria-label': 'Find in the whole log',
  });
  private readonly lines = element('div', { class: 'lines', tabindex: 0, 'aria-label': 'Log lines' });
  private readonly botMenu: HTMLSelectElement;
  private readonly errorsButton = button('Errors', () => this.change({ errorsOnly: !this.filter.errorsOnly }));
  private readonly selection: LogSelection;
  private hit: LogEntry | undefined;
  private turn = 0;

  constructor(
    store: LogStore,
    private readonly names: readonly string[],
    private readonly listener: LogListener,
  ) {
    this.selection = new LogSelection(store);
    const options = names.map((name, seat) => element('option', { value: seat }, `${seat} ${name}`));
    this.botMenu = element(
      'select',
      { 'aria-label': 'Whose log and drawing' },
      element('option', { value: '' }, 'All'),
      ...options,
    );
    this.botMenu.onchange = () =>
      this.change({ seat: this.botMenu.value === '' ? undefined : Number(this.botMenu.value) });
    this.filterField.oninput = () => this.change({ text: this.filterField.value });
    this.searchField.onchange = () => this.find(1);
    const tools = element(
      'div',
      { class: 'tools' },
      this.botMenu,
      this.filterField,
      this.searchField,
      this.errorsButton,
    );
    this.root = panel('Log', 'log', tools, this.lines);
  }

  get filter(): LogFilter {
    return this.selection.filter;
  }

  change(changes: Partial<LogFilter>): void {
    this.selection.change(changes);
    this.listener.changed();
  }

  find(direction: 1 | -1): void {
    const { value } = this.searchField;
    this.hit = value === '' ? undefined : this.selection.find(value, direction, this.turn, this.hit);
    this.searchField.setAttribute('aria-invalid', `${value !== '' && !this.hit}`);
    this.listener.jumpTo(this.hit?.shownFrom ?? this.turn);
  }

  show(turn: number): void {
    this.turn = turn;
    this.botMenu.value = `${this.filter.seat ?? ''}`;
    this.errorsButton.setAttribute('aria-pressed', `${this.filter.errorsOnly}`);
    const { entries } = this.selection;
    const end = countThrough(entries, turn);
    // A turn's own lines are all there, however many.
    const start = Math.max(0, Math.min(end - ROWS_SHOWN, countThrough(entries, turn - 1)));
    const note =
      end === 0 ? 'No lines up to this turn.' : start > 0 && `Step back to see ${plural(start, 'earlier line')}.`;
    fill(this.lines, [
      note && element('p', { class: 'muted' }, note),
      ...entries.slice(start, end).map((entry) => this.row(entry)),
    ]);
    const hit = this.lines.querySelector<HTMLElement>('.hit');
    this.lines.scrollTop = hit ? hit.offsetTop - this.lines.clientHeight / 2 : this.lines.scrollHeight;
  }

  private row(entry: LogEntry): HTMLElement {
    const { turn, seat, kind, text, shownFrom } = entry;
    const isNow = shownFrom === this.turn;
    return element(
      'div',
      {
        class: `line ${kind}${isNow ? ' now' : ''}${isNow && entry === this.hit ? ' hit' : ''}`,
        title: this.names[seat],
      },
      button(`${turn}`, () => this.listener.jumpTo(shownFrom), { class: 'turn', tabindex: -1 }),
      seatBadge(seat),
      element('span', { class: 'text' }, `${KIND_MARKS[kind]} ${text}`),
    );
  }
}
