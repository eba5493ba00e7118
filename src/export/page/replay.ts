import { cssColour, HEAT_COLOURS } from '../../engine/bomber/display/colours.js';
import { describeCell, formatPoint } from '../../engine/bomber/display/describe.js';
import { type Frame, frameAt } from '../../engine/bomber/display/frame.js';
import { type Incident, incidentsOf } from '../../engine/bomber/display/incidents.js';
import { shortNumber } from '../../engine/bomber/display/numbers.js';
import type { HeatScale, Sketch } from '../../engine/bomber/display/sketch.js';
import type { LogStore } from '../../engine/bomber/logs/store.js';
import type { Match } from '../../engine/bomber/match.js';
import { Playback } from '../../ui/arena/playback.js';
import type { PackedMatch } from '../data.js';
import { Board } from './board.js';
import { Controls, type Toggle } from './controls.js';
import { button, type Child, element, fill, type PageView, panel, withStyle } from './dom.js';
import { handleKey, helpDialog } from './keys.js';
import { LogPanel } from './log.js';
import { OutcomePanel } from './outcome.js';
import { type Layers, replayKeys } from './replay-keys.js';
import { currentRoute, linkTo } from './route.js';
import { plotCharts, pointsChart, scoresTable } from './scores.js';
import { unpackMatch } from './unpack.js';

const STEP_GLIDE_MS = 120;
/** Safari refuses more than a few changes of the address a second. */
const ADDRESS_DELAY_MS = 350;

function heatLegend({ lowest, highest }: HeatScale): HTMLElement {
  const swatches = HEAT_COLOURS.map((colour) => withStyle(element('i'), { background: cssColour(colour) }));
  return element('span', { class: 'legend' }, `${shortNumber(lowest, 6)} `, ...swatches, ` ${shortNumber(highest, 6)}`);
}

/** One match: the board, scores, timeline and log, all at the same turn. */
export class Replay implements PageView {
  readonly root: HTMLElement;
  private readonly match: Match;
  private readonly logs: LogStore;
  private readonly playback: Playback;
  private readonly board: Board;
  private readonly log: LogPanel;
  private readonly controls: Controls;
  private readonly outcome: OutcomePanel;
  private readonly caption = element('p', { class: 'caption' });
  private readonly scores = element('div', { class: 'scrolls' });
  private readonly layers: Layers = { danger: false, drawings: true };
  private readonly closing = new AbortController();
  private addressTimer = 0;

  constructor(packed: PackedMatch, title: string, back?: Child) {
    const { match, logs } = unpackMatch(packed);
    const { layers } = this;
    const incidents: Incident[] = incidentsOf(match);
    const changed = (): void => this.show();
    const playback = new Playback(match.timeline, { moved: changed, wantsTurn: () => false });
    const jumpTo = (turn: number): void => playback.jumpTo(turn);
    const toggle = (label: string, layer: 'danger' | 'drawings'): Toggle => ({
      label,
      isOn: () => layers[layer],
      flip() {
        layers[layer] = !layers[layer];
        changed();
      },
    });
    const toggles = [toggle('Danger', 'danger'), toggle('Drawings', 'drawings')];
    const { width, height } = match.timeline.latest;
    this.match = match;
    this.logs = logs;
    this.playback = playback;
    this.board = new Board(width, height, (cell) => {
      layers.cursor = cell?.x === layers.cursor?.x && cell?.y === layers.cursor?.y ? undefined : cell;
      changed();
    });
    this.log = new LogPanel(logs, match.shownNames, { changed, jumpTo });
    this.controls = new Controls(match, playback, incidents, toggles.slice(0, logs.hasDrawn.includes(true) ? 2 : 1));
    this.outcome = new OutcomePanel(match, incidents, jumpTo);
    const { map, seed } = match.setup;
    const about = element('span', { class: 'muted' }, seed === null ? map.name : `${map.name}, seed ${seed}`);
    const showHelp = (): void => help.showModal();
    this.root = element(
      'main',
      { class: 'replay' },
      element('header', {}, back, element('h1', {}, title), about, button('Keys', showHelp, { class: 'wide help' })),
      element('section', { class: 'panel arena' }, this.board.root, this.caption, this.controls.root),
      element('div', { class: 'side' }, panel('Scores', 'scores', this.scores), this.outcome.root, this.log.root),
    );
    const { root, log, controls, outcome } = this;
    const bindings = replayKeys({ root, match, incidents, playback, layers, log, controls, outcome, showHelp });
    const help = root.appendChild(helpDialog(bindings));
    const onKey = (event: KeyboardEvent): void => {
      if (handleKey(event, bindings)) changed();
    };
    document.addEventListener('keydown', onKey, { signal: this.closing.signal });
  }

  opened(): void {
    const { turn } = currentRoute();
    scrollTo(0, 0);
    this.playback.jumpTo(turn ?? this.match.setup.firstTurn);
    if (turn === undefined) this.controls.togglePause();
  }

  close(): void {
    this.playback.pause();
    this.board.close();
    this.closing.abort();
    clearTimeout(this.addressTimer);
  }

  private show(): void {
    const { match, logs, layers } = this;
    const { turn, playing, speed } = this.playback;
    const frame = frameAt(match.timeline, turn);
    const seat = this.log.filter.seat ?? logs.hasDrawn.indexOf(true);
    const sketch = layers.drawings && seat >= 0 ? logs.sketch(seat, turn) : undefined;
    const scene = { frame, sketch, showsDanger: layers.danger, cursor: layers.cursor };
    this.board.show(scene, playing ? Math.min(250, 1000 / speed) : STEP_GLIDE_MS);
    fill(this.caption, this.captionOf(frame, seat, sketch));
    const plots = plotCharts(logs.plots[seat] ?? [], turn, match.timeline.turns);
    fill(this.scores, [
      scoresTable(match, frame.state),
      pointsChart(match, turn),
      element('div', { class: 'plots' }, ...plots),
    ]);
    this.controls.show();
    this.outcome.show(turn);
    this.log.show(turn);
    clearTimeout(this.addressTimer);
    const updateAddress = (): void => history.replaceState(null, '', linkTo({ ...currentRoute(), turn }));
    if (!playing) this.addressTimer = window.setTimeout(updateAddress, ADDRESS_DELAY_MS);
  }

  private captionOf(frame: Frame, seat: number, sketch: Sketch | undefined): Child[] {
    const { shownNames } = this.match;
    const { cursor } = this.layers;
    if (cursor) {
      const sketches = shownNames.map((_, each) => this.logs.sketch(each, frame.state.turn));
      return [`${formatPoint(cursor)} ${describeCell(frame, cursor, shownNames, sketches).join('; ')}`];
    }
    const drawn = sketch && this.logs.hasDrawn[seat] && ` Drawn by ${shownNames[seat]}. `;
    return [
      element(
        'span',
        { class: 'muted' },
        'Pick a cell to learn all about it.',
        drawn,
        sketch?.heatScale && heatLegend(sketch.heatScale),
      ),
    ];
  }
}
