import type { Playback } from '../../../engine/bomber/display/playback.js';
import type { LogSource } from '../../../engine/bomber/logs/entry.js';
import {
  type FilterTerm,
  isSameTerm,
  type LogFilter,
  NO_FILTER,
  parseTerm,
  toggleTerm,
} from '../../../engine/bomber/logs/filter.js';
import { nextHit } from '../../../engine/bomber/logs/hits.js';
import { LoggedNumber, type NumberChoice } from '../../../engine/bomber/logs/numbers.js';
import { MAX_PLOTS } from '../../../engine/bomber/logs/plots.js';
import { LogView, type ShownLine } from '../../../engine/bomber/logs/view.js';
import type { App } from '../../app.js';
import type { Showing } from '../showing.js';
import { Prompt } from './prompt.js';
import { RunningLog } from './running-log.js';
import { Scans } from './scans.js';
import type { LogStage, Scroller } from './scroller.js';
import { TurnLog } from './turn-log.js';

export interface LogHost {
  readonly app: App;
  readonly showing: Showing;
  readonly playback: Playback;
  answeredTurn(): number;
  say(message: string): void;
}

/** The running log; one turn of all bots; or one turn with a pane for each bot. */
export type LogMode = 'running' | 'turn' | 'panes';

/** How a match's log is filtered, laid out and scrolled. All of it stays from one run to the next. */
export class LogState implements LogStage {
  /** Without what is being typed. */
  filter: LogFilter = NO_FILTER;
  view: LogView;
  mode: LogMode = 'running';
  prompt: Prompt | undefined;
  wraps = false;
  /** Characters scrolled out to the left. */
  shift = 0;
  /** Those that are charted. */
  numbers: readonly LoggedNumber[] = [];
  readonly running: RunningLog = new RunningLog(this);
  private readonly joined = new TurnLog(this);
  private readonly bySeat: readonly TurnLog[];
  private activeSeat = 0;
  private readonly scans: Scans;

  constructor(readonly host: LogHost) {
    this.view = new LogView(this.source, this.filter);
    this.bySeat = host.showing.match.shownNames.map((_, seat) => new TurnLog(this, seat));
    this.scans = new Scans(host.app);
  }

  get source(): LogSource {
    return this.host.showing.window ?? this.host.showing.logs;
  }

  get turn(): number {
    return this.host.playback.turn;
  }

  get answeredTurn(): number {
    return this.host.answeredTurn();
  }

  get seat(): number | undefined {
    return this.filter.seat;
  }

  /** None in the running log. A bot that is muted, or has printed nothing, gets none. */
  get turnPanes(): readonly TurnLog[] {
    if (this.mode === 'running') return [];
    if (this.seat !== undefined) return [this.bySeat[this.seat]];
    const { hasPrinted } = this.host.showing.logs;
    const speaking = this.bySeat.filter((_, seat) => hasPrinted[seat] && !this.has({ kind: 'mute', seat }));
    return this.mode === 'panes' && speaking.length > 0 ? speaking : [this.joined];
  }

  /** The pane that the keys steer. */
  get pane(): Scroller {
    const panes = this.turnPanes;
    return panes.find(({ seat }) => seat === this.activeSeat) ?? panes.at(0) ?? this.running;
  }

  jumpTo(turn: number): void {
    this.host.playback.jumpTo(turn);
  }

  /** The host shows another run. */
  startOver(): void {
    this.numbers = this.numbers.map(({ choice }) => new LoggedNumber(this.source, choice));
    this.running.release();
    this.change({});
  }

  change(changes: Partial<LogFilter>): void {
    const { prompt } = this;
    this.filter = { ...this.filter, ...changes };
    const typed = prompt?.input.value ?? '';
    const term = prompt?.purpose === 'filter' && parseTerm(typed);
    this.view = new LogView(this.source, {
      ...this.filter,
      ...(term && { terms: [...this.filter.terms, term] }),
      ...(prompt?.purpose === 'search' && { search: typed }),
    });
    this.scans.stopAllBut(this.numbers);
    if (!this.running.chosen) this.running.release();
  }

  has(term: FilterTerm): boolean {
    return this.filter.terms.some((other) => isSameTerm(other, term));
  }

  toggle(term: FilterTerm): void {
    this.change({ terms: toggleTerm(this.filter.terms, term) });
  }

  toggleSeat(seat: number): void {
    this.pane.release();
    this.change({ seat: this.seat === seat ? undefined : seat });
  }

  /** The same mode again goes back to the running log. */
  toggleMode(mode: LogMode): void {
    const { chosen } = this.pane;
    this.pane.release();
    this.mode = this.mode === mode ? 'running' : mode;
    if (chosen) this.show(chosen);
  }

  activate(seat: number | undefined): void {
    if (seat === undefined || seat === this.activeSeat) return;
    for (const pane of this.bySeat) pane.release();
    this.activeSeat = seat;
  }

  nextPane(direction: 1 | -1): void {
    const panes = this.turnPanes;
    this.activate(panes.at((panes.indexOf(this.pane as TurnLog) + direction) % panes.length)?.seat);
  }

  ask(purpose: Prompt['purpose']): void {
    this.pane.release();
    this.prompt = new Prompt(purpose, () => this.change({}));
  }

  finishPrompt(isKept: boolean): void {
    const { prompt } = this;
    const typed = (isKept && prompt?.input.value) || '';
    const term = parseTerm(typed);
    this.prompt = undefined;
    if (isKept) prompt?.keep();
    if (prompt?.purpose === 'search' && isKept) {
      this.change({ search: typed });
      if (typed) this.findHit(1);
    } else if (term && !this.has(term)) this.toggle(term);
    else this.change({});
  }

  findHit(direction: 1 | -1): void {
    const { view, host } = this;
    const go = (): void => {
      const from = this.pane.chosen ?? { turn: this.turn, row: -1 };
      const hit = nextHit(view, from, direction, (turn) => host.showing.window?.moveTo(turn));
      if (hit) this.show(hit);
      else host.say('no line matches');
    };
    if (view.isScanned) go();
    else host.app.waitFor(this.scans.run(view, () => view.scan()).then(go), 'Searching the whole log...');
  }

  /** Gives its place among the charts. */
  chart(choice: NumberChoice): number {
    const others = this.numbers.filter((other) => JSON.stringify(other.choice) !== JSON.stringify(choice));
    this.numbers = [...others, new LoggedNumber(this.source, choice)].slice(-MAX_PLOTS);
    return this.numbers.length - 1;
  }

  /** Sees that the hits and the charts reach every turn. Called before each frame. */
  catchUp(): void {
    const { view, scans, numbers, source } = this;
    const { terms, seat, search } = view.filter;
    scans.stopAllBut([view, ...numbers]);
    // A long file is read through only when something is to be found in it.
    const isWorthIt = !source.readAll || terms.length > 0 || seat !== undefined || search !== '';
    if (isWorthIt && !view.isScanned) void scans.run(view, () => view.scan());
    for (const number of numbers) if (!number.table.isFull) void scans.run(number, () => number.table.fill());
  }

  close(): void {
    this.scans.stopAllBut([]);
  }

  private show(line: ShownLine): void {
    this.activate(line.entry.seat);
    this.pane.showHit(line);
  }
}
