import type { LogEntry } from '../../../engine/bomber/logs/entry.js';
import { describeTerm, type FilterTerm, parseTerm, toggleTerm } from '../../../engine/bomber/logs/filter.js';
import { shapeOf } from '../../../engine/bomber/logs/shape.js';
import { button, element, fill, searchField } from '../dom.js';
import type { ReplayContext } from '../replay/context.js';

/** The fields and switches above the log, the filters that are on, and what can be done with a chosen line. */
export class LogTools {
  readonly root: HTMLElement;
  readonly filterField: HTMLInputElement = searchField('Filter, or !hide', 'Filter the log');
  readonly findField: HTMLInputElement = searchField('Find', 'Find in the whole log');
  private readonly chips = element('span', { class: 'chips' });
  private readonly status = element('span', { class: 'muted hits' });
  /** What the filter field holds, which is among the view's terms already. */
  private typed: FilterTerm | undefined;
  private shown: unknown[] = [];

  constructor(
    private readonly context: ReplayContext,
    find: (direction: 1 | -1) => void,
  ) {
    const { view, changed, switchButton } = context;
    const { filterField, findField } = this;
    filterField.oninput = () => {
      const others = view.terms.filter((term) => term !== this.typed);
      this.typed = parseTerm(filterField.value);
      view.terms = this.typed ? [...others, this.typed] : others;
      changed();
    };
    filterField.onblur = () => {
      filterField.value = '';
      this.typed = undefined;
      changed();
    };
    findField.oninput = () => {
      view.find = findField.value;
      changed();
    };
    findField.onkeydown = ({ key }) => void (key === 'Enter' && find(1));
    const group = (...buttons: HTMLElement[]): HTMLElement => element('span', { class: 'group' }, ...buttons);
    this.root = element(
      'div',
      { class: 'tools' },
      filterField,
      findField,
      group(
        button('↑', () => find(-1), { 'aria-label': 'Previous hit' }),
        button('↓', () => find(1), { 'aria-label': 'Next hit' }),
      ),
      group(
        switchButton('One turn', 'one-turn'),
        switchButton('Errors', 'errors'),
        switchButton('Wrap', 'wrap'),
        switchButton('Alone', 'log-alone'),
      ),
      element('div', { class: 'terms' }, this.chips, this.status),
    );
  }

  show(status: string, chosen: LogEntry | undefined): void {
    const { view, match, changed } = this.context;
    this.status.textContent = status;
    if (this.findField.value !== view.find) this.findField.value = view.find;
    // A button that is replaced while it is pressed would lose the click.
    const state = [view.terms, this.typed, chosen];
    if (state.every((part, index) => part === this.shown[index])) return;
    this.shown = state;
    const toggling = (label: string, term: FilterTerm, className?: string): HTMLElement => {
      const toggle = (): void => {
        view.terms = toggleTerm(view.terms, term);
        changed();
      };
      return button(label, toggle, { class: className });
    };
    fill(this.chips, [
      ...view.terms.map(
        (term) => term !== this.typed && toggling(`× ${describeTerm(term, match.shownNames)}`, term, 'chip'),
      ),
      chosen && toggling('Hide lines like this', { kind: 'shape', shape: shapeOf(chosen.text), hides: true }),
      chosen && view.seat === undefined && toggling('Mute this bot', { kind: 'mute', seat: chosen.seat }),
    ]);
  }
}
