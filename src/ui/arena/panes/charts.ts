import { PLOT_COLOURS, SEAT_COLOURS } from '../../../engine/bomber/display/colours.js';
import { shortNumber } from '../../../engine/bomber/display/numbers.js';
import { type PlotSeries, plotValueAt, plotValueOn } from '../../../engine/bomber/logs/plots.js';
import type { Match } from '../../../engine/bomber/match.js';
import type { Timeline } from '../../../engine/bomber/timeline.js';
import type { Abilities, Canvas } from '../../terminal/canvas.js';
import { type Rect, splitColumns, splitRows } from '../../terminal/geometry.js';
import { widthOf } from '../../terminal/glyphs.js';
import { lineChart, MIN_CHART_HEIGHT, type Series } from '../../terminal/line-chart.js';
import { styled, type Text, Theme } from '../../terminal/style.js';
import { drawPanel } from '../../widgets/panel.js';
import { sparkline } from '../../widgets/sparkline.js';
import { fit } from '../../widgets/text.js';

const MAX_NAME_WIDTH = 12;
const VALUE_WIDTH = 6;
const MIN_COLUMN_WIDTH = 29;
const MAX_SMALL_ROWS = 4;
const BORDERS = 2;

/** A chart of one row. */
interface Strip {
  readonly name: string;
  readonly value: number | undefined;
  readonly colour: number;
  bars(count: number): string;
}

function columnsIn(width: number, strips: number): number {
  return strips > 1 && width - BORDERS >= 2 * MIN_COLUMN_WIDTH ? 2 : 1;
}

/** For a row for each of `strips` players and plots. */
export function smallChartHeight(width: number, strips: number): number {
  return BORDERS + Math.min(MAX_SMALL_ROWS, Math.ceil(strips / columnsIn(width, strips)));
}

function plotColour(index: number): number {
  return PLOT_COLOURS[index % PLOT_COLOURS.length];
}

/** The whole match so far, all on one scale. */
function pointStrips({ timeline, shownNames }: Match, turn: number, abilities: Abilities): Strip[] {
  const scale = [0, Math.max(1, ...timeline.scores.map((points) => points[turn]))];
  return timeline.scores.map((points, seat) => ({
    name: shownNames[seat],
    value: points[turn],
    colour: SEAT_COLOURS[seat],
    bars(room): string {
      const count = Math.min(room, turn + 1);
      const values = Array.from(
        { length: count },
        (_, column) => points[Math.ceil(((column + 1) * (turn + 1)) / count) - 1],
      );
      return sparkline(values, abilities, scale);
    },
  }));
}

/** A bar for each of the latest turns. */
function plotStrips(plots: readonly PlotSeries[], turn: number, abilities: Abilities): Strip[] {
  return plots.map((plot, index) => ({
    name: plot.name,
    value: plotValueAt(plot, turn),
    colour: plotColour(index),
    bars(room): string {
      const count = Math.min(room, turn + 1);
      return sparkline(
        Array.from({ length: count }, (_, column) => plotValueOn(plot, turn + 1 - count + column)),
        abilities,
      );
    },
  }));
}

function drawStrips(canvas: Canvas, area: Rect, title: string, strips: readonly Strip[]): void {
  const columns = strips.length > area.height - BORDERS ? columnsIn(area.width, strips.length) : 1;
  const hidden = strips.length - columns * (area.height - BORDERS);
  const inside = drawPanel(canvas, area, {
    title,
    note: hidden > 0 ? styled(`t: ${hidden} more`, Theme.muted) : undefined,
  });
  const rows = Math.min(inside.height, Math.ceil(strips.length / columns));
  for (const [index, box] of splitColumns(inside, ...Array<'rest'>(columns).fill('rest')).entries()) {
    const shown = strips.slice(index * rows, (index + 1) * rows);
    const nameWidth = Math.min(MAX_NAME_WIDTH, Math.max(0, ...shown.map(({ name }) => widthOf(name))));
    const rowOf = ({ name, value, colour, bars }: Strip): Text => [
      ' ',
      ...fit(styled(name, { fg: colour }), nameWidth),
      styled(` ${(value === undefined ? '-' : shortNumber(value, VALUE_WIDTH)).padStart(VALUE_WIDTH)} `, Theme.strong),
      styled(bars(Math.max(0, box.width - nameWidth - VALUE_WIDTH - 4)), { fg: colour }),
    ];
    canvas.writeLines(box, shown.map(rowOf));
  }
}

