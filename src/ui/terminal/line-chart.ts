// @ts-expect-error: the package has no types for one widget's file
import UntypedLine from 'blessed-contrib/lib/widget/charts/line.js';
import { type Span, styled, Theme } from './style.js';

export interface Series {
  readonly values: readonly number[];
  readonly colour: number;
}

interface ContribLine {
  canvasSize: { width: number; height: number };
  readonly ctx: { readonly _canvas: { frame(): string }; clearRect(): void };
  calcSize(): void;
  emit(event: 'attach'): void;
  setData(series: { x: readonly string[]; y: readonly number[]; style: { line: number } }[]): void;
  destroy(): void;
}

const Line: new (options: object) => ContribLine = UntypedLine;

// biome-ignore lint/suspicious/noControlCharactersInRegex: the widget's frame is coloured with escapes
const COLOURED_RUN = /(?:\x1b\[(?:38;5;(\d+)|\d+)m)?(?:\x1b\[49m)?([^\x1b]*)/g;

function roundedUp(value: number, steps: number): number {
  const unit = 10 ** Math.floor(Math.log10(Math.max(10, value / steps)));
  return Math.max(1, Math.ceil(value / steps / unit)) * unit * steps;
}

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
  const steps = Math.max(1, Math.min(5, (height - 2) >> 1));
  const highest = Math.max(...series.map(({ values }) => Math.max(...values)));
  const muted = Theme.muted.fg;
  const chart = new Line({
    maxY: roundedUp(highest * 1.1, steps),
    numYLabels: steps,
    wholeNumbersOnly: true,
    xPadding: 1,
    style: { text: muted, baseline: muted },
  });
  // Its own sizing leaves wide margins, and its last row is always empty.
  chart.calcSize = () => {
    chart.canvasSize = { width: width * 2, height: (height + 1) * 4 };
  };
  chart.emit('attach');
  // The canvas is new, and clearing it dot by dot would cost more than drawing on it.
  chart.ctx.clearRect = () => {};
  chart.setData(series.map(({ values, colour }) => ({ x: labels, y: values, style: { line: colour } })));
  const rows = chart.ctx._canvas.frame().split('\n').slice(0, height);
  chart.destroy();
  return rows.map((row) =>
    [...row.matchAll(COLOURED_RUN)].flatMap(([, colour, text]) =>
      text ? styled(text, { fg: Number(colour ?? muted) }) : [],
    ),
  );
}
