import type { LogLine } from '../match.js';

/** A line of the merged log: what a bot wrote or drew, or what happened to it. */
export interface LogEntry extends Pick<LogLine, 'turn' | 'seat' | 'text' | 'colours'> {
  readonly kind: LogLine['kind'] | 'drawing' | 'event' | 'fault';
}

/** What tells the kinds apart without colour. */
export const KIND_MARKS: Readonly<Record<LogEntry['kind'], string>> = {
  stdout: ' ',
  stderr: 'E',
  warning: 'W',
  dropped: ' ',
  drawing: ' ',
  event: '*',
  fault: '!',
};

/** What a turn's moves caused. It belongs beside the next turn's board, which is the first to show it. */
export function isOutcome({ kind }: LogEntry): boolean {
  return kind === 'event' || kind === 'fault';
}

/** A log, by the board that each line belongs beside. */
export interface LogSource {
  /** The last board. */
  readonly lastTurn: number;
  /** Changes whenever any line is added or dropped. */
  readonly revision: number;
  /** Changes whenever a line of that turn is. */
  revisionOf(turn: number): number;
  /** Undefined for a turn that is not in memory. */
  entriesOn(turn: number): readonly LogEntry[] | undefined;
  /** Only where some turns are not in memory: reads them all, in order. */
  readonly readAll?: () => Iterable<readonly [turn: number, entries: readonly LogEntry[]]>;
}

/** What a line costs to keep, in characters. */
export function sizeOf({ text, colours }: Pick<LogEntry, 'text' | 'colours'>): number {
  return text.length + 30 * (colours?.length ?? 0);
}
