import { Move } from '../../../engine/bomber/move.js';
import type { KeyContext } from '../../key-contexts.js';
import type { Key } from '../../terminal/keys.js';
import type { DashboardState } from '../dashboard/state.js';
import { LINE } from './log.js';
import { TIME } from './time.js';

const LEFT = { move: Move.Left, x: -1, y: 0 };
const RIGHT = { move: Move.Right, x: 1, y: 0 };
const UP = { move: Move.Up, x: 0, y: -1 };
const DOWN = { move: Move.Down, x: 0, y: 1 };
const ARROWS: Record<Key, { move: Move; x: number; y: number }> = {
  left: LEFT,
  h: LEFT,
  right: RIGHT,
  l: RIGHT,
  up: UP,
  k: UP,
  down: DOWN,
  j: DOWN,
};

function toggleDrawing(dashboard: DashboardState): void {
  const { arena } = dashboard;
  arena.showsDrawing = !arena.showsDrawing;
  dashboard.say(arena.showsDrawing ? 'drawings shown' : 'drawings hidden; v shows them');
}

function play({ showing: { live, match }, playback }: DashboardState, move: Move): void {
  const isFirst = !live?.keyboard.hasMoved;
  live?.keyboard.press(move);
  if (playback.turn < match.timeline.turns) playback.jumpTo(match.timeline.turns);
  // Paused, the game goes a turn a key, which gives time to think.
  if (isFirst) playback.play();
  else if (!playback.playing) playback.stepForward();
}

export const BOARD: KeyContext<DashboardState> = {
  title: 'The board',
  isOn: ({ shown }) => !shown.forAudience,
  rows: [
    {
      keys: ['d'],
      hint: 'danger',
      help: 'in how many turns each cell burns',
      run: ({ arena }) => arena.toggleDanger(),
    },
    {
      keys: ['c'],
      hint: 'cell',
      help: 'a cursor that tells all about a cell',
      run: ({ arena }) => arena.toggleCursor(),
    },
    { keys: ['v'], hint: 'drawing', help: "hide or show the bot's drawing", run: toggleDrawing },
    {
      keys: ['t'],
      hint: 'chart',
      help: 'a large chart: the points, then each plot',
      run: (dashboard) => dashboard.chart.showNext(dashboard.plots()),
    },
  ],
};

export const CURSOR: KeyContext<DashboardState> = {
  title: 'With the cursor out',
  isOn: ({ hasCursor }) => hasCursor,
  covers: [TIME, LINE],
  rows: [
    {
      keys: Object.keys(ARROWS),
      label: '←↓↑→',
      rank: 0,
      hint: 'cell',
      help: 'move it',
      run: ({ arena }, key) => arena.moveCursor(ARROWS[key]),
    },
  ],
};

export const HUMAN: KeyContext<DashboardState> = {
  title: 'Playing as human',
  isOn: ({ showing }) => Boolean(showing.live?.humanIsPlaying),
  covers: [TIME, LINE, CURSOR],
  rows: [
    {
      keys: Object.keys(ARROWS),
      label: '←↓↑→',
      rank: 0,
      hint: 'move',
      help: 'move',
      run: (dashboard, key) => play(dashboard, ARROWS[key].move),
    },
    {
      keys: ['b', 'enter'],
      rank: 0,
      hint: 'bomb',
      help: 'drop a bomb',
      run: (dashboard) => play(dashboard, Move.Bomb),
    },
  ],
};
