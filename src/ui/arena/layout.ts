import type { GameState } from '../../engine/bomber/state.js';
import { clamp, type Rect, splitColumns, splitRows } from '../terminal/geometry.js';
import { cellSizeFor } from './board/board.js';
import { MIN_CHART_HEIGHT } from './points-chart.js';

const MIN_SIDE_WIDTH = 39;
const MIN_LOG_HEIGHT = 7;
const BORDERS = 2;

export interface Panes {
  readonly board: Rect;
  readonly scores: Rect;
  /** None when the scores leave no room. */
  readonly chart?: Rect;
  readonly logs: Rect;
}

/** The board takes the largest cells that leave the other panes readable, and they share what is left. */
export function layOut(area: Rect, state: GameState): Panes {
  const scoresHeight = state.players + 1 + BORDERS;
  const tallest = area.height - Math.max(MIN_LOG_HEIGHT, Math.floor(area.height / 5));
  const widest = area.width - MIN_SIDE_WIDTH;
  const cell = cellSizeFor(state, { width: widest - BORDERS, height: tallest - BORDERS });
  const wantedHeight = Math.max(
    state.height * cell.height + BORDERS,
    scoresHeight + MIN_CHART_HEIGHT + 2,
    area.height >> 1,
  );
  const [top, logs] = splitRows(area, Math.min(tallest, wantedHeight), 'rest');
  const [board, side] = splitColumns(
    top,
    clamp(state.width * cell.width + BORDERS, Math.floor(area.width * 0.4), widest),
    'rest',
  );
  if (side.height < scoresHeight + MIN_CHART_HEIGHT) return { board, scores: side, logs };
  const [scores, chart] = splitRows(side, scoresHeight, 'rest');
  return { board, scores, chart, logs };
}
