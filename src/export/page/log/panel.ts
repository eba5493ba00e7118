import type { LogEntry } from '../../../engine/bomber/logs/entry.js';
import { describeHits, nextHit } from '../../../engine/bomber/logs/hits.js';
import type { LogStore } from '../../../engine/bomber/logs/store.js';
import { changesOn, turnLines } from '../../../engine/bomber/logs/turn-view.js';
import { LogView, type Place } from '../../../engine/bomber/logs/view.js';
import { finish } from '../../../engine/steps.js';
import { element } from '../dom.js';
import type { ReplayContext } from '../replay/context.js';
import { GUTTER_COLUMNS, logLine } from './line.js';
import { Listing, type LogRow, rowsOf } from './listing.js';
import { Scroller } from './scroller.js';
import { LogTools } from './tools.js';

const SCAN_SLICE_MS = 10;
const ROWS_ABOVE_HIT = 2;

/** The log up to the turn in view, or that turn alone. */
export class LogPanel {
  readonly root: HTMLElement;
  readonly tools: LogTools;
  private readonly scroller: Scroller;
  private listing: Listing;
  private hit: Place | undefined;
  private chosen: LogEntry | undefined;
  private shown: { turn: number; isOneTurn: boolean } | undefined;

  constructor(
    private readonly context: ReplayContext,
    private readonly store: LogStore,
  ) {
    const { view, changed, remember, closed } = context;
    const scrolled = (top: number): void => {
      view.row = top;
      remember();
    };
    this.scroller = new Scroller({ resized: changed, scrolled }, closed);
    this.tools = new LogTools(context, (direction) => this.find(direction));
    this.listing = new Listing(this.filtered(), Infinity);
    this.root = element('section', { class: 'panel log', 'aria-label': 'Log' }, this.tools.root, this.scroller.root);
  }

  get lines(): LogView {
    return this.listing.log;
  }

  /** Goes to the next or previous hit of the search, or else of the filters. */
  find(direction: 1 | -1): void {
    const { view, playback, changed } = this.context;
    const { turn } = playback;
    const { log } = this.listing;
    finish(log.scan());
    const hit = nextHit(log, this.hit?.turn === turn ? this.hit : { turn, row: -direction * Infinity }, direction);
    this.hit = hit;
    if (!hit) return;
    playback.jumpTo(hit.turn);
    const index = this.rowsThrough(hit.turn).rows.findIndex(({ line }) => this.isHit(line));
    view.row = Math.max(0, index - ROWS_ABOVE_HIT);
    changed();
  }

  show(turn: number): void {
    const { view, playback, changed } = this.context;
    const isOneTurn = view.isOn('one-turn');
    this.follow(turn, isOneTurn);
    const { log } = this.listing;
    const { rows, count } = this.rowsThrough(turn);
    const changesIn = isOneTurn ? changesOn(this.store, turn) : undefined;
    const rowAt = (index: number): HTMLElement => {
      const { line } = rows[index];
      const { entry } = line;
      const looks = {
        classes: [
          !isOneTurn && line.turn === turn && 'now',
          this.isHit(line) && 'hit',
          entry === this.chosen && 'chosen',
        ],
        found: log.test.sought.flatMap((pattern) => pattern.rangesIn(entry.text)),
        changed: changesIn?.(entry) ?? [],
      };
      const made = logLine(rows[index], looks, () => playback.jumpTo(line.turn));
      made.onclick = ({ target }) => {
        // Drawing again would lose the text that was just selected.
        if (target instanceof HTMLButtonElement || getSelection()?.isCollapsed === false) return;
        this.chosen = entry === this.chosen ? undefined : entry;
        changed();
      };
      return made;
    };
    const hits = describeHits(log, this.hit?.turn === turn ? this.hit : { turn, row: Infinity });
    this.tools.show(hits || (count > 0 ? '' : `No lines ${isOneTurn ? 'on' : 'up to'} this turn.`), this.chosen);
    this.scroller.show(count, rowAt, view.row ?? (isOneTurn ? 0 : Infinity));
  }

  /** The place in the log is kept until its lines change. One turn keeps it from turn to turn, like a film. */
  private follow(turn: number, isOneTurn: boolean): void {
    const { view } = this.context;
    const { shown, listing } = this;
    const isRefiltered = JSON.stringify(view.logFilter) !== JSON.stringify(listing.log.filter);
    const columns = view.isOn('wrap') ? Math.max(GUTTER_COLUMNS, this.scroller.columns - GUTTER_COLUMNS) : Infinity;
    if (isRefiltered) [this.hit, this.chosen] = [undefined, undefined];
    if (isRefiltered || columns !== listing.columns)
      this.listing = new Listing(isRefiltered ? this.filtered() : listing.log, columns);
    if (shown && (isRefiltered || shown.isOneTurn !== isOneTurn || (shown.turn !== turn && !isOneTurn)))
      view.row = undefined;
    this.shown = { turn, isOneTurn };
  }

  /** Its hits are counted between frames. */
  private filtered(): LogView {
    const log = new LogView(this.store, this.context.view.logFilter);
    const steps = log.scan();
    const scanOn = (): void => {
      if (log !== this.listing.log) return;
      for (const end = performance.now() + SCAN_SLICE_MS; performance.now() < end; )
        if (steps.next().done) return this.context.changed();
      setTimeout(scanOn);
    };
    if (log.test.seeks) setTimeout(scanOn);
    return log;
  }

  private rowsThrough(turn: number): { rows: readonly LogRow[]; count: number } {
    const { listing } = this;
    if (!this.context.view.isOn('one-turn')) return { rows: listing.rows, count: listing.countThrough(turn) };
    const rows = turnLines(listing.log, turn).flatMap((line) => rowsOf(line, listing.columns));
    return { rows, count: rows.length };
  }

  private isHit({ turn, row }: Place): boolean {
    return turn === this.hit?.turn && row === this.hit.row;
  }
}
