import { KIND_MARKS } from '../../../engine/bomber/logs/entry.js';
import { NO_FILTER, parseTerm } from '../../../engine/bomber/logs/filter.js';
import { nextHit } from '../../../engine/bomber/logs/hits.js';
import type { LogStore } from '../../../engine/bomber/logs/store.js';
import { LogView, type ShownLine } from '../../../engine/bomber/logs/view.js';
import { finish } from '../../../engine/steps.js';
import { button, element, panel, searchField, seatBadge } from '../dom.js';
import type { ReplayContext } from './context.js';
import { Rows } from './rows.js';

/** The log up to the turn in view, with its filters and its search. */
export class LogPanel {
  readonly root: HTMLElement;
  readonly filterField: HTMLInputElement = searchField('Filter', 'Filter the log');
  readonly findField: HTMLInputElement = searchField('Find', 'Find in the whole log');
  private readonly rows: Rows;
  private lines: LogView;
  private hit: ShownLine | undefined;

  constructor(
    private readonly context: ReplayContext,
    store: LogStore,
  ) {
    const { view, changed, closed, switchButton } = context;
    this.lines = new LogView(store, NO_FILTER);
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
    const from = this.hit?.turn === playback.turn ? this.hit : { turn: playback.turn, row: -1 };
    this.hit = view.find === '' ? undefined : nextHit(this.filtered(), from, direction);
    playback.jumpTo(this.hit?.turn ?? playback.turn);
  }

  private filtered(): LogView {
    const { view } = this.context;
    const terms = [
      ...view.filters.flatMap((text) => parseTerm(text) ?? []),
      ...(view.isOn('errors') ? [{ kind: 'errors' as const }] : []),
    ];
    const filter = { ...NO_FILTER, seat: view.seat, terms, search: view.find, drawings: view.isOn('drawing-lines') };
    if (JSON.stringify(filter) !== JSON.stringify(this.lines.filter))
      this.lines = new LogView(this.lines.source, filter);
    finish(this.lines.scan());
    return this.lines;
  }

  show(turn: number): void {
    const { view, playback } = this.context;
    const lines = [...this.filtered().walk({ turn: 0, row: -1 }, 1, turn)];
    const rowAt = (index: number): HTMLElement => {
      const { entry, turn: shownFrom } = lines[index];
      const { seat, kind, text, turn: own } = entry;
      return element(
        'div',
        { class: `line ${kind}${shownFrom === turn ? ' now' : ''}${entry === this.hit?.entry ? ' hit' : ''}` },
        button(`${own}`, () => playback.jumpTo(shownFrom), { class: 'turn', tabindex: -1 }),
        seatBadge(seat),
        element('span', { class: 'text' }, `${KIND_MARKS[kind]} ${text}`),
      );
    };
    this.rows.show(lines.length, rowAt, view.row ?? Infinity);
  }
}
