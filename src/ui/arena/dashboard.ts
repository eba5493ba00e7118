import { forecastBlasts } from '../../engine/bomber/forecast.js';
import type { Match } from '../../engine/bomber/match.js';
import { Move } from '../../engine/bomber/move.js';
import type { GameState } from '../../engine/bomber/state.js';
import type { App } from '../app.js';
import type { Canvas } from '../terminal/canvas.js';
import { type Rect, splitRows } from '../terminal/geometry.js';
import { styled, Theme } from '../terminal/style.js';
import type { Binding, TextField, View } from '../view.js';
import { hintsOf } from '../widgets/key-help.js';
import { drawNote, drawPanel } from '../widgets/panel.js';
import { separated } from '../widgets/text.js';
import { drawBoard } from './board/board.js';
import { layOut } from './layout.js';
import type { LiveMatch } from './live-match.js';
import { LogPane } from './logs/pane.js';
import type { LogStore } from './logs/store.js';
import { Playback } from './playback.js';
import { PointsChart } from './points-chart.js';
import { drawResult } from './result.js';
import { drawScores } from './scores.js';
import { drawStatusLine } from './status-line.js';
import { timeKeys } from './time-keys.js';

const HUMAN_SPEED = 4;
const HUMAN_MOVES: Record<string, Move> = {
  left: Move.Left,
  h: Move.Left,
  right: Move.Right,
  l: Move.Right,
  up: Move.Up,
  k: Move.Up,
  down: Move.Down,
  j: Move.Down,
};

export interface Showing {
  readonly match: Match;
  readonly logs: LogStore;
  readonly live?: LiveMatch;
  /** Plays it again with the bots as they are now, with the same seed or a new one. */
  playAgain?(sameSeed: boolean): Promise<void>;
}

/** The match screen: one timeline, whether it is live, a recording or a transcript. */
export class Dashboard implements View {
  readonly playback: Playback;
  private readonly logPane: LogPane;
  private readonly chart: PointsChart;
  private readonly shown = { danger: false, fullLogs: false, logFocus: false, result: true };
  private state: GameState;
  private message: string | undefined;
  private awaitsHuman: boolean;

  /** With `turn`, it opens paused there. */
  constructor(
    private readonly app: App,
    private readonly showing: Showing,
    turn?: number,
  ) {
    const { match, logs, live } = showing;
    this.state = match.timeline.stateAt(0);
    this.chart = new PointsChart(match.timeline);
    this.playback = new Playback(match.timeline, { moved: () => this.moved(), wantsTurn: () => this.wantsTurn() });
    this.logPane = new LogPane(logs, match.setup.names, {
      turn: () => this.playback.turn,
      jumpTo: (to) => this.playback.jumpTo(to),
      say: (message) => this.say(message),
    });
    this.playback.jumpTo(turn ?? match.setup.firstTurn);
    this.awaitsHuman = this.humanIsPlaying();
    if (this.awaitsHuman) this.playback.speed = HUMAN_SPEED;
    else if (turn === undefined) this.playback.play();
    const timelineChanged = (): void => {
      this.playback.timelineChanged();
      app.redraw();
    };
    live?.run({ timelineChanged, logged: () => app.redraw() }).catch((error) => app.report(error));
  }

  close(): void {
    this.playback.pause();
    this.showing.live?.stop();
  }

  field(): TextField | undefined {
    return this.logPane.field();
  }

  bindings(): Binding[] {
    const prompt = this.logPane.promptBindings();
    if (prompt) return prompt;
    const { app, playback, logPane, shown } = this;
    const toggle = (what: keyof typeof shown) => (): void => {
      shown[what] = !shown[what];
    };
    const logsHaveArrows = shown.logFocus && !this.humanIsPlaying();
    const time = timeKeys({
      app,
      match: this.showing.match,
      playback,
      isLive: this.isLive(),
      hasArrows: !logsHaveArrows && !this.humanIsPlaying(),
      travelling: () => logPane.follow(),
      say: (message) => this.say(message),
    });
    const bindings: Binding[] = [
      ...(this.showsResult() ? this.resultKeys() : []),
      ...(this.humanIsPlaying() ? this.humanKeys() : []),
      ...logPane.pressingBindings(),
      ...(shown.fullLogs ? [{ keys: ['escape', 'f'], hint: 'board', run: toggle('fullLogs') }] : []),
      ...(logsHaveArrows
        ? [
            {
              keys: ['left', 'h', 'right', 'l'],
              label: '←→',
              hint: 'long lines',
              run: (key: string) => logPane.shiftSideways(key === 'left' || key === 'h' ? -1 : 1),
            },
          ]
        : []),
      ...time.first,
      { keys: ['d'], hint: 'danger', help: 'show in how many turns each cell burns', run: toggle('danger') },
      ...logPane.bindings(),
      ...time.rest,
      { keys: ['f'], hint: 'full logs', help: 'logs fill the screen', run: toggle('fullLogs') },
      { keys: ['tab', 'shift-tab'], help: 'change pane: in the logs, ←→ scroll long lines', run: toggle('logFocus') },
      ...this.againKeys(),
      { keys: ['escape'], help: 'leave the match', run: () => app.pop(this) },
    ];
    return bindings.map((binding) => ({ ...binding, run: (key) => this.withoutMessage(() => binding.run(key)) }));
  }

