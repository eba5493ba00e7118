import { bestFirst, type Match, type PlayerResult } from '../../engine/bomber/match.js';
import type { GameState } from '../../engine/bomber/state.js';
import type { Canvas } from '../terminal/canvas.js';
import { inset, type Rect } from '../terminal/geometry.js';
import { styled, Theme } from '../terminal/style.js';
import { drawPanel } from '../widgets/panel.js';
import { type Column, tableHeader, tableRow } from '../widgets/table.js';
import { inSeatColour, seatBadge } from './seats.js';

const ROOMY_WIDTH = 48;
const STATES = {
  Alive: styled('alive', Theme.good),
  Offline: styled('off', Theme.warning),
  Dead: styled('dead', Theme.bad),
};

export function drawScores(canvas: Canvas, area: Rect, match: Match, state: GameState): void {
  const panel = drawPanel(canvas, area, { title: 'Scores' });
  const isRoomy = panel.width >= ROOMY_WIDTH;
  const inside = isRoomy ? inset(panel, 1) : panel;
  const times = match.times[state.turn] ?? match.times[state.turn - 1] ?? [];
  const timeOf = (seat: number): string =>
    String(state.isAlive(seat) && typeof times[seat] === 'number' ? Math.round(times[seat]) : '-');
  const columns: Column<PlayerResult>[] = [
    { title: '#', width: String(state.players).length, align: 'right', cell: ({ rank }) => String(rank) },
    {
      title: 'Player',
      cell: ({ seat, name }) => [seatBadge(seat, isRoomy ? ` ${seat} ` : `${seat}`), ' ', inSeatColour(seat, name)],
    },
    {
      title: 'Pts',
      width: Math.max(4, String(Math.max(...state.score)).length),
      align: 'right',
      cell: ({ score }) => styled(String(score), Theme.strong),
    },
    {
      title: isRoomy ? 'Bombs' : 'Bmb',
      width: Math.max(isRoomy ? 5 : 3, 2 * String(Math.max(...state.maxBombs)).length + 1),
      align: 'right',
      cell: ({ seat }) => `${state.bombsInHand[seat]}/${state.maxBombs[seat]}`,
    },
    {
      title: isRoomy ? 'Range' : 'Rg',
      width: isRoomy ? 5 : 2,
      align: 'right',
      cell: ({ seat }) => String(state.range[seat]),
    },
    { title: 'State', width: 5, cell: ({ status }) => STATES[status] },
    {
      title: 'ms',
      width: Math.max(isRoomy ? 4 : 3, ...[...times.keys()].map((seat) => timeOf(seat).length)),
      align: 'right',
      cell: ({ seat }) => timeOf(seat),
    },
  ];
  const rows = bestFirst(match.playersIn(state)).map((player) => tableRow(columns, player, inside.width));
  canvas.writeLines(inside, [tableHeader(columns, inside.width), ...rows]);
}