/**
 * At most about `count` turns at a round distance, from `first` to `last` or just past it. They stay the same for
 * several turns, and so, mostly, does the chart, which is slow to draw.
 */
function spread(first: number, last: number, count: number): number[] {
  const least = Math.max(1, (last - first) / count);
  const unit = 10 ** Math.floor(Math.log10(least));
  const step = unit * ([1, 2, 5].find((factor) => unit * factor >= least) ?? 10);
  return Array.from({ length: Math.max(1, Math.ceil((last - first) / step)) + 1 }, (_, index) => first + index * step);
}

/** The points and one bot's plots, up to the turn on screen: small, or one of them large. */
export class ChartPane {
  /** 0 is the points, and the plots follow. None while all are small. */
  private large: number | undefined;
  private drawn: { key: string; rows: Text[] } = { key: '', rows: [] };

  get isLarge(): boolean {
    return this.large !== undefined;
  }

  showNext(plots: readonly PlotSeries[]): void {
    const next = (this.large ?? -1) + 1;
    this.large = next > plots.length ? undefined : next;
  }

  showPlot(index: number): void {
    this.large = index + 1;
  }

  shrink(): void {
    this.large = undefined;
  }

  /** Lines are drawn only where they can be told apart. With less room, each player and plot gets a row. */
  draw(canvas: Canvas, area: Rect, match: Match, plots: readonly PlotSeries[], turn: number): void {
    if (area.height === 0) return;
    canvas.onMouse(area, { click: () => this.showNext(plots) });
    if (this.large && plots[this.large - 1]) return this.drawPlot(canvas, area, plots, this.large - 1, turn);
    if (this.isLarge) return this.drawPoints(canvas, area, match.timeline, turn);
    const own = plotStrips(plots, turn, canvas.abilities);
    const [top, bottom] = splitRows(area, 'rest', plots.length > 0 ? smallChartHeight(area.width, plots.length) : 0);
    if (top.height - BORDERS >= MIN_CHART_HEIGHT) {
      this.drawPoints(canvas, top, match.timeline, turn);
      return void (plots.length > 0 && drawStrips(canvas, bottom, 'Plots', own));
    }
    const all = [...pointStrips(match, turn, canvas.abilities), ...own];
    if (plots.length === 0) return drawStrips(canvas, area, 'Points', all);
    const allFit = all.length <= columnsIn(area.width, all.length) * (area.height - BORDERS);
    // The scores have the points too, so the plots come first when some must go.
    drawStrips(
      canvas,
      area,
      allFit ? 'Points and plots' : 'Plots and points',
      allFit ? all : [...own, ...all.slice(0, -own.length)],
    );
  }

  private drawPoints(canvas: Canvas, area: Rect, { scores }: Timeline, turn: number): void {
    const inside = drawPanel(canvas, area, { title: 'Points' });
    const turns = spread(0, turn, 2 * inside.width);
    const series = scores.map((points, seat) => ({
      values: turns.map((at) => points[Math.min(at, turn)]),
      colour: SEAT_COLOURS[seat],
    }));
    this.drawLines(canvas, inside, series, turns);
  }

  private drawPlot(canvas: Canvas, area: Rect, plots: readonly PlotSeries[], index: number, turn: number): void {
    const plot = plots[index];
    const now = plotValueAt(plot, turn);
    const inside = drawPanel(canvas, area, {
      title: now === undefined ? plot.name : `${plot.name}: ${shortNumber(now, 12)}`,
    });
    if (now === undefined)
      return canvas.writeLines(inside, [
        styled(plot.turns.length > 0 ? ` first plotted on turn ${plot.turns[0]}` : ' no value yet', Theme.muted),
      ]);
    const turns = spread(plot.turns[0], turn, 2 * inside.width);
    this.drawLines(
      canvas,
      inside,
      [{ values: turns.map((at) => plotValueAt(plot, Math.min(at, turn)) ?? 0), colour: plotColour(index) }],
      turns,
    );
  }

  private drawLines(canvas: Canvas, area: Rect, series: readonly Series[], turns: readonly number[]): void {
    const key = JSON.stringify([area, series, turns]);
    if (key !== this.drawn.key)
      this.drawn = { key, rows: lineChart(series, turns.map(String), area.width, area.height) };
    canvas.writeLines(area, this.drawn.rows);
  }
}
