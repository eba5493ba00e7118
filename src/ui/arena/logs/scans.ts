import type { Steps } from '../../../engine/steps.js';
import type { App } from '../../app.js';
import { inBackground } from '../../background.js';

/** Passes over a whole log that run between frames, at most one for each thing that needs one. */
export class Scans {
  private readonly running = new Map<object, { readonly stop: AbortController; readonly done: Promise<unknown> }>();

  constructor(private readonly app: App) {}

  /** Joins the pass that `owner` has under way, or starts one. */
  run(owner: object, steps: () => Steps<void>): Promise<unknown> {
    const { running, app } = this;
    const known = running.get(owner);
    if (known) return known.done;
    const stop = new AbortController();
    let hasPaused = false;
    const paused = (): void => {
      hasPaused = true;
      app.redraw();
    };
    const finished = (): void => {
      if (running.get(owner)?.stop === stop) running.delete(owner);
      if (hasPaused) app.redraw();
    };
    // One that failed stays listed, so that it is not tried again on every frame.
    const done = inBackground(steps(), stop.signal, paused).then(finished, (error) => app.report(error));
    running.set(owner, { stop, done });
    return done;
  }

  stopAllBut(owners: readonly object[]): void {
    for (const [owner, { stop }] of this.running) {
      if (owners.includes(owner)) continue;
      stop.abort();
      this.running.delete(owner);
    }
  }
}
