/** Cuts a search short on a slow machine. As long as it never does, a seed repeats. */
export class Clock {
  private readonly start = performance.now();
  private readonly allowance: number;

  /** In milliseconds, from now. */
  constructor(allowance: number) {
    this.allowance = allowance;
  }

  isPast(share: number): boolean {
    return performance.now() - this.start > share * this.allowance;
  }
}
