import type { GameResult } from '../../../engine/contest/result.js';
import type { Canvas } from '../../terminal/canvas.js';
import type { Rect } from '../../terminal/geometry.js';
import type { Text } from '../../terminal/style.js';

/** Which games a broadcast shows, and the contest as far as its audience knows it. It draws nothing that was not told. */
export interface Programme {
  /** The audience knows the end. */
  readonly isOver: boolean;
  /** It waits for a key before the next game. */
  readonly hasBreak: boolean;
  /** What the games between two breaks are called. */
  readonly partNoun: string;
  /** The game to show now. Undefined while there is none yet. */
  next(): number | undefined;
  /** The audience has seen that game's end. Gives what it means for the contest. */
  tell(result: GameResult): Text;
  /** Tells the results up to the next break, as far as there are any. */
  skipPart(): void;
  /** For the top line, while `game` is shown. */
  headline(game: number): Text;
  /** The standings or the bracket, beside `game`. Returns the room that is left. */
  drawTable(canvas: Canvas, area: Rect, game: number): Rect;
  /** The whole screen, in a break and at the end. */
  drawCard(canvas: Canvas, area: Rect): void;
  close?(): void;
}
