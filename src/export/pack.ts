import type { Fault } from '../engine/bomber/fault.js';
import { excessOf } from '../engine/bomber/logs/excess.js';
import { MAX_PLAYERS } from '../engine/bomber/map.js';
import { droppedLines, type LogLine, type Match } from '../engine/bomber/match.js';
import { ownName } from '../engine/bomber/names.js';
import { MEGABYTE } from '../repository/files.js';
import type { PackedLogLine, PackedMatch } from './data.js';

/** For all seats together, so that the page can still be mailed. */
export const PAGE_LOG_MEGABYTES = 10;
/** Of a line, and of each change of colour in it. */
const OVERHEAD = 20;

const FAULT_WORDS: Readonly<Record<Fault['kind'], string>> = {
  timeout: 'it gave no move in time',
  exit: 'its program ended',
};

/** Whose output a page may hold. */
export interface LogChoice {
  readonly seats: readonly number[];
  read(): Iterable<readonly LogLine[]>;
  /** Takes out what is private. */
  clean(text: string): string;
  readonly megabytes?: number;
}

/** A bot that is over its share loses its oldest lines, as on the dashboard. */
function packLog({ seats, read, clean, megabytes = PAGE_LOG_MEGABYTES }: LogChoice): {
  log: PackedLogLine[];
  cut: number;
} {
  function* wanted(): Generator<LogLine> {
    for (const lines of read()) yield* lines.filter(({ seat }) => seats.includes(seat));
  }
  const sizeOf = ({ text, colours = [] }: LogLine): number => Buffer.byteLength(text) + OVERHEAD * (1 + colours.length);
  const sizes = new Float64Array(MAX_PLAYERS);
  for (const line of wanted()) sizes[line.seat] += sizeOf(line);
  const excess = excessOf(sizes, megabytes * MEGABYTE);
  const log: PackedLogLine[] = [];
  const cut = seats.map(() => 0);
  for (const line of wanted()) {
    const { turn, seat, kind, text, colours } = line;
    if (excess[seat] <= 0) {
      const shown = clean(text);
      // Colours are placed by the letters of the line as it was.
      log.push(colours && shown === text ? [turn, seat, kind, text, colours] : [turn, seat, kind, shown]);
    } else {
      excess[seat] -= sizeOf(line);
      cut[seats.indexOf(seat)]++;
    }
  }
  const notes = seats.flatMap((seat, index): PackedLogLine[] =>
    cut[index] > 0 ? [[0, seat, 'dropped', droppedLines(0, seat, cut[index]).text]] : [],
  );
  return { log: [...notes, ...log], cut: cut.reduce((sum, count) => sum + count, 0) };
}

/**
 * Holds only what is named here. The others' protocol names and the hashes stay behind, since a file's name may hold a site's
 * id. A fault's detail quotes the bot's output, so it goes with the log. `cut` counts the lines that had no room.
 */
export function packMatch(
  match: Match,
  names: readonly string[],
  { logs, inContest = match.setup.inContest, ownSeat }: { logs?: LogChoice; inContest?: boolean; ownSeat?: number },
): { packed: PackedMatch; cut: number } {
  const { map, seed, turnLimit, firstTurn, stall } = match.setup;
  const { log, cut } = logs ? packLog(logs) : { log: [], cut: 0 };
  const bots = names.map((name) => ({ name, hash: null }));
  // A student's bot looks for its own name in the input that their page gives them.
  const protocolNames = names.map((_, seat) =>
    seat === ownSeat ? ownName(match.setup.names, seat) : `player-${seat}`,
  );
  const packed: PackedMatch = {
    setup: { map, names: protocolNames, bots, seed, turnLimit, firstTurn, stall, inContest },
    moves: match.timeline.moves.map((moves) => moves.join('')).join(''),
    times: match.times.flatMap((times) => times.map((ms) => (ms === null ? -1 : Math.round(ms)))),
    faults: match.faults.map(
      (fault, seat) =>
        fault && {
          turn: fault.turn,
          kind: fault.kind,
          detail: logs?.seats.includes(seat) ? logs.clean(fault.detail) : FAULT_WORDS[fault.kind],
        },
    ),
    log,
  };
  return { packed, cut };
}
