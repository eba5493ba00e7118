/** Reading the clock costs more than the cheapest nodes do, so a search reads it only this many times. */
const CLOCK_CHECKS = 100;

/** The nodes that a search may visit. The deadline cuts it short on a slow machine; until it does, a seed repeats. */
export class Budget {
  private nodesLeft: number;
  private readonly nodesPerClockCheck: number;
  private untilClockCheck: number;
  private readonly deadline: number;

  /** `deadline` is a time of `performance.now()`. */
  constructor(nodes: number, deadline: number) {
    this.untilClockCheck = this.nodesPerClockCheck = Math.ceil(nodes / CLOCK_CHECKS);
    this.nodesLeft = nodes;
    this.deadline = deadline;
  }

  spend(nodes = 1): void {
    this.nodesLeft -= nodes;
    this.untilClockCheck -= nodes;
    if (this.untilClockCheck > 0) return;
    this.untilClockCheck = this.nodesPerClockCheck;
    if (performance.now() > this.deadline) this.nodesLeft = 0;
  }

  has(nodes: number): boolean {
    return this.nodesLeft >= nodes;
  }

  isSpent(): boolean {
    return this.nodesLeft <= 0;
  }
}

/** A search's budget of nodes, which also ends when that share of the move's time has passed. */
export type Budgets = (nodes: number, share: number) => Budget;
