import { cssColour, HEAT_COLOURS } from '../../../engine/bomber/display/colours.js';
import { describeCell, formatPoint } from '../../../engine/bomber/display/describe.js';
import { type Frame, frameAt } from '../../../engine/bomber/display/frame.js';
import { LINE_LEGEND } from '../../../engine/bomber/display/incidents.js';
import { shortNumber } from '../../../engine/bomber/display/numbers.js';
import { Playback } from '../../../engine/bomber/display/playback.js';
import { type HeatScale, Sketch } from '../../../engine/bomber/display/sketch.js';
import type { Point } from '../../../engine/bomber/drawing.js';
import type { LogStore } from '../../../engine/bomber/logs/store.js';
import type { PackedMatch } from '../../data.js';
import { button, type Child, element, fill, type PageView, withStyle } from '../dom.js';
import { LogPanel } from '../log/panel.js';
import { unpackMatch } from '../unpack.js';
import type { Visit } from '../visit.js';
import { replayBindings } from './bindings.js';
import { Board } from './board.js';
import { pageClock } from './clock.js';
import type { ReplayContext } from './context.js';
import { Controls } from './controls.js';
import { helpDialog, listenToKeys } from './keys.js';
import { Outcome } from './outcome.js';
import { plotCharts, pointsChart, scoresTable } from './scores.js';
import { ReplayView, SWITCHES, type Switch } from './view.js';

const STEP_GLIDE_MS = 120;
const LINE_WORDS = `Lines: ${LINE_LEGEND.map(({ colour, words }) => `${colour} is ${words}`).join(', ')}.`;

function heatLegend({ lowest, highest }: HeatScale): HTMLElement {
  const swatches = HEAT_COLOURS.map((colour) => withStyle(element('i'), { background: cssColour(colour) }));
  return element('span', { class: 'legend' }, `${shortNumber(lowest, 6)} `, ...swatches, ` ${shortNumber(highest, 6)}`);
}

interface Heading {
  readonly title: string;
  readonly back?: Child;
  /** On a student's page. */
  readonly ownSeat?: number;
}

/** One match: the board, scores, timeline and log, all at the same turn. */
export class Replay implements PageView {
  readonly root: HTMLElement;
  private readonly context: ReplayContext;
  private readonly logs: LogStore;
  private readonly board: Board;
  private readonly log: LogPanel;
  private readonly controls: Controls;
  private readonly outcome: Outcome;
  private readonly story = element('div', { class: 'story' });
  private readonly cell = element('p', { class: 'cell' });
  private readonly caption = element('p', { class: 'caption muted' });
  private readonly scores = element('section', { class: 'panel scores', 'aria-label': 'Scores' });
  private readonly switchButtons = new Map<Switch, HTMLElement>();
  private nextFrame = 0;

  constructor(
    private readonly visit: Visit,
    packed: PackedMatch,
    private readonly heading: Heading,
  ) {
    const { match, logs } = unpackMatch(packed);
    const view = new ReplayView(visit.address, match);
    const changed = (): void => this.changed();
    const playback: Playback = new Playback(
      match,
      pageClock(() => playback.speed),
      { moved: changed, wantsTurn: () => false },
    );
    const switchButton: ReplayContext['switchButton'] = (label, name, className) => {
      const flip = (): void => {
        view.flip(name);
        changed();
      };
      const made = button(label, flip, { class: className });
      this.switchButtons.set(name, made);
      return made;
    };
    const remember = (): void => this.remember();
    const context = { match, playback, view, closed: visit.left, changed, remember, switchButton };
    const pickCell = (cell: Point | undefined): void => {
      view.cursor = cell?.x === view.cursor?.x && cell?.y === view.cursor?.y ? undefined : cell;
      changed();
      this.story.scrollTop = 0;
    };
    const { width, height } = match.timeline.latest;
    this.context = context;
    this.logs = logs;
    this.board = new Board(width, height, pickCell, visit.left);
    this.log = new LogPanel(context, logs);
    this.outcome = new Outcome(context);
    this.controls = new Controls(
      context,

      (incident) => this.outcome.pin(incident, incident.shownFrom),
      [switchButton('Danger', 'danger'), logs.hasDrawn.includes(true) && switchButton('Drawings', 'no-drawings')],
    );
    const { map, seed } = match.setup;
    const showHelp = (): void => help.showModal();
    const bindings = replayBindings(context, { log: this.log, controls: this.controls, showHelp });
    const help = helpDialog(bindings);
    const header = element(
      'header',
      {},
      heading.back,
      element('h1', { title: heading.title }, heading.title),
      element('span', { class: 'muted wide' }, seed === null ? map.name : `${map.name}, seed ${seed}`),
      visit.copyButton(() => playback.jumpTo(playback.turn)),
      button('Keys', showHelp, { class: 'wide help' }),
    );
    fill(this.story, [this.cell, this.outcome.root]);
    this.root = element(
      'main',
      { class: 'replay' },
      header,
      element('section', { class: 'panel arena' }, this.board.root, this.caption, this.story, this.controls.root),
      element('div', { class: 'side' }, this.scores, this.log.root),
      help,
    );
    this.root.classList.toggle('crowded', match.shownNames.length > 6);
    listenToKeys(bindings, changed, visit.left);
    visit.left.addEventListener('abort', () => playback.pause());
  }

