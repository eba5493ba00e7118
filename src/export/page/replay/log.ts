import { countThrough, KIND_MARKS, type LogEntry } from '../../../engine/bomber/logs/entry.js';
import { LogSelection } from '../../../engine/bomber/logs/selection.js';
import type { LogStore } from '../../../engine/bomber/logs/store.js';
import { button, element, panel, searchField, seatBadge } from '../dom.js';
import type { ReplayContext } from './context.js';
import { Rows } from './rows.js';

/** The log up to the turn in view, with its filters and its search. */
export class LogPanel {
  readonly root: HTMLElement;
  readonly filterField: HTMLInputElement = searchField('Filter', 'Filter the log');
  readonly findField: HTMLInputElement = searchField('Find', 'Find in the whole log');
  private readonly rows: Rows;
  private readonly selection: LogSelection;
  private hit: LogEntry | undefined;

  constructor(
    private readonly context: ReplayContext,
    store: LogStore,
  ) {
    const { view, changed, closed, switchButton } = context;
    this.selection = new LogSelection(store);
    const scrolled = (top: number): void => {
      view.row = top;
      context.remember();
    };
    this.rows = new Rows({ resized: changed, scrolled }, closed);
    this.filterField.oninput = () => {
      view.filters = [this.filterField.value].filter(Boolean);
      changed();
    };
    this.findField.onchange = () => {
      view.find = this.findField.value;
      this.find(1);
    };
    const tools = element(
      'div',
      { class: 'tools' },
      this.filterField,
      this.findField,
      button('↑', () => this.find(-1), { 'aria-label': 'Previous hit' }),
      button('↓', () => this.find(1), { 'aria-label': 'Next hit' }),
      switchButton('Errors', 'errors'),
    );
    this.root = panel('Log', 'log', tools, this.rows.root);
  }

  find(direction: 1 | -1): void {
    const { view, playback } = this.context;
    this.hit = view.find === '' ? undefined : this.selection.find(view.find, direction, playback.turn, this.hit);
    playback.jumpTo(this.hit?.shownFrom ?? playback.turn);
  }

  show(turn: number): void {
    const { view, playback } = this.context;
    const filter = {
      seat: view.seat,
      text: view.filters[0] ?? '',
      errorsOnly: view.isOn('errors'),
      drawings: view.isOn('drawing-lines'),
    };
    if (JSON.stringify(filter) !== JSON.stringify(this.selection.filter)) this.selection.change(filter);
    const { entries } = this.selection;
    const rowAt = (index: number): HTMLElement => {
      const { seat, kind, text, shownFrom, turn: own } = entries[index];
      return element(
        'div',
        { class: `line ${kind}${shownFrom === turn ? ' now' : ''}${entries[index] === this.hit ? ' hit' : ''}` },
        button(`${own}`, () => playback.jumpTo(shownFrom), { class: 'turn', tabindex: -1 }),
        seatBadge(seat),
        element('span', { class: 'text' }, `${KIND_MARKS[kind]} ${text}`),
      );
    };
    this.rows.show(countThrough(entries, turn), rowAt, view.row ?? Infinity);
  }
}
