import { FAULT_CAUSES, type Fault } from '../../engine/bomber/fault.js';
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
import { list, need, text, whole } from '../json.js';

export const RECORDING_FORMAT = 'blastdeck-recording';
const RECORDING_VERSION = 1;

export type Fields = Record<string, unknown>;

export function formatHeader({ map, names, bots, seed, turnLimit, firstTurn, stall, inContest }: MatchSetup): string {
  return `${JSON.stringify({ format: RECORDING_FORMAT, version: RECORDING_VERSION, map, names, bots, seed, turnLimit, firstTurn, stall, inContest })}\n`;
}

/** `state` is the position that the moves answer. */
export function formatTurn(state: GameState, { moves, times, faults }: PlayedTurn): string {
  const faultsBySeat = faults.flatMap((fault, seat) =>
    fault ? { seat, kind: fault.kind, cause: fault.cause, detail: fault.detail } : [],
  );
  return `${JSON.stringify({
    turn: state.turn,
    scores: [...state.score],
    moves: moves.map((move, seat) => (state.isAlive(seat) ? formatMove(move) : null)),
    ms: times,
    faults: faultsBySeat.length > 0 ? faultsBySeat : undefined,
  })}\n`;
}

export function formatLog(lines: readonly LogLine[]): string {
  return `${JSON.stringify({ log: lines.map(({ turn, seat, kind, text, count }) => [turn, seat, kind, count ?? text]) })}\n`;
}

export function parseHeader(fields: Fields): MatchSetup {
  const version = whole(fields.version, Number.MAX_SAFE_INTEGER, '"version"');
  if (version > RECORDING_VERSION) {
    throw new InputError(
      `this recording is of version ${version}, newer than the ${RECORDING_VERSION} that this blastdeck reads; upgrade it`,
    );
  }
  const { name, rows } = Object(fields.map) as Fields;
  const mapText = list(rows, '"map"')
    .map((row) => text(row, '"map"'))
    .join('\n');
  const names = list(fields.names, '"names"').map((label) => printable(text(label, '"names"')));
  need(
    names.every((label) => /^\S+$/.test(label)),
    '"names"',
  );
  return {
    map: parseMap(mapText, 'its map', printable(text(name, '"map"'))),
    names,
    seed: fields.seed === null ? null : whole(fields.seed, MAX_SEED, '"seed"'),
    turnLimit: whole(fields.turnLimit, MAX_TURNS, '"turnLimit"'),
    firstTurn: whole(fields.firstTurn, MAX_TURNS, '"firstTurn"'),
    bots:
      fields.bots === undefined
        ? undefined
        : list(fields.bots, '"bots"', names.length).map((bot) => ({
            name: printable(text(Object(bot).name, '"bots"')),
            hash: Object(bot).hash,
          })),
    stall: fields.stall === undefined ? undefined : whole(fields.stall, MAX_TURNS, '"stall"'),
    inContest: fields.inContest === true || undefined,
  };
}

export function parseTurn(fields: Fields, state: GameState): PlayedTurn & { scores: unknown[] } {
  const { players, turn } = state;
  if (fields.turn !== turn) throw new InputError(`turn ${turn} should come next`);
  const moves = list(fields.moves, '"moves"', players).map((words) => {
    const move = words === null || words === formatMove(Move.None) ? Move.None : parseMove(text(words, 'a move'));
    need(move !== undefined, 'a move');
    return move;
  });
  const times = list(fields.ms, '"ms"', players);
  need(
    times.every((ms) => ms === null || typeof ms === 'number'),
    '"ms"',
  );
  const faults: (Fault | null)[] = moves.map(() => null);
  for (const entry of list(fields.faults ?? [], '"faults"')) {
    const { seat, kind, cause, detail } = Object(entry) as Fields;
    need(kind === 'timeout' || kind === 'exit', "a fault's kind");
    faults[whole(seat, players - 1, "a fault's seat")] = {
      turn,
      kind,
      cause: FAULT_CAUSES.find((known) => known === cause),
      detail: printableLines(text(detail, "a fault's detail")),
    };
  }
  return { moves, times, faults, scores: list(fields.scores, '"scores"', players) };
}

export function parseLog(fields: Fields, players: number): LogLine[] {
  return list(fields.log, '"log"').map((entry) => {
    const [rawTurn, rawSeat, rawKind, content] = list(entry, 'a log entry', 4);
    const [turn, seat] = [
      whole(rawTurn, MAX_TURNS, "a log entry's turn"),
      whole(rawSeat, players - 1, "a log entry's seat"),
    ];
    const kind = LOG_KINDS.find((known) => known === rawKind);
    need(kind, "a log entry's kind");
    if (kind === 'dropped')
      return droppedLines(turn, seat, whole(content, Number.MAX_SAFE_INTEGER, 'a count of dropped lines'));
    return { turn, seat, kind, text: printable(text(content, "a log entry's text")) };
  });
}
