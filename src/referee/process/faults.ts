import { plural } from '../../engine/text.js';
import { FLOOD_BYTES } from './pipe.js';

const ERROR_LINES_SHOWN = 8;
const FRAMES_SHOWN = 2;

/** What was seen of a bot on the turn that it ran out of time. */
export interface Silence {
  readonly limitMs: number;
  readonly isFirstTurn: boolean;
  readonly leftInputUnread: boolean;
  readonly bytesPrinted: number;
  readonly unfinishedLine: string;
}

export function describeSilence({
  limitMs,
  isFirstTurn,
  leftInputUnread,
  bytesPrinted,
  unfinishedLine,
}: Silence): string {
  const noMove = `no move in ${limitMs} ms`;
  if (bytesPrinted > FLOOD_BYTES) return `${noMove}: it flooded its output with ${Math.round(bytesPrinted / 1e6)} MB`;
  if (unfinishedLine.includes('>>')) return `${noMove}: its move was not followed by a line end`;
  if (leftInputUnread) {
    return `${noMove}: ${isFirstTurn ? 'it starts too slowly, or never reads its input' : 'it did not read its input'}`;
  }
  return `${noMove}: it hangs, thinks too long or does not flush its output`;
}

export function describeExit(exitCode: number | null, signal: string | null): string {
  if (signal) return `crashed: ended by ${signal}`;
  if (exitCode === null) return 'closed its output';
  return `${exitCode === 0 ? 'exited' : 'crashed'} with exit status ${exitCode}`;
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
