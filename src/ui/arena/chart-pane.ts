import { PLOT_COLOURS, SEAT_COLOURS } from '../../engine/bomber/display/colours.js';
import { shortNumber } from '../../engine/bomber/display/numbers.js';
import { type PlotSeries, plotValueAt, plotValueOn } from '../../engine/bomber/logs/plots.js';
import type { Timeline } from '../../engine/bomber/timeline.js';
import type { Canvas } from '../terminal/canvas.js';
import { type Rect, splitColumns } from '../terminal/geometry.js';
import { widthOf } from '../terminal/glyphs.js';
import { lineChart, type Series } from '../terminal/line-chart.js';
import { styled, type Text, Theme } from '../terminal/style.js';
import { drawPanel } from '../widgets/panel.js';
import { sparkline } from '../widgets/sparkline.js';
import { fit } from '../widgets/text.js';

/** Narrower than this, a bot's plots take the place of the points. */
const ROOM_FOR_BOTH = 56;
const MAX_NAME_WIDTH = 12;
const VALUE_WIDTH = 6;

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

/** The points and one bot's plots, up to the turn on screen: small side by side, or one of them large. */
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

  draw(canvas: Canvas, area: Rect, timeline: Timeline, plots: readonly PlotSeries[], turn: number): void {
    if (area.height === 0) return;
    canvas.onMouse(area, { click: () => this.showNext(plots) });
    if (this.large && plots[this.large - 1]) return this.drawPlot(canvas, area, plots, this.large - 1, turn);
    if (this.isLarge || plots.length === 0) return this.drawPoints(canvas, area, timeline, turn);
    if (area.width < ROOM_FOR_BOTH) return this.drawSparklines(canvas, area, plots, turn);
    const [left, right] = splitColumns(area, Math.floor(area.width * 0.4), 'rest');
    this.drawPoints(canvas, left, timeline, turn);
    this.drawSparklines(canvas, right, plots, turn);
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
      return canvas.writeLines(inside, [styled(` first plotted on turn ${plot.turns[0]}`, Theme.muted)]);
    const turns = spread(plot.turns[0], turn, 2 * inside.width);
    this.drawLines(
      canvas,
      inside,
      [{ values: turns.map((at) => plotValueAt(plot, Math.min(at, turn)) ?? 0), colour: PLOT_COLOURS[index] }],
      turns,
    );
  }

  private drawLines(canvas: Canvas, area: Rect, series: readonly Series[], turns: readonly number[]): void {
    const key = JSON.stringify([area, series, turns]);
    if (key !== this.drawn.key)
      this.drawn = { key, rows: lineChart(series, turns.map(String), area.width, area.height) };
    canvas.writeLines(area, this.drawn.rows);
  }

  /** A row for each plot: its value now, and a bar for each of the latest turns. */
  private drawSparklines(canvas: Canvas, area: Rect, plots: readonly PlotSeries[], turn: number): void {
    const hidden = plots.length - (area.height - 2);
    const inside = drawPanel(canvas, area, {
      title: 'Plots',
      note: hidden > 0 ? styled(`t: ${hidden} more`, Theme.muted) : undefined,
    });
    const nameWidth = Math.min(MAX_NAME_WIDTH, Math.max(...plots.map(({ name }) => widthOf(name))));
    const count = Math.max(0, Math.min(turn + 1, inside.width - nameWidth - VALUE_WIDTH - 3));
    const rows = plots.slice(0, inside.height).map((plot, index): Text => {
      const values = Array.from({ length: count }, (_, column) => plotValueOn(plot, turn + 1 - count + column));
      const now = plotValueAt(plot, turn);
      return [
        ' ',
        ...fit(plot.name, nameWidth + 1),
        styled(`${(now === undefined ? '-' : shortNumber(now, VALUE_WIDTH)).padStart(VALUE_WIDTH)} `, Theme.strong),
        styled(sparkline(values, canvas.abilities), { fg: PLOT_COLOURS[index] }),
      ];
    });
    canvas.writeLines(inside, rows);
  }
}
