/** A program that is ready to start: found, compiled and named. */
export interface Bot {
  readonly name: string;
  /** The program and its arguments. */
  readonly argv: readonly string[];
}

export const HUMAN = 'human';
