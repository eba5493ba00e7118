import { Move } from '../../engine/bomber/move.js';
import type { Binding } from '../view.js';
import type { LiveMatch } from './live-match.js';
import type { Playback } from './playback.js';

export const HUMAN_SPEED = 4;
const MOVES: Record<string, Move> = {
  left: Move.Left,
  h: Move.Left,
  right: Move.Right,
  l: Move.Right,
  up: Move.Up,
  k: Move.Up,
  down: Move.Down,
  j: Move.Down,
};

export function humanKeys({ keyboard, match }: LiveMatch, playback: Playback): Binding[] {
  const press = (move: Move): void => {
    const isFirst = !keyboard.hasMoved;
    keyboard.press(move);
    if (playback.turn < match.timeline.turns) playback.jumpTo(match.timeline.turns);
    // Paused, the game goes a turn a key, which gives time to think.
    if (isFirst) playback.play();
    else if (!playback.playing) playback.stepForward();
  };
  return [
    { keys: Object.keys(MOVES), label: '←↓↑→', hint: 'move', run: (key) => press(MOVES[key]) },
    { keys: ['b', 'enter'], hint: 'bomb', help: 'drop a bomb (also Enter)', run: () => press(Move.Bomb) },
  ];
}
