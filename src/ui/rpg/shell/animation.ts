import type { App } from '../../app.js';

const FRAME_MS = 30;

/** A stretch of time that views read while they draw. It asks for frames for as long as it runs. */
export class Animation {
  private readonly start = performance.now();
  private frame: NodeJS.Timeout | undefined;

  constructor(
    private readonly app: App,
    private readonly milliseconds: number,
  ) {}

  /** From 0 to 1. */
  progress(): number {
    const elapsed = performance.now() - this.start;
    if (elapsed >= this.milliseconds) return 1;
    clearTimeout(this.frame);
    this.frame = setTimeout(() => this.app.redraw(), FRAME_MS).unref();
    return elapsed / this.milliseconds;
  }
}
