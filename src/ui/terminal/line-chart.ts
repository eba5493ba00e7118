import blessed from 'blessed';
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
  /** The canvas that contrib's manual gives for drawing. */
  readonly ctx: { clearRect(): void };
  readonly content: string;
  setData(series: { x: readonly string[]; y: readonly number[]; style: { line: number } }[]): void;
  render(): void;
  destroy(): void;
}

const Line: new (options: object) => ContribLine = UntypedLine;

/** The least height at which lines can be told apart. */
export const MIN_CHART_HEIGHT = 7;

// biome-ignore lint/suspicious/noControlCharactersInRegex: the widget's content is coloured with escapes
const COLOURED_RUN = /(?:\x1b\[(?:38;5;(\d+)|\d+)m)?(?:\x1b\[49m)?([^\x1b]*)/g;
/** The widget leaves these characters of its box empty. */
const MARGIN = { width: 6, height: 2 };
/** It draws in dots, 2 by 4 to a character. It puts its lowest value so many above the bottom, and its highest 2 above the top. */
const BOTTOM_DOTS = 13;
const MAX_LABEL_WIDTH = 6;

/** blessed-contrib's line chart as rows of text. A screen must be open. */
export function lineChart(
  series: readonly Series[],
  labels: readonly string[],
  width: number,
  height: number,
  alsoOnScale: readonly number[] = [],
): Span[][] {
  const all = [...alsoOnScale, ...series.flatMap(({ values }) => values)];
  const [lowest, highest] = [Math.min(...all), Math.max(...all)];
  const range = { lowest, highest: highest > lowest ? highest : lowest + 1 };
  const levels = height > 8 ? [0, 0.5, 1] : [0, 1];
  const texts = levels.map((share) => shortNumber(range.lowest * (1 - share) + range.highest * share, MAX_LABEL_WIDTH));
  const labelWidth = Math.max(3, ...texts.map((text) => text.length));
  const span = 4 * (height + 1) - BOTTOM_DOTS;
  const muted = Theme.muted.fg;
  const screen = (blessed as unknown as { Screen: { global: { append(chart: ContribLine): void } } }).Screen.global;
  // Hidden, since the canvas is what falls back to ASCII and to no colour.
  const chart = new Line({
    screen,
    hidden: true,
    wrap: false,
    width: width - labelWidth + 1 + MARGIN.width,
    height: height + 1 + MARGIN.height,
    maxY: (span + 2.01) / span,
    numYLabels: 1,
    xPadding: 4,
    xLabelPadding: 4,
    style: { text: muted, baseline: muted },
  });
  screen.append(chart);
  // The canvas is new, and clearing it dot by dot takes ten times as long as drawing on it.
  chart.ctx.clearRect = () => {};
  // It gets the values scaled to 0..1, since it hangs on huge ones and labels small ones "0.00". So the labels are ours.
  chart.setData(
    series.map(({ values, colour }) => ({
      x: labels,
      y: values.map((value) => shareOf(value, range)),
      style: { line: colour },
    })),
  );
  chart.render();
  const rows = chart.content.split('\n').slice(0, height);
  chart.destroy();
  return rows.map((row, y) => {
    const label = texts.findLast((_, index) => Math.round(span * (1 - levels[index])) >> 2 === y) ?? '';
    const runs = [...row.matchAll(COLOURED_RUN)].flatMap(([, colour, text]) =>
      text ? styled(text, { fg: Number(colour ?? muted) }) : [],
    );
    // Its own label is the first character.
    return [
      styled(label.padStart(labelWidth), Theme.muted),
      ...runs.map((run, index) => (index === 0 ? styled(run.text.slice(1), run.style) : run)),
    ];
  });
}
