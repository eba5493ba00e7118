import { type Frame, frameAt } from '../../../engine/bomber/display/frame.js';
import { type Clock, Playback } from '../../../engine/bomber/display/playback.js';
import type { PlotSeries } from '../../../engine/bomber/logs/plots.js';
import { ownName } from '../../../engine/bomber/names.js';
import { isBundledBot } from '../../../referee/launch/sources/bundled.js';
import type { App } from '../../app.js';
import { ArenaPane } from '../board/pane.js';
import { LogState } from '../logs/state.js';
import { ChartPane } from '../panes/charts.js';
import { isRunning, type Runs, type Showing } from '../showing.js';

const HUMAN_SPEED = 4;
const CLOCK: Clock = {
  now: () => performance.now(),
  after(ms, run) {
    const timer = setTimeout(run, ms);
    return () => clearTimeout(timer);
  },
};
/** Lets a drag along the timeline come to rest before a long file is read again. */
const READ_AFTER_MS = 60;

/** What the match screen shows: one timeline, whether it is live, a recording or a transcript. */
export abstract class DashboardState {
  readonly playback: Playback;
  readonly log: LogState;
  readonly arena: ArenaPane = new ArenaPane(this);
  readonly chart: ChartPane = new ChartPane();
  readonly shown: Record<'fullLogs' | 'result' | 'forAudience', boolean> = {
    fullLogs: false,
    result: true,
    forAudience: false,
  };
  /** Shown on the top line until the next key. */
  message: string | undefined;
  private lastFrame: Frame | undefined;
  private readTimer: NodeJS.Timeout | undefined;

  /** It shows nothing until `start`. */
  constructor(
    readonly app: App,
    public showing: Showing,
    readonly runs: Runs,
  ) {
    this.playback = new Playback(showing.match, CLOCK, {
      moved: () => this.moved(),
      wantsTurn: () => this.wantsTurn(),
    });
    this.log = new LogState(this);
    // A bot's drawing would tell a person its plan.
    this.arena.showsDrawing = !showing.live?.humanIsPlaying;
    if (showing.live?.humanIsPlaying) this.playback.speed = HUMAN_SPEED;
  }

  get isLive(): boolean {
    return isRunning(this.showing);
  }

  /** The cursor of the board is out, and on screen. */
  get hasCursor(): boolean {
    return this.arena.hasCursor && !this.shown.fullLogs && !this.shown.forAudience;
  }

  get frame(): Frame {
    const { turn } = this.playback;
    if (this.lastFrame?.state.turn !== turn) this.lastFrame = frameAt(this.showing.match.timeline, turn);
    return this.lastFrame;
  }

  /** Shows a run from `turn`, which a live one first has to reach. The filters, panes and speed stay as they are. */
  start(showing: Showing, turn: number, plays: boolean): void {
    const { app, playback } = this;
    const { match, live } = showing;
    this.showing = showing;
    this.lastFrame = undefined;
    this.message = live?.warnings[0];
    this.shown.result = true;
    this.log.startOver();
    playback.startOn(match, live?.humanIsPlaying ? match.setup.firstTurn : turn, plays && !live?.humanIsPlaying);
    const timelineChanged = (): void => {
      if (this.showing === showing) playback.timelineChanged();
      app.redraw();
    };
    live?.run({ timelineChanged, logged: () => app.redraw() }).catch((error) => app.report(error));
  }

  close(): void {
    clearTimeout(this.readTimer);
    this.playback.pause();
    this.log.close();
    this.showing.live?.stop();
    this.showing.followed?.stop();
    this.showing.window?.close();
    this.runs.close?.();
  }

  abstract leave(): void;

  toggle(what: keyof DashboardState['shown']): void {
    this.shown[what] = !this.shown[what];
  }

  say(message: string): void {
    this.message = message;
    this.app.redraw();
  }

  travelTo(turn: number): void {
    this.log.running.release();
    this.playback.jumpTo(turn);
  }

  showsResult(): boolean {
    const { result, fullLogs, forAudience } = this.shown;
    const { match } = this.showing;
    const coversWork =
      !forAudience && (fullLogs || this.log.prompt !== undefined || this.log.pane.chosen !== undefined);
    return result && !coversWork && !this.isLive && this.playback.turn === match.timeline.turns;
  }

  followedSeat(): number {
    const { live } = this.showing;
    const { state } = this.frame;
    const firstAlive = Math.max(
      0,
      state.status.findIndex((_, seat) => state.isAlive(seat)),
    );
    return this.log.seat ?? (live?.humanIsPlaying ? live.humanSeat : firstAlive);
  }

  /** The selected bot; else the first that draws, and the user's own before a bundled one. */
  drawingSeat(): number | undefined {
    const { logs, match } = this.showing;
    const seats = [...match.shownNames.keys()].filter((seat) => logs.hasDrawn[seat]);
    return this.log.seat ?? seats.find((seat) => !isBundledBot(ownName(match.setup.names, seat))) ?? seats[0];
  }

  /** While a running match waits for answers, those of the turn before stay, so that nothing flickers. */
  answeredTurn(): number {
    const { turn, playing } = this.playback;
    return playing && turn === this.showing.match.timeline.turns ? Math.max(0, turn - 1) : turn;
  }

  /** The numbers that were chosen in the log, then the bot's own plots. */
  plots(): readonly PlotSeries[] {
    const seat = this.arena.showsDrawing ? this.drawingSeat() : undefined;
    return [
      ...this.log.numbers.map((number) => number.series()),
      ...(seat === undefined ? [] : this.showing.logs.plots[seat]),
    ];
  }

  private moved(): void {
    const { match, live, window } = this.showing;
    const { turn, wantedTurn } = this.playback;
    live?.showing(wantedTurn);
    this.shown.result ||= turn < match.timeline.turns;
    if (window && !window.holds(turn)) this.readTimer ??= setTimeout(() => this.readLogs(), READ_AFTER_MS);
    this.app.redraw();
  }

  private readLogs(): void {
    this.readTimer = undefined;
    this.app.waitFor(Promise.resolve().then(() => this.showing.window?.moveTo(this.playback.turn)));
  }

  private wantsTurn(): boolean {
    const { live } = this.showing;
    if (live?.humanIsPlaying) live.keyboard.playNow();
    return this.isLive;
  }
}
