import { Move } from '../../../engine/bomber/move.js';
import type { Player, Reply } from '../../../referee/player.js';

// A held key repeats faster than turns pass, and a long queue would walk on after it is let go.
const MAX_QUEUED = 2;

/** The `human` seat. It never times out: when a turn is due, it plays the next key pressed, or stays. */
export class KeyboardPlayer implements Player {
  hasMoved = false;
  private readonly queued: Move[] = [];
  private reply: ((reply: Reply) => void) | undefined;
  private isDue = false;

  press(move: Move): void {
    this.hasMoved = true;
    if (this.queued.length < MAX_QUEUED && this.queued.at(-1) !== move) this.queued.push(move);
  }

  ask(): Promise<Reply> {
    return new Promise((resolve) => {
      this.reply = resolve;
      if (this.isDue) this.playNow();
    });
  }

  playNow(): void {
    this.isDue = !this.reply;
    this.reply?.({ move: this.queued.shift() ?? Move.Stay, ms: null, fault: null });
    this.reply = undefined;
  }

  stop(): void {
    this.playNow();
  }
}
