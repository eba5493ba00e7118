/** Long work that pauses often, so that a screen can draw between its steps. */
export type Steps<Result> = Generator<void, Result, void>;

/** Does all the steps at once. */
export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
