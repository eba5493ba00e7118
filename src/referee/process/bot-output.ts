import type { LogLine } from '../../engine/bomber/match.js';
import { type Answer, parseAnswer } from '../../engine/bomber/move.js';
import type { Running } from '../runner/program.js';
import { endsInMove, lastErrorLines, type Silence } from './diagnosis.js';
import { decodeLine } from './output.js';
import { type Pace, Pipe } from './pipe.js';

const ERROR_LINES_REMEMBERED = 100;
const UNKNOWN_MOVE_BYTES = 80;

export interface OutputListener {
  answer(answer: Answer): void;
  log(line: LogLine): void;
}

/** Both of a bot's pipes: sorts their lines into answers and log, and remembers what would explain a fault. */
export class BotOutput {
  private readonly stdout: Pipe;
  private readonly stderr: Pipe;
  private readonly errorLines: string[] = [];
  private strayMoves: { stdout?: string; stderr?: string } = {};

  constructor(
    running: Running,
    seat: number,
    private readonly listener: OutputListener,
  ) {
    this.stdout = new Pipe(running.stdout, seat, 'stdout', { take: (raw) => this.takeAnswer(raw), log: listener.log });
    this.stderr = new Pipe(running.stderr, seat, 'stderr', {
      take: (raw) => this.noteStrayMove('stderr', raw),
      log: (line) => this.logError(line),
    });
  }

  beginTurn(turn: number): void {
    this.strayMoves = {};
    this.stdout.beginTurn(turn);
    this.stderr.beginTurn(turn);
  }

  setPace(pace: Pace): void {
    this.stdout.setPace(pace);
    this.stderr.setPace(pace);
  }

  /** Logs what has been held back; with `unfinishedToo`, even a line that has no end. */
  flush(unfinishedToo: boolean = false): void {
    this.stdout.flush(unfinishedToo);
    this.stderr.flush(unfinishedToo);
  }

  /** What was seen on this turn. */
  seen(): Pick<Silence, 'bytesPrinted' | 'unfinishedLine' | 'strayMoves'> {
    const { stdout, stderr, strayMoves } = this;
    const bytesPrinted = stdout.bytesThisTurn + stderr.bytesThisTurn;
    return { bytesPrinted, unfinishedLine: stdout.unfinishedLine, strayMoves };
  }

  lastErrors(): string[] {
    this.stderr.flush(true);
    return lastErrorLines(this.errorLines);
  }

  close(): void {
    this.flush(true);
    this.stdout.close();
    this.stderr.close();
  }

  private takeAnswer(raw: string): boolean {
    const answer = parseAnswer(raw);
    if (!answer) return this.noteStrayMove('stdout', raw);
    const { move, unknown } = answer;
    this.listener.answer(unknown ? { move, unknown: decodeLine(unknown.slice(0, UNKNOWN_MOVE_BYTES)) } : answer);
    return true;
  }

  private noteStrayMove(pipe: 'stdout' | 'stderr', raw: string): false {
    if (endsInMove(raw)) this.strayMoves[pipe] = raw;
    return false;
  }

  private logError(line: LogLine): void {
    if (line.kind === 'stderr' && this.errorLines.push(line.text) > ERROR_LINES_REMEMBERED) this.errorLines.shift();
    this.listener.log(line);
  }
}
