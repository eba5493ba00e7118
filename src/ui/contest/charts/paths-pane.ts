import { PLOT_COLOURS } from '../../../engine/bomber/display/colours.js';
import type { Canvas } from '../../terminal/canvas.js';
import { inset, type Rect, splitColumns, splitRows } from '../../terminal/geometry.js';
import { widthOf } from '../../terminal/glyphs.js';
import { lineChart, MIN_CHART_HEIGHT } from '../../terminal/line-chart.js';
import { styled, type Text, Theme } from '../../terminal/style.js';
import { drawPanel } from '../../widgets/panel.js';
import { sparkline } from '../../widgets/sparkline.js';
import { fit } from '../../widgets/text.js';

const NARROWEST_CHART = 26;
const BORDERS = 2;

/** How one number has moved. */
export interface Path {
  readonly title: string;
  readonly note: string;
  /** At least two. */
  readonly values: readonly number[];
  readonly labels: readonly string[];
  /** The scale's ends, if not those of the values. */
  readonly range?: readonly [number, number];
}

function colourOf(index: number): number {
  return PLOT_COLOURS[index % PLOT_COLOURS.length];
}

/** A chart for each path, or a row for each where charts do not fit. */
export class PathsPane {
  private drawn: { key: string; charts: Text[][] } = { key: '', charts: [] };

  constructor(private readonly title: string) {}

  draw(canvas: Canvas, area: Rect, paths: readonly Path[]): void {
    const columns = Math.ceil(paths.length / Math.max(1, Math.floor(area.height / (MIN_CHART_HEIGHT + BORDERS))));
    if (area.height < MIN_CHART_HEIGHT + BORDERS || area.width < columns * NARROWEST_CHART)
      return this.drawRows(canvas, area, paths);
    const shares = (count: number): 'rest'[] => Array(count).fill('rest');
    const places = splitRows(area, ...shares(Math.ceil(paths.length / columns))).flatMap((row) =>
      splitColumns(row, ...shares(columns)),
    );
    const insides = paths.map(({ title, note }, at) => drawPanel(canvas, places[at], { title, note }));
    const key = JSON.stringify([area, paths]);
    if (key !== this.drawn.key) {
      const charts = paths.map(({ values, labels, range }, at) =>
        lineChart([{ values, colour: colourOf(at) }], labels, insides[at].width, insides[at].height, range),
      );
      this.drawn = { key, charts };
    }
    for (const [at, inside] of insides.entries()) canvas.writeLines(inside, this.drawn.charts[at]);
  }

  private drawRows(canvas: Canvas, area: Rect, paths: readonly Path[]): void {
    const inside = inset(drawPanel(canvas, area, { title: this.title }), 1);
    const widest = (texts: string[]): number =>
      Math.min(Math.max(...texts.map(widthOf)) + 1, Math.floor(inside.width / 2.5));
    const [titleWidth, noteWidth] = [widest(paths.map(({ title }) => title)), widest(paths.map(({ note }) => note))];
    const room = Math.max(0, inside.width - titleWidth - noteWidth);
    const rows = paths.map(({ title, note, values, range }, at): Text => {
      const bars = Array.from({ length: room }, (_, column) => values[Math.floor((column * values.length) / room)]);
      return [
        ...fit(title, titleWidth),
        styled(sparkline(bars, canvas.abilities, range), { fg: colourOf(at) }),
        styled(` ${note}`, Theme.muted),
      ];
    });
    const hidden = rows.length - inside.height + 1;
    canvas.writeLines(
      inside,
      hidden > 1 ? [...rows.slice(0, -hidden), styled(`and ${hidden} more in a taller window`, Theme.muted)] : rows,
    );
  }
}
