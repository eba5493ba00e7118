/** Bad arguments or a bad file: the user can fix it, and the message says how. Exit status 2. */
export class InputError extends Error {
  override readonly name: string = 'InputError';
}

/** A job that started and could not finish, or that found what it checks to be wrong. Exit status 1. */
export class JobError extends Error {
  override readonly name: string = 'JobError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
