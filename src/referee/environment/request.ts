import { formatMove, Move, parseMove, WALKS } from '../../engine/bomber/move.js';
import { InputError } from '../../engine/errors.js';
import { MAX_SEED } from '../../engine/random.js';
import { quoted } from '../../engine/text.js';
import { isWholeNumber } from '../../engine/whole-numbers.js';

/** A step has a move for each agent, or null for one that is out. */
export type Request = { readonly reset: number } | { readonly step: readonly (Move | null)[] };

const FORMS = 'a request is {"reset": SEED} or {"step": [MOVE, ...]}';

function moveFrom(value: unknown): Move | null {
  const move = typeof value === 'string' ? parseMove(value) : undefined;
  if (move !== undefined || value === null) return move ?? null;
  const found = typeof value === 'string' ? quoted(value) : `a JSON ${typeof value}`;
  throw new InputError(`${found} is not a move; the moves are ${[...WALKS, Move.Bomb].map(formatMove).join(', ')}`);
}

export function parseRequest(line: string): Request {
  let request: Record<string, unknown> | null;
  try {
    request = JSON.parse(line.trim());
  } catch {
    throw new InputError(`${quoted(line)} is not JSON; ${FORMS}`);
  }
  if (request === null || Object.keys(request).length !== 1) throw new InputError(FORMS);
  const { reset, step } = request;
  if (Array.isArray(step)) return { step: step.map(moveFrom) };
  if (reset === undefined) throw new InputError(FORMS);
  if (typeof reset === 'number' && isWholeNumber(reset, 0, MAX_SEED)) return { reset };
  throw new InputError(`reset takes a seed: a whole number from 0 to ${MAX_SEED}`);
}
