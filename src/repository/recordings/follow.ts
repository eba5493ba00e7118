import fs from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import { setTimeout as pause } from 'node:timers/promises';
import type { LogLine, Match } from '../../engine/bomber/match.js';
import { InputError } from '../../engine/errors.js';
import { MEGABYTE } from '../files.js';
import { RecordingParser } from './parse-recording.js';

const POLL_MS = 50;
/** What the bots print as they are closed comes after the last turn. */
const LAST_WORDS_MS = 300;
const PIECE_BYTES = 65_536;
const MAX_LINE_LENGTH = 4 * MEGABYTE;

export interface Progress {
  /** The same object each time, with the turns so far. */
  readonly match: Match;
  /** Those that are new. */
  readonly lines: readonly LogLine[];
  /** For how many milliseconds nothing has been written. */
  readonly quietMs: number;
}

/**
 * Reads a recording from its start as it is written, until its match ends or is stopped. It reports after every piece
 * and every wait, so a caller can leave at any time.
 */
export async function* followRecording(file: string): AsyncGenerator<Progress> {
  const parser = new RecordingParser(file);
  const [descriptor, piece, decoder] = [fs.openSync(file, 'r'), Buffer.allocUnsafe(PIECE_BYTES), new StringDecoder()];
  try {
    for (let [unfinished, quietMs] = ['', 0]; !parser.wasStopped; ) {
      const length = fs.readSync(descriptor, piece);
      const texts = (unfinished + decoder.write(piece.subarray(0, length))).split('\n');
      unfinished = texts.pop() ?? '';
      if (unfinished.length > MAX_LINE_LENGTH) throw new InputError(`${file}: a line is over the limit of 4 MB`);
      const lines = texts.flatMap((text) => parser.read(text) ?? []);
      quietMs = length > 0 ? 0 : quietMs + POLL_MS;
      if (parser.match) yield { match: parser.match, lines, quietMs };
      if (parser.match?.finished && quietMs >= LAST_WORDS_MS) return;
      if (length === 0) await pause(POLL_MS);
    }
  } finally {
    fs.closeSync(descriptor);
  }
}
