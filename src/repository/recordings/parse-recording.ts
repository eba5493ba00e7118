import { type LogLine, Match } from '../../engine/bomber/match.js';
import { InputError, JobError } from '../../engine/errors.js';
import { RECORDING_FORMAT } from './format.js';
import { parseHeader, parseLog, parseTurn } from './parse-lines.js';

type Fields = Record<string, unknown>;

function parseLine(line: string): Fields | undefined {
  try {
    const value = JSON.parse(line);
    return typeof value === 'object' && value !== null ? value : undefined;
  } catch {
    return undefined;
  }
}

function addTurn(match: Match, fields: Fields, source: string): void {
  const { latest } = match.timeline;
  const played = parseTurn(fields, latest);
  const { scores } = played;
  const differs = (why: string): JobError =>
    new JobError(`${source}: turn ${latest.turn} does not follow from the moves before it: ${why}`);
  if (match.finished) throw differs('the match was over, yet the recording goes on');
  if (scores.some((score, seat) => score !== latest.score[seat])) {
    throw differs(`the rules give the scores ${latest.score.join(', ')}, the recording has ${JSON.stringify(scores)}`);
  }
  match.add(played);
}

/** Takes a recording a line at a time, so that it also serves one that is still being written. */
export class RecordingParser {
  /** Once the header has been read. */
  match: Match | undefined;
  /** The recording says that its match was stopped before the end. */
  wasStopped = false;
  private lineNumber = 0;
  /** A broken line is an error only if a line end follows: one without was cut short by a kill. */
  private brokenLine: number | undefined;

  /** Logs that are not wanted are not parsed, which is far quicker. */
  constructor(
    private readonly source: string,
    private readonly wantsLogsAt: (turn: number) => boolean = () => true,
  ) {}

  /** Gives the log that the line holds, if any. */
  read(line: string): LogLine[] | undefined {
    const { match, source } = this;
    this.lineNumber++;
    const isSkippedLog =
      match && !this.wantsLogsAt(match.timeline.turns) && line.startsWith('{"log":[') && line.endsWith(']]}');
    if (!this.brokenLine && (isSkippedLog || line.trim() === '')) return undefined;
    const fields = parseLine(line);
    if (!match && fields?.format !== RECORDING_FORMAT) throw this.noHeader();
    try {
      if (this.brokenLine) throw new InputError('not a whole JSON object');
      if (!match) this.match = new Match(parseHeader(fields));
      else if (!fields) this.brokenLine = this.lineNumber;
      else if (!('log' in fields)) addTurn(match, fields, source);
      else {
        this.wasStopped ||= fields.stopped === true;
        return parseLog(fields, match.setup.names.length);
      }
      return undefined;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(`${source}: line ${this.brokenLine ?? this.lineNumber}: ${error.message}`);
    }
  }

  finish(): Match {
    if (!this.match) throw this.noHeader();
    return this.match;
  }

  private noHeader(): InputError {
    return new InputError(
      `${this.source}: not a recording or a transcript: its first line is not a recording's whole header`,
    );
  }
}

/** Yields the logs as they come, and returns the match. */
export function* parseRecording(
  lines: Iterable<string>,
  source: string,
  wantsLogsAt: (turn: number) => boolean,
): Generator<LogLine[], Match> {
  const parser = new RecordingParser(source, wantsLogsAt);
  for (const line of lines) {
    const log = parser.read(line);
    if (log) yield log;
  }
  return parser.finish();
}
