import * as v from 'valibot';
import { FAULT_CAUSES, FAULT_KINDS, type Fault } from '../../engine/bomber/fault.js';
import { parseMap } from '../../engine/bomber/map.js';
import {
  droppedLines,
  LOG_KINDS,
  type LogLine,
  MAX_TURNS,
  type MatchSetup,
  type PlayedTurn,
} from '../../engine/bomber/match.js';
import { formatMove, Move, parseMove } from '../../engine/bomber/move.js';
import type { GameState } from '../../engine/bomber/state.js';
import { InputError } from '../../engine/errors.js';
import { MAX_SEED } from '../../engine/random.js';
import { printable, printableLines } from '../../engine/text.js';
import { isWholeNumber } from '../../engine/whole-numbers.js';
import { checkJson, wholeNumberSchema } from '../json.js';
import { RECORDING_VERSION } from './format.js';

const COUNT = wholeNumberSchema(0, Number.MAX_SAFE_INTEGER);
const TURN_NUMBER = wholeNumberSchema(0, MAX_TURNS);
const TEXT = v.pipe(v.string(), v.transform(printable));

const HEADER = v.object({
  map: v.object({ name: TEXT, rows: v.array(v.string()) }),
  names: v.array(v.pipe(TEXT, v.regex(/^\S+$/))),
  bots: v.optional(v.array(v.object({ name: TEXT, hash: v.nullable(TEXT) }))),
  seed: v.nullable(wholeNumberSchema(0, MAX_SEED)),
  turnLimit: TURN_NUMBER,
  firstTurn: TURN_NUMBER,
  stall: v.optional(wholeNumberSchema(1, MAX_TURNS)),
  inContest: v.optional(v.boolean()),
});

const FAULT = v.object({
  seat: COUNT,
  kind: v.picklist(FAULT_KINDS),
  // A later release may know more causes.
  cause: v.fallback(v.optional(v.picklist(FAULT_CAUSES)), undefined),
  detail: v.pipe(v.string(), v.transform(printableLines)),
});

const TURN = v.object({
  scores: v.array(v.unknown()),
  moves: v.array(v.nullable(v.string())),
  ms: v.array(v.nullable(v.number())),
  faults: v.nullish(v.array(FAULT)),
});

const COLOUR = v.optional(wholeNumberSchema(0, 255));
const COLOURS = v.array(v.object({ at: COUNT, fg: COLOUR, bg: COLOUR, bold: v.optional(v.boolean()) }));

const LOG = v.object({
  log: v.array(v.tuple([v.number(), v.number(), v.picklist(LOG_KINDS), v.unknown(), v.optional(COLOURS)])),
});

function requireFit(fits: boolean, field: string): asserts fits {
  if (!fits) throw new InputError(`"${field}" does not fit this match`);
}

export function parseHeader(line: unknown): MatchSetup {
  const { version } = checkJson(v.object({ version: COUNT }), line);
  if (version > RECORDING_VERSION) {
    throw new InputError(
      `this recording is of version ${version}, newer than the ${RECORDING_VERSION} that this blastdeck reads; upgrade it`,
    );
  }
  const { map, ...setup } = checkJson(HEADER, line);
  requireFit(!setup.bots || setup.bots.length === setup.names.length, 'bots');
  return { map: parseMap(map.rows.join('\n'), 'its map', map.name), ...setup };
}

function moveOf(words: string | null): Move {
  const move = words === null || words === formatMove(Move.None) ? Move.None : parseMove(words);
  if (move === undefined) throw new InputError('a move is not valid');
  return move;
}

/** `state` is the position that the line's moves answer. */
export function parseTurn(line: { turn?: unknown }, { players, turn }: GameState): PlayedTurn & { scores: unknown[] } {
  if (line.turn !== turn) throw new InputError(`turn ${turn} should come next`);
  const fields = checkJson(TURN, line);
  for (const field of ['scores', 'moves', 'ms'] as const) requireFit(fields[field].length === players, field);
  const faults: (Fault | null)[] = fields.moves.map(() => null);
  for (const { seat, ...fault } of fields.faults ?? []) {
    requireFit(seat < players, 'faults');
    faults[seat] = { turn, ...fault };
  }
  return { moves: fields.moves.map(moveOf), times: fields.ms, faults, scores: fields.scores };
}

function isBelow(value: number, end: number): boolean {
  return isWholeNumber(value, 0, end - 1);
}

export function parseLog(line: unknown, players: number): LogLine[] {
  return checkJson(LOG, line).log.map(([turn, seat, kind, content, colours]) => {
    requireFit(isBelow(turn, MAX_TURNS + 1) && isBelow(seat, players), 'log');
    if (kind === 'dropped') return droppedLines(turn, seat, checkJson(COUNT, content));
    requireFit(typeof content === 'string', 'log');
    const text = printable(content as string);
    return colours ? { turn, seat, kind, text, colours } : { turn, seat, kind, text };
  });
}
