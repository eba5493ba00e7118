import type { LogView, ShownLine } from '../../../engine/bomber/logs/view.js';

/** What the panes of a log stand on. */
export interface LogStage {
  readonly view: LogView;
  /** The board on screen. */
  readonly turn: number;
  /** The turn that a turn view shows: the one before, while a running match waits for its answers. */
  readonly answeredTurn: number;
  jumpTo(turn: number): void;
}

/** How many rows a line takes. */
export type HeightOf = (line: ShownLine) => number;

/** So many lines stay above a hit. The rest of the pane is for what follows it. */
export const LINES_ABOVE_HIT = 2;

/** Which lines a pane shows, and which of them is chosen. */
export interface Scroller {
  readonly chosen: ShownLine | undefined;
  /** The lines that it last showed at once. */
  readonly page: number;
  /** Chooses the next or previous line. With none chosen, it chooses one on screen. */
  move(direction: 1 | -1): void;
  /** Also by Infinity, to either end. */
  scroll(by: number): void;
  choose(line: ShownLine): void;
  /** Chooses it, and scrolls to what follows it. */
  showHit(line: ShownLine): void;
  release(): void;
  visible(height: number, heightOf: HeightOf): readonly ShownLine[];
}

/** The first lines that fit. The very first is taken even if it does not. */
export function fitting(lines: Iterable<ShownLine>, height: number, heightOf: HeightOf): ShownLine[] {
  const taken: ShownLine[] = [];
  let room = height;
  for (const line of lines) {
    room -= heightOf(line);
    if (room >= 0 || taken.length === 0) taken.push(line);
    if (room <= 0) break;
  }
  return taken;
}
