// @ts-expect-error: the package has no types for one widget's file
import UntypedLine from 'blessed-contrib/lib/widget/charts/line.js';
import { shortNumber } from '../../engine/bomber/display/numbers.js';
import { shareOf } from '../../engine/bomber/display/sketch.js';
import { type Span, styled, Theme } from './style.js';

export interface Series {
  readonly values: readonly number[];
  readonly colour: number;
}

interface ContribLine {
  canvasSize: { width: number; height: number };
  readonly ctx: {
    readonly _canvas: { frame(): string };
    clearRect(): void;
    fillText(text: string, x: number, y: number): void;
  };
  calcSize(): void;
  emit(event: 'attach'): void;
  setData(series: { x: readonly string[]; y: readonly number[]; style: { line: number } }[]): void;
  destroy(): void;
}

const Line: new (options: object) => ContribLine = UntypedLine;

// biome-ignore lint/suspicious/noControlCharactersInRegex: the widget's frame is coloured with escapes
const COLOURED_RUN = /(?:\x1b\[(?:38;5;(\d+)|\d+)m)?(?:\x1b\[49m)?([^\x1b]*)/g;
/** The widget draws in dots, 2 by 4 to a character. It puts its lowest value so many above the bottom, and its highest 2 above the top. */
const BOTTOM_DOTS = 13;
const MIN_HEIGHT_FOR_AXIS = 6;
const MAX_LABEL_WIDTH = 6;

/**
 * blessed-contrib's line chart as rows of text. A screen must be open. The widget is never attached: it would parse
 * its own frame again on every render, and it does not survive a resize.
 */
export function lineChart(
  series: readonly Series[],
  labels: readonly string[],
  width: number,
  height: number,
): Span[][] {
  const all = series.flatMap(({ values }) => values);
  const [lowest, highest] = [Math.min(...all), Math.max(...all)];
  const range = { lowest, highest: highest > lowest ? highest : lowest + 1 };
  const levels = height > 8 ? [0, 0.5, 1] : [0, 1];
  const texts = levels.map((share) => shortNumber(range.lowest * (1 - share) + range.highest * share, MAX_LABEL_WIDTH));
  const labelWidth = Math.max(3, ...texts.map((text) => text.length));
  // A low chart has no rows for the turns' axis, so that is drawn below what is kept.
  const dots = 4 * height + (height < MIN_HEIGHT_FOR_AXIS ? BOTTOM_DOTS - 1 : 4);
  const span = dots - BOTTOM_DOTS;
  const muted = Theme.muted.fg;
  const chart = new Line({
    maxY: (span + 2.01) / span,
    numYLabels: 1,
    xPadding: 2 * labelWidth + 2,
    style: { text: muted, baseline: muted },
  });
  // Its own sizing leaves wide margins.
  chart.calcSize = () => {
    chart.canvasSize = { width: width * 2, height: dots };
  };
  chart.emit('attach');
  const { ctx } = chart;
  // The canvas is new, and clearing it dot by dot would cost more than drawing on it.
  ctx.clearRect = () => {};
  // It gets the values scaled to 0..1, since it hangs on huge ones and labels small ones "0.00". So the labels are ours.
  const write = ctx.fillText.bind(ctx);
  ctx.fillText = (text, x, y) => x > 2 * labelWidth && write(text, x, y);
  chart.setData(
    series.map(({ values, colour }) => ({
      x: labels,
      y: values.map((value) => shareOf(value, range)),
      style: { line: colour },
    })),
  );
  for (const [index, share] of levels.entries())
    write(texts[index].padStart(labelWidth), 0, Math.round(span * (1 - share)));
  const rows = ctx._canvas.frame().split('\n').slice(0, height);
  chart.destroy();
  return rows.map((row) =>
    [...row.matchAll(COLOURED_RUN)].flatMap(([, colour, text]) =>
      text ? styled(text, { fg: Number(colour ?? muted) }) : [],
    ),
  );
}
