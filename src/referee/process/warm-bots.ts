import type { Program, ProgramExit, Running } from '../runner/program.js';

interface Kept {
  readonly running: Running;
  onExit(exit: ProgramExit): void;
}

/** A process for one game. */
export interface Borrowed extends Running {
  /** Instead of `close`, for one that has answered all that it was sent. */
  giveBack?(): void;
}

/**
 * Keeps the processes of bundled bots between a contest's games, since starting Node costs more than most games do.
 * A process that is kept only waits for input, so it takes no time from any other bot.
 */
export class WarmBots {
  private readonly waiting = new Map<Program, Set<Kept>>();

  /** A process of `program` that waits for a game, or else a new one. */
  async borrow(program: Program, start: () => Promise<Running>): Promise<Borrowed> {
    const waiting = this.waiting.get(program) ?? new Set();
    this.waiting.set(program, waiting);
    const [first] = waiting;
    waiting.delete(first);
    const kept = first ?? watched(await start());
    const giveBack = (): void => {
      waiting.add(kept);
      kept.onExit = () => void (waiting.delete(kept) && kept.running.close());
    };
    // A promise for each game: listeners of the process's own would keep every game in memory.
    return { ...kept.running, exited: new Promise((resolve) => (kept.onExit = resolve)), giveBack };
  }

  async close(): Promise<void> {
    const all = [...this.waiting.values()].flatMap((waiting) => [...waiting]);
    this.waiting.clear();
    await Promise.all(all.map(({ running }) => running.close()));
  }
}

function watched(running: Running): Kept {
  const kept: Kept = { running, onExit: () => {} };
  running.exited.then((exit) => kept.onExit(exit));
  return kept;
}
