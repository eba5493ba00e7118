import { createInterface } from 'node:readline';
import { formatMove, type Move } from '../src/engine/bomber/move.js';
import { inferOwners } from '../src/engine/bomber/owners.js';
import { parseState } from '../src/engine/bomber/parse-state.js';
import type { GameState } from '../src/engine/bomber/state.js';

/** Chooses the move of `seat`. It may keep or change `state`. */
export type Strategy = (state: GameState, seat: number) => Move;

/** The seed that the referee gave this bot, so that a match repeats. */
export function botSeed(): number {
  return Number(process.env.BLASTDECK_SEED) || 0;
}

function ownSeat(names: readonly string[], name: string | undefined): number {
  const { BLASTDECK_SEAT, BLASTDECK_NAME } = process.env;
  if (BLASTDECK_SEAT) return Number(BLASTDECK_SEAT);
  const seat = names.indexOf(BLASTDECK_NAME ?? name ?? '');
  if (seat < 0) throw new Error('cannot tell which player this bot is: set BLASTDECK_SEAT');
  return seat;
}

/**
 * Plays over standard input and output until the input ends. Each state comes with its bombs' owners inferred from the
 * turns before. `name` finds the seat when no referee set it, as when a saved input is piped in.
 */
export async function runBot(strategy: Strategy, name?: string): Promise<void> {
  let text = '';
  let previous: GameState | undefined;
  for await (const line of createInterface({ input: process.stdin })) {
    if (line.trim() !== 'END') {
      text += `${line}\n`;
      continue;
    }
    const { state, names } = parseState(text);
    text = '';
    inferOwners(state, previous);
    previous = state.clone();
    process.stdout.write(`>> ${formatMove(strategy(state, ownSeat(names, name)))}\n`);
  }
}
