import { bestFirst, type Match, type PlayerResult } from '../../../engine/bomber/match.js';
import { Move } from '../../../engine/bomber/move.js';
import type { GameState } from '../../../engine/bomber/state.js';
import type { Canvas } from '../../terminal/canvas.js';
import { inset, type Rect } from '../../terminal/geometry.js';
import { styled, type Text, Theme } from '../../terminal/style.js';
import { drawPanel } from '../../widgets/panel.js';
import { type TableColumn, tableHeader, tableRow } from '../../widgets/table.js';
import { inSeatColour, seatBadge } from '../seats.js';

const ROOMY_WIDTH = 52;
const STATES = {
  Alive: styled('alive', Theme.good),
  Offline: styled('off', Theme.warning),
  Dead: styled('dead', Theme.bad),
};
const MOVES: Readonly<Record<Move, Text>> = {
  [Move.Stay]: 'stay',
  [Move.Left]: 'left',
  [Move.Right]: 'right',
  [Move.Up]: 'up',
  [Move.Down]: 'down',
  [Move.Bomb]: styled('bomb', Theme.strong),
  [Move.None]: styled('none', Theme.bad),
};

export interface ScoresLook {
  /** The turn whose moves and times are listed. */
  readonly movesTurn: number;
  readonly selected: number | undefined;
  onClick(seat: number): void;
}

export function drawScores(canvas: Canvas, area: Rect, match: Match, state: GameState, look: ScoresLook): void {
  const panel = drawPanel(canvas, area, { title: 'Scores' });
  const isRoomy = panel.width >= ROOMY_WIDTH;
  const inside = isRoomy ? inset(panel, 1) : panel;
  const moves = match.timeline.moves[look.movesTurn];
  const times = match.times[look.movesTurn] ?? [];
  const timeOf = (seat: number): string =>
    String(state.isAlive(seat) && typeof times[seat] === 'number' ? Math.round(times[seat]) : '-');
  const columns: TableColumn<PlayerResult>[] = [
    { title: '#', width: String(state.players).length, align: 'right', cell: ({ rank }) => String(rank) },
    {
      title: 'Player',
      cell: ({ seat, bot }) => [
        seatBadge(seat, isRoomy ? ` ${seat} ` : `${seat}`),
        ' ',
        seat === look.selected ? styled(bot, Theme.selected) : inSeatColour(seat, bot),
      ],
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
    {
      title: 'Move',
      width: 5,
      cell: ({ seat, status }) => (status === 'Alive' && moves ? MOVES[moves[seat]] : STATES[status]),
    },
    {
      title: 'ms',
      width: Math.max(isRoomy ? 4 : 3, ...[...times.keys()].map((seat) => timeOf(seat).length)),
      align: 'right',
      cell: ({ seat }) => timeOf(seat),
    },
  ];
  const players = bestFirst(match.playersIn(state));
  canvas.writeLines(inside, [
    tableHeader(columns, inside.width),
    ...players.map((player) => tableRow(columns, player, inside.width)),
  ]);
  canvas.onMouse(inside, { click: (_x, y) => players[y - 1] && look.onClick(players[y - 1].seat) });
}
