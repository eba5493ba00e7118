import type { Contest } from '../../contest/contest.js';
import type { Pairing } from '../../engine/contest/schedule.js';
import type { App } from '../app.js';

const TICK_MS = 1000;

/** A contest being played behind the screens. */
export class Run {
  isPlaying = true;
  failure: unknown;
  /** Settles, and never rejects, once the folder is saved and let go. */
  readonly done: Promise<void>;
  private readonly stopper = new AbortController();

  constructor(
    app: App,
    readonly contest: Contest,
  ) {
    const ticker = setInterval(() => app.redraw(), TICK_MS);
    this.done = contest
      .play(() => app.redraw(), this.stopper.signal)
      .catch((error) => {
        this.failure = error;
        app.report(error);
      })
      .finally(() => {
        this.isPlaying = false;
        clearInterval(ticker);
        app.redraw();
      });
  }

  /** The games that are being played now. */
  running(): Pairing[] {
    return [...this.contest.running];
  }

  stop(): void {
    this.stopper.abort();
  }
}
