import { bestFirst, type Match, type PlayerResult } from '../../engine/bomber/match.js';
import { howItWentOut } from '../../engine/bomber/narrate.js';
import type { Canvas } from '../terminal/canvas.js';
import { centred, inset, type Rect } from '../terminal/geometry.js';
import { widthOf } from '../terminal/glyphs.js';
import { styled, type Text, Theme } from '../terminal/style.js';
import { drawPanel } from '../widgets/panel.js';
import { type Column, tableHeader, tableRow } from '../widgets/table.js';
import { inSeatColour, seatBadge } from './seats.js';

function headline(match: Match, ranked: readonly PlayerResult[]): string {
  const winners = ranked.filter(({ rank }) => rank === 1).map(({ name }) => name);
  if (!match.finished) return `Cut short after turn ${match.timeline.turns}`;
  return winners.length === 1 ? `${winners[0]} wins with ${ranked[0].score} points` : `A draw: ${winners.join(', ')}`;
}

/** The ranking at the end, how each player went out, and `keys` below. */
export function drawResult(canvas: Canvas, area: Rect, match: Match, keys: Text): void {
  const ranked = bestFirst(match.result().players);
  const fates = match.setup.names.map((_, seat) => howItWentOut(match, seat) ?? 'survived');
  const nameWidth = 4 + Math.min(16, Math.max(...match.setup.names.map(widthOf), 6));
  const box = centred(
    area,
    Math.max(widthOf(keys), 15 + nameWidth + Math.max(...fates.map(widthOf))) + 4,
    ranked.length + 7,
  );
  const inside = inset(drawPanel(canvas, box, { title: 'Match over', focused: true }), 1);
  const columns: Column<PlayerResult>[] = [
    { title: 'Rank', width: 4, align: 'right', cell: ({ rank }) => `${rank}.` },
    {
      title: 'Player',
      width: nameWidth,
      cell: ({ seat, name }) => [seatBadge(seat, ` ${seat} `), ' ', inSeatColour(seat, name)],
    },
    { title: 'Points', width: 6, align: 'right', cell: ({ score }) => styled(String(score), Theme.strong) },
    { title: '', cell: ({ seat }) => ` ${fates[seat]}` },
  ];
  canvas.writeLines(inside, [
    '',
    '',
    tableHeader(columns, inside.width),
    ...ranked.map((player) => tableRow(columns, player, inside.width)),
    '',
    keys,
  ]);
  canvas.writeLines(inside, [styled(headline(match, ranked), Theme.title)], 'centre');
}
