import type { Frame } from '../../../engine/bomber/display/frame.js';
import { clamp, type Rect, splitColumns, splitRows } from '../../terminal/geometry.js';
import { MIN_CHART_HEIGHT } from '../../terminal/line-chart.js';
import { axesOf, cellSizeFor } from '../board/board.js';

const BORDERS = 2;
const MIN_BOARD_WIDTH = 44;
const MIN_LOG_WIDTH = 36;
const MIN_LOG_HEIGHT = 8 + BORDERS;
/** Larger cells may take this much of the width. The smallest take what they need. */
const BOARD_SHARE = 0.55;
const MIN_STRIPS_HEIGHT = 2 + BORDERS;

export interface Panes {
  readonly board: Rect;
  readonly scores: Rect;
  /** No rows high when the log cannot spare any. */
  readonly chart: Rect;
  readonly logs: Rect;
}

/** The board and the scores are on the left. The log has the right, under a small chart. */
export function layOut(area: Rect, frame: Frame, chartHeight: 'large' | ((width: number) => number)): Panes {
  const hasLargeChart = chartHeight === 'large';
  const axes = axesOf(frame);
  const [extraWidth, extraHeight] = [axes.width + BORDERS, axes.height + BORDERS];
  const scoresHeight = frame.state.players + 1 + BORDERS;
  const scoresFitBelow = frame.height + extraHeight + scoresHeight <= area.height;
  const tallest = area.height - (scoresFitBelow ? scoresHeight : 0);
  const cell = cellSizeFor(frame, { width: area.width * BOARD_SHARE - extraWidth, height: tallest - extraHeight });
  const boardWidth = clamp(frame.width * cell.width + extraWidth, MIN_BOARD_WIDTH, area.width - MIN_LOG_WIDTH);
  const [left, right] = splitColumns(area, boardWidth, 'rest');
  const spare = tallest - frame.height * cell.height - extraHeight;
  const chartFitsLeft = spare > MIN_STRIPS_HEIGHT && !hasLargeChart;
  const fitsLines = spare >= MIN_CHART_HEIGHT + BORDERS;
  const [board, scoresBelow, chartLeft] = splitRows(
    left,
    'rest',
    scoresFitBelow ? scoresHeight : 0,
    chartFitsLeft ? (fitsLines ? spare : Math.min(spare, chartHeight(left.width))) : 0,
  );
  const [scoresBeside, rest] = splitRows(right, scoresFitBelow ? 0 : scoresHeight, 'rest');
  const wanted = hasLargeChart || chartFitsLeft ? 0 : Math.min(chartHeight(rest.width), rest.height - MIN_LOG_HEIGHT);
  const smallHeight = wanted > BORDERS ? wanted : 0;
  const [chartRight, logs] = splitRows(rest, hasLargeChart ? Math.ceil(rest.height * 0.6) : smallHeight, 'rest');
  return {
    board,
    scores: scoresFitBelow ? scoresBelow : scoresBeside,
    chart: chartFitsLeft ? chartLeft : chartRight,
    logs,
  };
}
