import type { Fault } from '../../engine/bomber/fault.js';
import { parseMove } from '../../engine/bomber/move.js';
import { plural, quoted } from '../../engine/text.js';
import type { ProgramExit } from '../runner/program.js';
import { decodeLine } from './output.js';
import { FLOOD_BYTES } from './pipe.js';

const ERROR_LINES_SHOWN = 8;
const FRAMES_SHOWN = 2;
const QUOTED_BYTES = 36;

/** A fault, before its turn and the bot's last error lines are added. */
export type Diagnosis = Required<Omit<Fault, 'turn'>>;

/** What was seen of a bot on the turn that it ran out of time. Lines are raw. */
export interface Silence {
  readonly limitMs: number;
  readonly isFirstTurn: boolean;
  readonly isInDoubt: boolean;
  readonly leftInputUnread: boolean;
  readonly bytesPrinted: number;
  readonly unfinishedLine: string;
  /** The last line of each pipe that ended in a move and was not taken as one. */
  readonly strayMoves: { readonly stdout?: string; readonly stderr?: string };
}

export function endsInMove(raw: string): boolean {
  const at = raw.indexOf('>>') < 0 ? -1 : raw.lastIndexOf('>>');
  return at >= 0 && parseMove(raw.slice(at + 2).trim()) !== undefined;
}

/** The end of the line is where the move is. */
function quotedEnd(raw: string): string {
  return quoted((raw.length > QUOTED_BYTES ? '...' : '') + decodeLine(raw.slice(-QUOTED_BYTES)));
}

export function diagnoseSilence(silence: Silence): Diagnosis {
  const { limitMs, isFirstTurn, isInDoubt, leftInputUnread, bytesPrinted, unfinishedLine, strayMoves } = silence;
  const because = (cause: Diagnosis['cause'], why: string): Diagnosis => ({
    kind: 'timeout',
    cause,
    detail: `no move in ${limitMs} ms: ${why}`,
  });
  if (bytesPrinted > FLOOD_BYTES)
    return because('output-flood', `it flooded its output with ${Math.round(bytesPrinted / 1e6)} MB`);
  if (unfinishedLine.startsWith('>>')) return because('no-line-end', 'its move was not followed by a line end');
  const inside = endsInMove(unfinishedLine) ? unfinishedLine : strayMoves.stdout;
  if (inside) return because('move-inside-line', `it printed ${quotedEnd(inside)}, but a move has to start a line`);
  if (strayMoves.stderr) {
    const why = `it printed ${quotedEnd(strayMoves.stderr)} on standard error, but a move goes to standard output`;
    return because('move-on-stderr', why);
  }
  if (isInDoubt) return because('in-doubt', 'the machine was busy, so the bot may not be to blame');
  if (leftInputUnread) {
    const why = isFirstTurn ? 'it starts too slowly, or never reads its input' : 'it did not read its input';
    return because('input-unread', why);
  }
  return because('no-answer', 'it hangs, thinks too long or does not flush its output');
}

/** For a bot whose output has ended, or that has exited. Without `exit`, it is still running. */
export function diagnoseExit(exit: ProgramExit | undefined): Diagnosis {
  const because = (cause: Diagnosis['cause'], detail: string): Diagnosis => ({ kind: 'exit', cause, detail });
  if (!exit) return because('closed-output', 'closed its output');
  if ('signal' in exit) return because('signal', `crashed: ended by ${exit.signal}`);
  if ('startError' in exit) return because('not-started', `could not be started (${exit.startError})`);
  if ('overMegabytes' in exit)
    return because('out-of-memory', `was ended for using more than ${exit.overMegabytes} MB of memory`);
  if (exit.status === 0) return because('exited', 'exited with exit status 0');
  return because('crashed', `crashed with exit status ${exit.status}`);
}

/** The end of what a bot wrote to standard error. Long stacks are shortened, so that the message above them shows. */
export function lastErrorLines(lines: readonly string[]): string[] {
  const kept: string[] = [];
  let frames = 0;
  for (const line of lines.filter((text) => text.trim() !== '')) {
    frames = /^\s+at /.test(line) ? frames + 1 : 0;
    if (frames > FRAMES_SHOWN + 1) kept.pop();
    kept.push(frames > FRAMES_SHOWN ? `    ... ${plural(frames - FRAMES_SHOWN, 'more frame')}` : line.slice(0, 200));
  }
  return kept.slice(-ERROR_LINES_SHOWN);
}