  draw(canvas: Canvas, area: Rect): void {
    const { match, live } = this.showing;
    const { turn } = this.playback;
    if (this.state.turn !== turn) this.state = match.timeline.stateAt(turn);
    const [header, body] = splitRows(area, 1, 'rest');
    const invitation =
      this.awaitsHuman && turn === match.setup.firstTurn
        ? `you are player ${live?.humanSeat}: move to start`
        : undefined;
    drawStatusLine(canvas, header, match, this.playback, this.isLive(), this.message ?? invitation ?? live?.trouble);
    if (this.shown.fullLogs) return this.logPane.draw(canvas, body, this.shown.logFocus);
    const panes = layOut(body, this.state);
    this.drawArena(canvas, panes.board);
    drawScores(canvas, panes.scores, match, this.state);
    if (panes.chart) this.chart.draw(canvas, panes.chart, turn);
    this.logPane.draw(canvas, panes.logs, this.shown.logFocus);
    if (this.showsResult()) drawResult(canvas, body, match, separated(hintsOf(this.resultKeys())));
  }

  private drawArena(canvas: Canvas, area: Rect): void {
    const { state, shown } = this;
    const { match, live } = this.showing;
    const firstAlive = Math.max(
      0,
      [...state.status.keys()].findIndex((seat) => state.isAlive(seat)),
    );
    const followed = this.logPane.seat ?? (live && this.humanIsPlaying() ? live.humanSeat : firstAlive);
    const inside = drawPanel(canvas, area, { title: shown.danger ? 'Arena: !N burns in N turns' : 'Arena' });
    const forecast = shown.danger ? forecastBlasts(state) : undefined;
    const { scrolls, crowds } = drawBoard(canvas, inside, state, {
      followed,
      forecast,
      events: match.timeline.events[state.turn - 1],
    });
    const place = `(${state.xOf(state.position[followed])},${state.yOf(state.position[followed])})`;
    const notes = [...crowds, ...(scrolls ? [`following ${followed} at ${place}`] : [])];
    if (notes.length > 0) drawNote(canvas, area, styled(notes.join('  '), Theme.muted));
  }

  private isLive(): boolean {
    return Boolean(this.showing.live?.running);
  }

  private humanIsPlaying(): boolean {
    const { live, match } = this.showing;
    return live?.running === true && match.timeline.latest.isAlive(live.humanSeat);
  }

  private showsResult(): boolean {
    const { result, fullLogs } = this.shown;
    return result && !fullLogs && !this.isLive() && this.playback.turn === this.showing.match.timeline.turns;
  }

  private say(message: string): void {
    this.message = message;
  }

  private withoutMessage(act: () => void): void {
    this.message = undefined;
    act();
  }

  private moved(): void {
    const { live } = this.showing;
    live?.showing(this.playback.turn);
    this.shown.result ||= this.playback.turn < this.showing.match.timeline.turns;
    this.app.redraw();
  }

  private wantsTurn(): boolean {
    if (this.humanIsPlaying()) this.showing.live?.keyboard.playNow();
    return this.isLive();
  }

  private humanKeys(): Binding[] {
    const press = (move: Move): void => {
      const { playback, showing } = this;
      showing.live?.keyboard.press(move);
      if (playback.turn < showing.match.timeline.turns) playback.jumpTo(showing.match.timeline.turns);
      // Paused, the game goes a turn a key, which gives time to think.
      if (this.awaitsHuman) playback.play();
      else if (!playback.playing) playback.stepForward();
      this.awaitsHuman = false;
    };
    return [
      { keys: Object.keys(HUMAN_MOVES), label: '←↓↑→', hint: 'move', run: (key) => press(HUMAN_MOVES[key]) },
      { keys: ['b', 'enter'], hint: 'bomb', help: 'drop a bomb (also Enter)', run: () => press(Move.Bomb) },
    ];
  }

  private againKeys(): Binding[] {
    const { playAgain } = this.showing;
    if (!playAgain) return [];
    const again = (sameSeed: boolean) => (): void => {
      this.playback.pause();
      this.app.waitFor(playAgain(sameSeed), 'Building the bots...');
    };
    return [
      { keys: ['r'], hint: 'rematch', help: 'rematch with a new seed', run: again(false) },
      { keys: ['R'], hint: 'same seed', help: 'rebuild changed bots and play the same seed', run: again(true) },
    ];
  }

  private resultKeys(): Binding[] {
    const replay = (): void => {
      this.playback.jumpTo(this.showing.match.setup.firstTurn);
      this.playback.play();
    };
    const hide = (): void => {
      this.shown.result = false;
    };
    return [
      ...this.againKeys(),
      { keys: ['p'], hint: 'replay', run: replay },
      { keys: ['enter'], hint: 'see the board', run: hide },
    ];
  }
}
