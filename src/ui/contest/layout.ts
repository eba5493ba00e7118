import { clamp, type Rect, splitColumns, splitRows } from '../terminal/geometry.js';

/** In the order of Tab. */
export const PANES = ['standings', 'games', 'headToHead'] as const;

export type PaneName = (typeof PANES)[number];

const WIDE = 150;
const PANEL_ROWS = 3;

/** Where the panes of the results screen go. One that has no room is left out until it has the focus. */
export function layOut(body: Rect, bots: number, focus: PaneName): Partial<Record<PaneName, Rect>> {
  const rowsWanted = bots + PANEL_ROWS;
  const isLargeField = rowsWanted > body.height / 2;
  if (focus === 'headToHead' && (body.width < WIDE || isLargeField)) return { headToHead: body };
  if (body.width < WIDE) {
    const most = Math.floor(body.height * (focus === 'games' ? 0.35 : 0.7));
    const [standings, games] = splitRows(body, clamp(rowsWanted, PANEL_ROWS + 2, most), 'rest');
    return { standings, games };
  }
  const [left, right] = splitColumns(body, Math.floor(body.width * 0.6), 'rest');
  const [top, bottom] = splitRows(isLargeField ? right : left, 'rest', 'rest');
  return isLargeField
    ? { standings: left, games: top, headToHead: bottom }
    : { standings: top, games: right, headToHead: bottom };
}
