import { gunzipSync } from 'node:zlib';
import { type LogLine, Match } from '../../engine/bomber/match.js';
import { parseTranscript } from '../../engine/bomber/parse-transcript.js';
import { InputError, JobError, messageOf } from '../../engine/errors.js';
import { errorCode, isFolder, linesOf, MEGABYTE, readBytes } from '../files.js';
import { type Fields, parseHeader, parseLog, parseTurn, RECORDING_FORMAT } from './format.js';

const MATCH_FILE_MEGABYTES = 256;
const Z_SYNC_FLUSH = 2;

export type MatchFileKind = 'recording' | 'transcript';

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
  const { scores, ...played } = parseTurn(fields, latest);
  const differs = (why: string): JobError =>
    new JobError(`${source}: turn ${latest.turn} does not follow from the moves before it: ${why}`);
  if (match.finished) throw differs('the match was over, yet the recording goes on');
  if (scores.some((score, seat) => score !== latest.score[seat])) {
    throw differs(`the rules give the scores ${latest.score.join(', ')}, the recording has ${JSON.stringify(scores)}`);
  }
  match.add(played);
}

function parseRecording(lines: Iterable<string>, source: string, onLog: (line: LogLine) => void = () => {}): Match {
  let match: Match | undefined;
  let lineNumber = 0;
  // A broken line is an error only if a line end follows: one without was cut short by a kill.
  let brokenLine: number | undefined;
  try {
    for (const line of lines) {
      lineNumber++;
      if (brokenLine) throw new InputError('not a whole JSON object');
      if (line.trim() === '') continue;
      const fields = parseLine(line);
      if (!match) {
        if (fields?.format !== RECORDING_FORMAT) break;
        match = new Match(parseHeader(fields));
      } else if (!fields) brokenLine = lineNumber;
      else if ('log' in fields) parseLog(fields, match.setup.names.length).forEach((entry) => void onLog(entry));
      else addTurn(match, fields, source);
    }
  } catch (error) {
    throw error instanceof InputError
      ? new InputError(`${source}: line ${brokenLine ?? lineNumber}: ${error.message}`)
      : error;
  }
  if (!match)
    throw new InputError(
      `${source}: not a recording or a transcript: its first line is not a recording's whole header`,
    );
  return match;
}

/** A file's bytes, unpacked when it is gzipped. */
export function readMatchBytes(file: string): Buffer {
  if (isFolder(file)) throw new InputError(`${file}: not a recording or a transcript: it is a folder`);
  const bytes = readBytes(file, MATCH_FILE_MEGABYTES);
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  try {
    return gunzipSync(bytes, { maxOutputLength: MATCH_FILE_MEGABYTES * MEGABYTE, finishFlush: Z_SYNC_FLUSH });
  } catch (error) {
    const isTooLarge = errorCode(error) === 'ERR_BUFFER_TOO_LARGE';
    throw new InputError(
      `${file}: cannot be unpacked: ${isTooLarge ? `it is over the limit of ${MATCH_FILE_MEGABYTES} MB` : messageOf(error)}`,
    );
  }
}

export function matchFileKind(bytes: Buffer): MatchFileKind | undefined {
  let isFirst = true;
  for (const line of linesOf(bytes.subarray(0, MEGABYTE))) {
    if (isFirst && /^\s*\{/.test(line)) return 'recording';
    if (/^={5,}\s*$/.test(line)) return 'transcript';
    isFirst &&= line.trim() === '';
  }
  return undefined;
}

export function parseMatchFile(bytes: Buffer, source: string, onLog?: (line: LogLine) => void): Match {
  const kind = matchFileKind(bytes);
  if (!kind) {
    const why = bytes.length === 0 ? 'it is empty' : 'it starts with neither a JSON header nor a line of = signs';
    throw new InputError(`${source}: not a recording or a transcript: ${why}`);
  }
  return (kind === 'recording' ? parseRecording : parseTranscript)(linesOf(bytes), source, onLog);
}

/** A recording or a transcript, with its moves played again. Its logs go to `onLog` and are not kept. */
export function readMatchFile(file: string, onLog?: (line: LogLine) => void): Match {
  return parseMatchFile(readMatchBytes(file), file, onLog);
}
