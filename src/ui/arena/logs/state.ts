import { countThrough, type LogEntry, placeOf } from '../../../engine/bomber/logs/entry.js';
import { LogSelection, NO_FILTER } from '../../../engine/bomber/logs/selection.js';
import { quoted } from '../../../engine/text.js';
import type { App } from '../../app.js';
import type { InputLine } from '../../widgets/input-line.js';
import type { Showing } from '../showing.js';
import { findInFile, isNextInWindow, type Search } from './search.js';

export interface LogHost {
  readonly app: App;
  readonly showing: Showing;
  readonly playback: { readonly turn: number; jumpTo(turn: number): void };
  say(message: string): void;
}

/** What of a match's log is filtered, searched for and scrolled to. */
export class LogState {
  selection: LogSelection;
  /** The bottom line while scrolled; none while following. */
  anchor: LogEntry | undefined;
  hit: LogEntry | undefined;
  searched = '';
  prompt: { readonly purpose: 'filter' | 'search'; readonly input: InputLine } | undefined;
  wraps = false;
  /** Characters scrolled out to the left. */
  shift = 0;
  /** The rows that the pane last had. */
  pageSize = 1;

  constructor(readonly host: LogHost) {
    this.selection = new LogSelection(host.showing.logs);
  }

  get seat(): number | undefined {
    return this.selection.filter.seat;
  }

  /** The host shows another run. The filter and the search stay. */
  startOver(): void {
    this.selection = new LogSelection(this.host.showing.logs, this.selection.filter);
    this.anchor = undefined;
    this.hit = undefined;
  }

  toggleSeat(seat: number): void {
    this.selection.change({ seat: this.seat === seat ? undefined : seat });
  }

  clearFilters(): void {
    this.search('');
    this.selection.change({ ...NO_FILTER, drawings: this.selection.filter.drawings });
  }

  follow(): void {
    this.anchor = undefined;
  }

  /** How many entries there are down to the bottom line. */
  shownCount(): number {
    const { entries } = this.selection;
    const available = countThrough(entries, this.host.playback.turn);
    const fullPage = this.wraps ? 1 : this.pageSize;
    return this.anchor ? Math.min(available, Math.max(fullPage, placeOf(entries, this.anchor) + 1)) : available;
  }

  scroll(by: number): void {
    const { entries } = this.selection;
    const count = Math.max(1, this.shownCount() + by);
    this.anchor = count < countThrough(entries, this.host.playback.turn) ? entries[count - 1] : undefined;
  }

  search(text: string): void {
    this.searched = text;
    this.hit = undefined;
    if (text) this.findHit(1);
  }

  findHit(direction: 1 | -1): void {
    const { selection, host } = this;
    const { window } = host.showing;
    const search: Search = { text: this.searched, direction, turn: host.playback.turn, lastHit: this.hit };
    const hit = selection.find(search.text, direction, search.turn, this.hit);
    if (!window || window.isWhole || isNextInWindow(hit, search, selection, window)) return this.show(hit);
    const searching = findInFile(search, selection, window).then((found) => this.show(found));
    host.app.waitFor(searching, 'Searching the whole file...');
  }

  private show(hit: LogEntry | undefined): void {
    if (!hit) return this.host.say(`no line has ${quoted(this.searched)}`);
    this.host.playback.jumpTo(hit.shownFrom);
    this.hit = hit;
    this.anchor = hit;
  }
}
