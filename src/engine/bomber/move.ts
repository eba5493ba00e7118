/** `None` is a player that gave no move. */
export const Move = { Stay: 0, Left: 1, Right: 2, Up: 3, Down: 4, Bomb: 5, None: 6 } as const;
export type Move = (typeof Move)[keyof typeof Move];

/** Staying, then the four directions. */
export const WALKS: readonly Move[] = [Move.Stay, Move.Left, Move.Right, Move.Up, Move.Down];

const WORDS = ['STAY', 'MOVE LEFT', 'MOVE RIGHT', 'MOVE UP', 'MOVE DOWN', 'DROP BOMB', 'TIMEOUT'];

export function formatMove(move: Move): string {
  return WORDS[move];
}

/** One of the six moves that a bot can make. */
export function parseMove(words: string): Move | undefined {
  const move = WORDS.indexOf(words);
  return move < 0 || move === Move.None ? undefined : (move as Move);
}

export interface Answer {
  readonly move: Move;
  /** The words that were not understood, and so count as STAY. */
  readonly unknown?: string;
}

/** What a line of a bot's standard output plays, or nothing when it is debug text. */
export function parseAnswer(line: string): Answer | undefined {
  if (!line.startsWith('>>')) return undefined;
  const spaced = line[2] === ' ';
  const words = line.slice(spaced ? 3 : 2).trimEnd();
  const move = parseMove(words);
  if (move !== undefined) return { move };
  return spaced ? { move: Move.Stay, unknown: words } : undefined;
}
