export const FAULT_KINDS = ['timeout', 'exit'] as const;

export const FAULT_CAUSES = ['no-answer', 'exited'] as const;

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
