import { InputError, JobError, messageOf } from '../errors.js';
import { printable, quoted } from '../text.js';
import type { Fault } from './fault.js';
import { parseColours } from './logs/colours.js';
import { DEFAULT_TURNS, type LogLine, MAX_TURNS, Match } from './match.js';
import { formatMove, Move, parseAnswer, parseMove } from './move.js';
import { parseState } from './parse-state.js';
import { formatState } from './protocol.js';
import { mapOf } from './state.js';
import { GAME_ENDS } from './transcript.js';

const OUTPUT_LINE = /^\[([^\s\]]+)\]:(?: (.*))?$/s;
// The tallest state has 213 lines.
const MAX_STATE_LINES = 256;

/** Plays a transcript's moves, and holds each of its boards against what the rules give. */
class TranscriptReader {
  private match: Match | undefined;
  private section: 'between' | 'state' | 'moves' | 'ended' = 'between';
  private stateLines: string[] = [];
  private moves: Move[] = [];
  private lineNumber = 0;
  /** The turn of the last board that was read. */
  private shownTurn = -1;

  constructor(
    private readonly source: string,
    private readonly onLog: (line: LogLine) => void,
  ) {}

  read(rawLine: string): void {
    this.lineNumber++;
    const line = rawLine.trimEnd();
    const output = OUTPUT_LINE.exec(line);
    if (line === '') return;
    if (output) this.readOutput(output[1], output[2] ?? '');
    else if (/^={5,}$/.test(line)) this.beginState();
    else if (this.section === 'state') this.readStateLine(line);
    else if (this.section === 'moves' && this.match) this.readMoveLine(this.match, line);
  }

  finish(): Match {
    if (!this.match) throw new InputError(`${this.source}: not a recording or a transcript: it holds no whole turn`);
    const { setup, timeline } = this.match;
    // A transcript does not state its turn limit; where it ends tells.
    const endedByLimit = this.section === 'ended' && !timeline.latest.isOver();
    const turnLimit = endedByLimit ? timeline.turns : Math.max(DEFAULT_TURNS, timeline.turns + 1);
    const match = new Match({ ...setup, turnLimit });
    for (let turn = 0; turn < timeline.turns; turn++) match.add(this.match.playedOn(turn));
    return match;
  }

  private differs(why: string): never {
    const turn = this.match?.timeline.turns;
    throw new JobError(`${this.source}: turn ${turn} does not follow from the moves before it: ${why}`);
  }

  private refuse(why: string): never {
    throw new InputError(`${this.source}: line ${this.lineNumber}: ${why}`);
  }

  private readOutput(name: string, text: string): void {
    const seat = this.match?.setup.names.indexOf(name) ?? -1;
    const answer = parseAnswer(text);
    const isTheMove = answer !== undefined && answer.unknown === undefined;
    if (seat < 0 || isTheMove) return;
    this.onLog({ turn: this.shownTurn, seat, kind: 'stdout', ...parseColours(text) });
  }

  private beginState(): void {
    if (this.section === 'ended') this.refuse('a second match begins here; keep one match in a file');
    if (this.section === 'moves') this.refuse(`turn ${this.shownTurn} lacks the move of player ${this.moves.length}`);
    this.section = 'state';
    this.stateLines = [];
  }

  private readStateLine(line: string): void {
    if (/^-{5,}$/.test(line)) {
      this.match ??= this.startMatch();
      this.compare(this.match);
      this.section = 'moves';
      this.moves = [];
    } else if (this.stateLines.length === 0 && !this.match && !line.startsWith('TURN')) this.section = 'between';
    else if (this.stateLines.length === MAX_STATE_LINES) this.refuse('the board has no end');
    else
      this.stateLines.push(
        printable(line)
          .replaceAll('\u00a0', ' ')
          .replace(/ Active (\d+)$/, ' Alive $1'),
      );
  }

  private startMatch(): Match {
    try {
      const { state, names } = parseState(this.stateLines.join('\n'));
      if (state.turn > 0) {
        throw new InputError(`it is turn ${state.turn}; only from turn 0 does a transcript tell who owns each bomb`);
      }
      const map = mapOf(state, 'transcript');
      return new Match({ map, names, seed: null, turnLimit: MAX_TURNS, firstTurn: 0 });
    } catch (error) {
      this.refuse(`cannot start from the board that ends here: ${messageOf(error)}`);
    }
  }

  private compare({ timeline, setup }: Match): void {
    const expected = formatState(timeline.latest, setup.names).trimEnd().split('\n');
    const found = this.stateLines;
    const at = [...expected, undefined].findIndex((line, index) => line !== found[index]);
    if (at >= 0) this.differs(describeDifference(expected[at] ?? '', found[at] ?? '', at - setup.names.length - 3));
    this.shownTurn = timeline.turns;
  }

  private readMoveLine(match: Match, line: string): void {
    const { latest, turns } = match.timeline;
    if (line === GAME_ENDS) this.section = 'ended';
    const prefix = `P${this.moves.length}:`;
    if (!line.startsWith(prefix)) return;
    if (latest.isOver()) this.differs('the match was over, yet the transcript goes on');
    if (turns === MAX_TURNS) this.refuse(`a match has at most ${MAX_TURNS} turns`);
    const words = line.slice(prefix.length).trim();
    const gaveNone = !latest.isAlive(this.moves.length) || words === formatMove(Move.None);
    this.moves.push(gaveNone ? Move.None : (parseMove(words) ?? Move.Stay));
    if (this.moves.length < latest.players) return;
    const fault: Fault = { turn: turns, kind: 'timeout', detail: 'gave no move; a transcript does not tell why' };
    const faults = this.moves.map((move, seat) => (move === Move.None && latest.isAlive(seat) ? fault : null));
    match.add({ moves: this.moves, times: this.moves.map(() => null), faults });
    this.section = 'between';
  }
}

function describeDifference(expected: string, found: string, row: number): string {
  if (row < 0) return `the rules give ${quoted(expected)}, the transcript has ${quoted(found)}`;
  const [expectedCells, foundCells] = [expected, found].map((line) => line.split(/(?<=\])/));
  const x = [...expectedCells, undefined].findIndex((cell, index) => cell !== foundCells[index]);
  return `at x=${x}, y=${row} the rules give ${quoted(expectedCells[x] ?? '')}, the transcript has ${quoted(foundCells[x] ?? '')}`;
}

/**
 * Yields the logs as they come, and returns the match. `lines` are as splitting at line ends gives them: the last is
 * empty, or was cut short with the file.
 */
export function* parseTranscript(lines: Iterable<string>, source: string): Generator<LogLine[], Match> {
  const log: LogLine[] = [];
  const reader = new TranscriptReader(source, (line) => log.push(line));
  let last: string | undefined;
  for (const line of lines) {
    if (last !== undefined) reader.read(last);
    if (log.length > 0) yield log.splice(0);
    last = line;
  }
  if (last?.trimEnd() === GAME_ENDS) reader.read(last);
  return reader.finish();
}
