import { gunzipSync } from 'node:zlib';
import type { LogLine, Match } from '../../engine/bomber/match.js';
import { parseTranscript } from '../../engine/bomber/parse-transcript.js';
import { InputError, messageOf } from '../../engine/errors.js';
import { decodeLines } from '../encoding.js';
import { errorCode, isFile, isFolder, MEGABYTE, piecesOf, readBytes, readPieces, sizeOf } from '../files.js';
import { parseRecording } from './parse-recording.js';

const MATCH_FILE_MEGABYTES = 256;
const Z_SYNC_FLUSH = 2;

export type MatchFileKind = 'recording' | 'transcript';

/** A recording or a transcript, which can be read more than once. */
export interface MatchFile {
  readonly kind: MatchFileKind;
  /** Plays its moves again. Its logs go to `onLog` and are not kept; without it, they are skipped, which is far quicker. */
  read(onLog?: (line: LogLine) => void): Match;
  /** The logs of these turns, a few lines at a time, for a caller that has other things to do in between. */
  logs(firstTurn?: number, lastTurn?: number): Iterable<readonly LogLine[]>;
}

function notAMatch(source: string, why: string): InputError {
  return new InputError(`${source}: not a recording or a transcript: ${why}`);
}

function matchFile(kind: MatchFileKind, lines: () => Iterable<string>, source: string): MatchFile {
  const parse = (wantsLogsAt: (turn: number) => boolean): Generator<LogLine[], Match> =>
    kind === 'recording' ? parseRecording(lines(), source, wantsLogsAt) : parseTranscript(lines(), source);
  return {
    kind,
    *logs(firstTurn: number = 0, lastTurn: number = Infinity): Generator<readonly LogLine[]> {
      // What a bot prints after its move is stored with the next turn.
      for (const batch of parse((turn) => turn >= firstTurn)) {
        if (batch.length > 0 && batch.every(({ turn }) => turn > lastTurn + 1)) return;
        yield batch.filter(({ turn }) => turn >= firstTurn && turn <= lastTurn);
      }
    },
    read(onLog?: (line: LogLine) => void): Match {
      for (const reading = parse(() => onLog !== undefined); ; ) {
        const { done, value } = reading.next();
        if (done) return value;
        for (const line of value) onLog?.(line);
      }
    },
  };
}

function kindOf(start: Buffer): MatchFileKind | undefined {
  let isFirst = true;
  for (const line of decodeLines(piecesOf(start), start)) {
    if (isFirst && /^\s*\{/.test(line)) return 'recording';
    if (/^={5,}\s*$/.test(line)) return 'transcript';
    isFirst &&= line.trim() === '';
  }
  return undefined;
}

function unzipped(bytes: Buffer, file: string): Buffer {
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

/** Undefined for bytes of any other kind. */
export function matchFileOf(bytes: Buffer, source: string): MatchFile | undefined {
  const kind = kindOf(bytes.subarray(0, MEGABYTE));
  return kind && matchFile(kind, () => decodeLines(piecesOf(bytes), bytes), source);
}

/**
 * Undefined for a file of any other kind. A recording is read from the disk as it is needed. The rest are held whole,
 * since a pipe can be read only once.
 */
export function findMatchFile(file: string): MatchFile | undefined {
  const pieces = (): Iterable<Buffer> => readPieces(file, MATCH_FILE_MEGABYTES);
  const [start] = isFile(file) ? pieces() : [];
  if (start && kindOf(start) === 'recording') return matchFile('recording', () => decodeLines(pieces(), start), file);
  return matchFileOf(unzipped(readBytes(file, MATCH_FILE_MEGABYTES), file), file);
}

export function openMatchFile(file: string): MatchFile {
  if (isFolder(file)) throw notAMatch(file, 'it is a folder');
  const found = findMatchFile(file);
  if (found) return found;
  const isEmpty = isFile(file) && sizeOf(file) === 0;
  throw notAMatch(file, isEmpty ? 'it is empty' : 'it starts with neither a JSON header nor a line of = signs');
}

export function readMatchFile(file: string, onLog?: (line: LogLine) => void): Match {
  return openMatchFile(file).read(onLog);
}
