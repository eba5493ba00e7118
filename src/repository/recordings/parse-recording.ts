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

/** Yields the logs as they come, and returns the match. Logs that are not wanted are not parsed, which is far quicker. */
export function* parseRecording(
  lines: Iterable<string>,
  source: string,
  wantsLogsAt: (turn: number) => boolean,
): Generator<LogLine[], Match> {
  let match: Match | undefined;
  let lineNumber = 0;
  // A broken line is an error only if a line end follows: one without was cut short by a kill.
  let brokenLine: number | undefined;
  try {
    for (const line of lines) {
      lineNumber++;
      if (brokenLine) throw new InputError('not a whole JSON object');
      const isSkippedLog =
        match && !wantsLogsAt(match.timeline.turns) && line.startsWith('{"log":[') && line.endsWith(']]}');
      if (isSkippedLog || line.trim() === '') continue;
      const fields = parseLine(line);
      if (!match) {
        if (fields?.format !== RECORDING_FORMAT) break;
        match = new Match(parseHeader(fields));
      } else if (!fields) brokenLine = lineNumber;
      else if ('log' in fields) yield parseLog(fields, match.setup.names.length);
      else addTurn(match, fields, source);
    }
  } catch (error) {
    throw error instanceof InputError && lineNumber > 0
      ? new InputError(`${source}: line ${brokenLine ?? lineNumber}: ${error.message}`)
      : error;
  }
  if (!match)
    throw new InputError(
      `${source}: not a recording or a transcript: its first line is not a recording's whole header`,
    );
  return match;
}
