import { type Frame, frameAt } from '../../engine/bomber/display/frame.js';
import type { PlotSeries } from '../../engine/bomber/logs/plots.js';
import { ownName } from '../../engine/bomber/names.js';
import { isBundledBot } from '../../referee/launch/bundled.js';
import type { App } from '../app.js';
import type { Canvas } from '../terminal/canvas.js';
import type { Rect } from '../terminal/geometry.js';
import type { Binding, TextField, View } from '../view.js';
import { ArenaPane } from './arena-pane.js';
import { ChartPane } from './chart-pane.js';
import { dashboardKeys } from './dashboard-keys.js';
import { drawDashboard } from './draw-dashboard.js';
import { HUMAN_SPEED } from './human-keys.js';
import { LogState } from './logs/state.js';
import { Playback } from './playback.js';
import type { Runs, Showing } from './showing.js';

/** Lets a drag along the timeline come to rest before a long file is read again. */
const READ_AFTER_MS = 60;

/** The match screen: one timeline, whether it is live, a recording or a transcript. */
export class Dashboard implements View {
  readonly playback: Playback;
  readonly log: LogState;
  readonly arena: ArenaPane = new ArenaPane(this);
  readonly chart: ChartPane = new ChartPane();
  readonly shown: Record<'fullLogs' | 'logFocus' | 'result' | 'forAudience', boolean> = {
    fullLogs: false,
    logFocus: false,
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
    this.playback = new Playback(showing.match.timeline, {
      moved: () => this.moved(),
      wantsTurn: () => this.wantsTurn(),
    });
    this.log = new LogState(this);
    // A bot's drawing would tell a person its plan.
    this.arena.showsDrawing = !showing.live?.humanIsPlaying;
    if (showing.live?.humanIsPlaying) this.playback.speed = HUMAN_SPEED;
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
    playback.startOn(
      match.timeline,
      live?.humanIsPlaying ? match.setup.firstTurn : turn,
      plays && !live?.humanIsPlaying,
    );
    const timelineChanged = (): void => {
      if (this.showing === showing) playback.timelineChanged();
      app.redraw();
    };
    live?.run({ timelineChanged, logged: () => app.redraw() }).catch((error) => app.report(error));
  }

  close(): void {
    clearTimeout(this.readTimer);
    this.playback.pause();
    this.showing.live?.stop();
    this.showing.window?.close();
    this.runs.close?.();
  }

  field(): TextField | undefined {
    return this.log.prompt?.input;
  }

  interceptKey(): boolean {
    this.message = undefined;
    return false;
  }

  bindings(): Binding[] {
    return dashboardKeys(this);
  }

  draw(canvas: Canvas, area: Rect): void {
    drawDashboard(canvas, area, this);
  }

  say(message: string): void {
    this.message = message;
    this.app.redraw();
  }

  travelTo(turn: number): void {
    this.log.follow();
    this.playback.jumpTo(turn);
  }

  showsResult(): boolean {
    const { result, fullLogs, forAudience } = this.shown;
    const { match, live } = this.showing;
    return result && (forAudience || !fullLogs) && !live?.running && this.playback.turn === match.timeline.turns;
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

  plots(): readonly PlotSeries[] {
    const seat = this.arena.showsDrawing ? this.drawingSeat() : undefined;
    return seat === undefined ? [] : this.showing.logs.plots[seat];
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
    return Boolean(live?.running);
  }
}
