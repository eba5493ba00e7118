import { cssColour, PLOT_COLOURS } from '../../../engine/bomber/display/colours.js';
import { describeMove } from '../../../engine/bomber/display/describe.js';
import { shortNumber } from '../../../engine/bomber/display/numbers.js';
import { type PlotSeries, plotValueAt } from '../../../engine/bomber/logs/plots.js';
import { bestFirst, type Match } from '../../../engine/bomber/match.js';
import type { GameState } from '../../../engine/bomber/state.js';
import { element, seatBadge, seatColour, svg, table, tableRow, withStyle } from '../dom.js';

const CLASSES = ['right', 'name', 'right points', 'right', 'right', '', 'wide move'];
const CHART_POINTS = 400;

export function scoresTable(match: Match, state: GameState, chosen?: number, own?: number): HTMLElement {
  const rows = bestFirst(match.playersIn(state)).map(({ seat, rank, bot, score, status }) => {
    const cells = [
      `${rank}`,
      element('span', {}, seatBadge(seat), seat === own && element('b', {}, 'You: '), bot),
      `${score}`,
      `${state.bombsInHand[seat]}/${state.maxBombs[seat]}`,
      `${state.range[seat]}`,
      status.toLowerCase(),
      describeMove(match, state.turn, seat),
    ];
    const row = tableRow(cells, CLASSES);
    row.classList.toggle('muted', !state.isAlive(seat));
    row.classList.toggle('now', seat === chosen);
    return row;
  });
  return table(['#', 'Player', 'Points', 'Bombs', 'Range', 'State', 'Move'], rows, CLASSES);
}

interface Curve {
  readonly colour: string;
  valueAt(turn: number): number | undefined;
}

/** The curves up to `turn`, on one scale, in a box as wide as the whole match. */
function chart(curves: readonly Curve[], turn: number, turns: number, label: string): SVGElement {
  const samples = Math.min(turn, CHART_POINTS);
  const sampled = Array.from({ length: samples + 1 }, (_, index) => Math.round((index * turn) / (samples || 1)));
  const values = curves.map(({ valueAt }) => sampled.map(valueAt));
  const known = values.flat().filter((value) => value !== undefined);
  const [lowest, highest] = [Math.min(0, ...known), Math.max(0, ...known)];
  const lines = curves.map(({ colour }, curve) => {
    const points = values[curve].flatMap((value, index) =>
      value === undefined ? [] : `${sampled[index]},${97 - (94 * (value - lowest)) / (highest - lowest || 1)}`,
    );
    return svg('polyline', { points: points.join(' '), stroke: colour });
  });
  const viewBox = `0 0 ${Math.max(1, turns)} 100`;
  return svg(
    'svg',
    { class: 'chart', viewBox, preserveAspectRatio: 'none', role: 'img', 'aria-label': label },
    ...lines,
  );
}

export function pointsChart({ timeline }: Match, turn: number): HTMLElement {
  const curves = timeline.scores.map(
    (scores, seat): Curve => ({ colour: seatColour(seat), valueAt: (at) => scores[at] }),
  );
  return element(
    'div',
    { class: 'plot' },
    element('span', { class: 'muted' }, 'Points'),
    chart(curves, turn, timeline.turns, 'Points over the turns'),
  );
}

/** Each on a scale of its own. */
export function plotCharts(plots: readonly PlotSeries[], turn: number, turns: number): HTMLElement[] {
  return plots.map((series, index) => {
    const colour = cssColour(PLOT_COLOURS[index]);
    const now = plotValueAt(series, turn);
    const value = withStyle(element('b', {}, now === undefined ? '-' : shortNumber(now, 8)), {
      'border-color': colour,
    });
    const curve = chart([{ colour, valueAt: (at) => plotValueAt(series, at) }], turn, turns, series.name);
    return element('div', { class: 'plot' }, element('span', {}, `${series.name} `, value), curve);
  });
}
