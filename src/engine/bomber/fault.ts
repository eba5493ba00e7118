export const FAULT_KINDS = ['timeout', 'exit'] as const;

/** Recordings and JSON hold these codes: add to them, but never rename one. */
export const FAULT_CAUSES = [
  // Of a timeout.
  'no-answer',
  'input-unread',
  'output-flood',
  'no-line-end',
  'move-inside-line',
  'move-on-stderr',
  // The machine was busy, and the system cannot tell whether the bot had a core.
  'in-doubt',
  // Of an exit: with status 0, with another status, by a signal, and so on.
  'exited',
  'crashed',
  'signal',
  'closed-output',
  'out-of-memory',
  'not-started',
  'stopped',
] as const;

export type FaultCause = (typeof FAULT_CAUSES)[number];

/** Why a bot gave no move. */
export interface Fault {
  readonly turn: number;
  readonly kind: (typeof FAULT_KINDS)[number];
  /** For decisions. Transcripts, and recordings of release 1.0, do not have it. */
  readonly cause?: FaultCause;
  /** For people. */
  readonly detail: string;
}
