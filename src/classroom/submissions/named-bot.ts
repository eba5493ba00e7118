import type { SkippedFile } from '../../repository/archives/unpack.js';
import type { Student } from '../../repository/student.js';

/** A bot as it was named or found, before it is imported. */
export interface NamedBot {
  readonly spec: string;
  /** It was found in a class, so `spec` is a path and nothing else. */
  readonly isInClass: boolean;
  /** What messages say instead of `spec`, where that is a temporary path. */
  readonly label?: string;
  readonly student?: Student;
  /** Why it cannot play, if that is known without building it. */
  readonly problem?: string;
}

export interface NamedBots {
  readonly bots: NamedBot[];
  readonly skipped: SkippedFile[];
}

/** A folder of submissions, and what the user calls it: for an archive, the folder is a temporary one. */
export interface ClassFolder {
  readonly path: string;
  readonly label: string;
}

export function labelIn({ label }: ClassFolder, name: string): string {
  return `${label.replace(/[\\/]+$/, '')}/${name}`;
}
