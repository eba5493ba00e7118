import type { Extent } from '../arena/board/board.js';
import { clamp, type Rect, splitColumns, splitRows } from '../terminal/geometry.js';

/** In the order of Tab. */
export const PANES = ['standings', 'games', 'headToHead'] as const;

export type PaneName = (typeof PANES)[number];
export type Places = Partial<Record<PaneName | 'board', Rect>>;

/** In cells of the board. */
export interface BoardExtent extends Extent {
  readonly scoreRows: number;
}

const WIDE = 150;
const PANEL_ROWS = 3;
const SMALLEST_GAMES: Extent = { width: 56, height: 10 };
const SMALLEST_STANDINGS = 10;
/** The largest first. */
const CELLS: readonly Extent[] = [
  { width: 6, height: 3 },
  { width: 4, height: 2 },
  { width: 3, height: 1 },
];

/** With its border, and the scores. */
function boardPanel(board: BoardExtent, cell: Extent): Extent {
  return { width: board.width * cell.width + 2, height: board.height * cell.height + 2 + board.scoreRows };
}

/** The board goes beside the games or above them, if it fits whole. */
function gamesAndBoard(area: Rect, extent: BoardExtent): Places {
  for (const { width, height } of CELLS.map((cell) => boardPanel(extent, cell))) {
    if (height <= area.height && width + SMALLEST_GAMES.width <= area.width) {
      const [games, board] = splitColumns(area, 'rest', width);
      return { games, board };
    }
    if (width <= area.width && height + SMALLEST_GAMES.height <= area.height) {
      const [board, games] = splitRows(area, height, 'rest');
      return { games, board };
    }
  }
  return { games: area };
}

/** Where the panes of the results screen go. One that has no room is hidden until it has the focus. */
export function layOut(body: Rect, standingsRows: number, focus: PaneName, board: BoardExtent): Places {
  const rowsWanted = standingsRows + PANEL_ROWS;
  const isLargeField = rowsWanted > body.height / 2;
  if (focus === 'headToHead' && (body.width < WIDE || isLargeField)) return { headToHead: body };
  if (body.width < WIDE) {
    const { width, height } = boardPanel(board, CELLS[CELLS.length - 1]);
    const hasBoard = width + SMALLEST_GAMES.width <= body.width && height + SMALLEST_STANDINGS <= body.height;
    const share = Math.floor(body.height * (focus === 'games' ? 0.35 : 0.7));
    const most = hasBoard ? Math.min(share, body.height - height) : share;
    const [standings, rest] = splitRows(body, clamp(rowsWanted, PANEL_ROWS + 2, most), 'rest');
    return { standings, ...gamesAndBoard(rest, board) };
  }
  const [left, right] = splitColumns(body, Math.floor(body.width * 0.58), 'rest');
  if (isLargeField) return { standings: left, ...gamesAndBoard(right, board) };
  const [standings, headToHead] = splitRows(left, 'rest', 'rest');
  return { standings, headToHead, ...gamesAndBoard(right, board) };
}
