import type { Frame } from '../../engine/bomber/display/frame.js';
import { clamp, type Rect, splitColumns, splitRows } from '../terminal/geometry.js';
import { axesOf, cellSizeFor } from './board/board.js';

const BORDERS = 2;
const MIN_BOARD_WIDTH = 44;
const MIN_LOG_WIDTH = 36;
const MIN_LOG_HEIGHT = 8 + BORDERS;
/** Larger cells may take this much of the width. The smallest take what they need. */
const BOARD_SHARE = 0.55;
const SMALL_CHART_HEIGHT = 5;

export interface Panes {
  readonly board: Rect;
  readonly scores: Rect;
  /** No rows high when the log cannot spare any. */
  readonly chart: Rect;
  readonly logs: Rect;
}

/** The board and the scores are on the left. The log has the right, under a small chart. */
export function layOut(area: Rect, frame: Frame, chartSize: 'none' | 'small' | 'large'): Panes {
  const hasLargeChart = chartSize === 'large';
  const axes = axesOf(frame);
  const [extraWidth, extraHeight] = [axes.width + BORDERS, axes.height + BORDERS];
  const scoresHeight = frame.state.players + 1 + BORDERS;
  const scoresFitBelow = frame.height + extraHeight + scoresHeight <= area.height;
  const tallest = area.height - (scoresFitBelow ? scoresHeight : 0);
  const cell = cellSizeFor(frame, { width: area.width * BOARD_SHARE - extraWidth, height: tallest - extraHeight });
  const boardWidth = clamp(frame.width * cell.width + extraWidth, MIN_BOARD_WIDTH, area.width - MIN_LOG_WIDTH);
  const [left, right] = splitColumns(area, boardWidth, 'rest');
  const spare = tallest - frame.height * cell.height - extraHeight;
  const chartFitsLeft = spare > SMALL_CHART_HEIGHT && !hasLargeChart;
  const [board, scoresBelow, chartLeft] = splitRows(
    left,
    'rest',
    scoresFitBelow ? scoresHeight : 0,
    chartFitsLeft ? spare : 0,
  );
  const [scoresBeside, rest] = splitRows(right, scoresFitBelow ? 0 : scoresHeight, 'rest');
  const smallHeight =
    chartFitsLeft || chartSize === 'none' || rest.height < SMALL_CHART_HEIGHT + MIN_LOG_HEIGHT ? 0 : SMALL_CHART_HEIGHT;
  const [chartRight, logs] = splitRows(rest, hasLargeChart ? Math.ceil(rest.height * 0.6) : smallHeight, 'rest');
  return {
    board,
    scores: scoresFitBelow ? scoresBelow : scoresBeside,
    chart: chartFitsLeft ? chartLeft : chartRight,
    logs,
  };
}
