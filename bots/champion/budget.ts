const NODES_PER_CLOCK_CHECK = 16;

/** The nodes that a search may visit. The deadline cuts it short on a slow machine; until it does, a seed repeats. */
export class Budget {
  private nodesLeft: number;
  private readonly deadline: number;

  /** `deadline` is a time of `performance.now()`. */
  constructor(nodes: number, deadline: number) {
    this.nodesLeft = nodes;
    this.deadline = deadline;
  }

  spend(): void {
    if (--this.nodesLeft % NODES_PER_CLOCK_CHECK === 0 && performance.now() > this.deadline) this.nodesLeft = 0;
  }

  isSpent(): boolean {
    return this.nodesLeft <= 0;
  }
}

/** A search's budget of nodes, which also ends when that share of the move's time has passed. */
export type Budgets = (nodes: number, share: number) => Budget;
