import { costOfFaults, headlineOf, whyItEnded } from '../../../engine/bomber/display/outcome.js';
import { bestFirst, type Match, type PlayerResult } from '../../../engine/bomber/match.js';
import { howItWentOut } from '../../../engine/bomber/narrate.js';
import type { Canvas } from '../../terminal/canvas.js';
import type { Rect } from '../../terminal/geometry.js';
import { widthOf } from '../../terminal/glyphs.js';
import { styled, Theme } from '../../terminal/style.js';
import type { Binding } from '../../view.js';
import { drawHints, widthOfHints } from '../../widgets/key-help.js';
import { drawBox } from '../../widgets/panel.js';
import { type TableColumn, tableHeader, tableRow } from '../../widgets/table.js';
import { wrapAll } from '../../widgets/text.js';
import { inSeatColour, seatBadge } from '../seats.js';

const MIN_WIDTH = 60;
const MAX_WIDTH = 120;

/** The ranking at the end, why the match ended, how each player went out, and `keys` below. */
export function drawResult(canvas: Canvas, area: Rect, match: Match, keys: readonly Binding[]): void {
  const ranked = bestFirst(match.result().players);
  const fates = match.shownNames.map((_, seat) => howItWentOut(match, seat) ?? 'survived');
  const nameWidth = 4 + Math.min(area.width >> 2, Math.max(...match.shownNames.map(widthOf), 6));
  const wanted = Math.max(MIN_WIDTH, widthOfHints(keys), 15 + nameWidth + Math.max(...fates.map(widthOf)));
  const width = Math.min(wanted, MAX_WIDTH, area.width - 4);
  const cost = costOfFaults(match);
  const summary = wrapAll(
    [
      styled(headlineOf(match), Theme.title),
      ...(match.finished ? [styled(`It ended because ${whyItEnded(match)}.`, Theme.muted)] : []),
      ...(cost ? [styled(cost, Theme.warning)] : []),
      '',
    ],
    width,
  );
  const inside = drawBox(canvas, area, { title: 'Match over', width, height: summary.length + ranked.length + 3 });
  const columns: TableColumn<PlayerResult>[] = [
    { title: 'Rank', width: 4, align: 'right', cell: ({ rank }) => `${rank}.` },
    {
      title: 'Player',
      width: nameWidth,
      cell: ({ seat, bot }) => [seatBadge(seat, ` ${seat} `), ' ', inSeatColour(seat, bot)],
    },
    { title: 'Points', width: 6, align: 'right', cell: ({ score }) => styled(String(score), Theme.strong) },
    { title: '', cell: ({ seat }) => ` ${fates[seat]}` },
  ];
  canvas.writeLines(inside, summary, 'centre');
  canvas.writeLines({ ...inside, y: inside.y + summary.length, height: inside.height - summary.length }, [
    tableHeader(columns, inside.width),
    ...ranked.map((player) => tableRow(columns, player, inside.width)),
  ]);
  drawHints(canvas, { ...inside, y: inside.y + inside.height - 1 }, keys);
}