  opened(): void {
    const { match, playback } = this.context;
    const { turn } = this.visit.address;
    playback.jumpTo(turn ?? match.setup.firstTurn);
    if (turn === undefined) playback.togglePause();
  }

  /** While it plays, turns that fall into one frame are drawn once, so drawing never slows the pace. */
  private changed(): void {
    if (!this.context.playback.playing) this.show();
    else this.nextFrame ||= requestAnimationFrame(() => this.show());
  }

  private remember(): void {
    const { playback, view } = this.context;
    this.visit.change({ turn: playback.turn, ...view.address });
  }

  private show(): void {
    cancelAnimationFrame(this.nextFrame);
    this.nextFrame = 0;
    const { logs, context } = this;
    const { match, view, closed } = context;
    if (closed.aborted) return;
    const { turn, playing, speed } = context.playback;
    const { ownSeat } = this.heading;
    for (const name of SWITCHES) this.root.classList.toggle(`shows-${name}`, view.isOn(name));
    for (const [name, made] of this.switchButtons)
      made.setAttribute('aria-pressed', `${view.isOn(name) !== name.startsWith('no-')}`);
    // An audience has no log, so the story takes its place, and the board all the height.
    const above = view.isOn('audience') ? this.scores : this.caption;
    if (above.nextSibling !== this.story) above.after(this.story);
    if (this.outcome.show(turn)) this.story.scrollTop = 0;
    const frame = frameAt(match.timeline, turn);
    const seat = view.seat ?? logs.hasDrawn.indexOf(true);
    const drawn = logs.hasDrawn[seat] && !view.isOn('no-drawings') ? logs.sketch(seat, turn) : undefined;
    const lines = this.outcome.drawingsOn(turn);
    const sketch = lines ? new Sketch(lines, frame.width) : drawn;
    this.board.show(
      { frame, sketch, showsDanger: view.isOn('danger'), cursor: view.cursor, ringed: ownSeat ?? view.seat },
      playing ? Math.min(250, 1000 / speed) : STEP_GLIDE_MS,
    );
    this.cell.textContent = this.describeCursor(frame);
    fill(this.caption, [
      ownSeat !== undefined && `You are player ${ownSeat}, in the ring. `,
      lines ? LINE_WORDS : drawn ? `Drawn by ${match.shownNames[seat]}. ` : 'Pick a cell to learn all about it.',
      sketch?.heatScale && heatLegend(sketch.heatScale),
    ]);
    fill(this.scores, [
      scoresTable(match, frame.state, view.seat, ownSeat),
      element(
        'div',
        { class: 'plots' },
        pointsChart(match, turn),
        ...plotCharts(logs.plots[seat] ?? [], turn, match.timeline.turns),
      ),
    ]);
    this.log.show(turn);
    this.controls.show(this.log.lines);
    this.remember();
  }

  private describeCursor(frame: Frame): string {
    const { shownNames } = this.context.match;
    const { cursor } = this.context.view;
    if (!cursor) return '';
    const sketches = shownNames.map((_, seat) => this.logs.sketch(seat, frame.state.turn));
    return `${formatPoint(cursor)} ${describeCell(frame, cursor, shownNames, sketches).join('; ')}`;
  }
}
