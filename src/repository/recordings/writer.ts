import fs from 'node:fs';
import path from 'node:path';
import { droppedLines, type LogLine, type Match, type PlayedTurn } from '../../engine/bomber/match.js';
import { step } from '../../engine/bomber/turn.js';
import { InputError, JobError } from '../../engine/errors.js';
import { causeOf, isFile, MEGABYTE, readStart, sizeOf } from '../files.js';
import { formatHeader, formatLog, formatTurn, RECORDING_FORMAT, STOPPED_LINE } from './format.js';

/** Past this, logs are only counted, so that every recording stays small enough to open. */
const LOGGED_MEGABYTES = 128;

export function holdsRecording(file: string): boolean {
  return isFile(file) && readStart(file, 200).includes(RECORDING_FORMAT);
}

function holdsSomethingElse(file: string): boolean {
  return isFile(file) && sizeOf(file) > 0 && !holdsRecording(file);
}

/** Writes a match as it is played, each turn in one write, so that a kill loses at most the turn under way. */
export class Recorder {
  readonly file: string;
  private readonly match: Match;
  private readonly onFailure: (error: JobError) => void;
  private descriptor: number | undefined;
  private pendingLog: LogLine[] = [];
  private size = 0;

  /** After a failed write the recorder does nothing more; without `onFailure`, that write throws. */
  constructor(file: string, match: Match, onFailure?: (error: JobError) => void) {
    this.file = file;
    this.match = match;
    this.onFailure =
      onFailure ??
      ((error) => {
        throw error;
      });
    try {
      if (holdsSomethingElse(file)) throw new Error('it holds something else, which would be lost');
      fs.mkdirSync(path.dirname(file), { recursive: true });
      this.descriptor = fs.openSync(file, 'w');
    } catch (error) {
      throw new InputError(`${file}: cannot be recorded to: ${causeOf(error)}`, { cause: error });
    }
    let text = formatHeader(match.setup);
    for (const state = match.timeline.stateAt(0); state.turn < match.timeline.turns; ) {
      const played = match.playedOn(state.turn);
      text += formatTurn(state, played);
      step(state, played.moves);
    }
    this.write(text);
  }

  log(line: LogLine): void {
    if (this.descriptor !== undefined) this.pendingLog.push(line);
  }

  turn(played: PlayedTurn): void {
    this.write(this.takeLog() + formatTurn(this.match.timeline.latest, played));
  }

  close(): void {
    this.write(this.takeLog() + (this.match.finished ? '' : STOPPED_LINE));
    this.release();
  }

  private release(): void {
    if (this.descriptor !== undefined) fs.closeSync(this.descriptor);
    this.descriptor = undefined;
  }

  private takeLog(): string {
    const lines = this.pendingLog;
    if (lines.length === 0) return '';
    this.pendingLog = [];
    if (this.size < LOGGED_MEGABYTES * MEGABYTE) return formatLog(lines);
    const counts = new Map<number, number>();
    for (const { seat, count = 1 } of lines) counts.set(seat, (counts.get(seat) ?? 0) + count);
    return formatLog([...counts].map(([seat, count]) => droppedLines(lines[lines.length - 1].turn, seat, count)));
  }

  private write(text: string): void {
    if (this.descriptor === undefined || text === '') return;
    try {
      fs.writeFileSync(this.descriptor, text);
      this.size += Buffer.byteLength(text);
    } catch (error) {
      this.release();
      this.onFailure(new JobError(`${this.file}: the recording stopped: ${causeOf(error)}`, { cause: error }));
    }
  }
}
