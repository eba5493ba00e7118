/** A time limit that is set and cleared every turn. One timer serves many turns, since making each anew is slow. */
export class Deadline {
  private due = 0;
  private expire: (() => void) | undefined;
  private timer: NodeJS.Timeout | undefined;
  private timerDue = 0;

  set(ms: number, expire: () => void): void {
    this.due = performance.now() + ms;
    this.expire = expire;
    if (!this.timer || this.timerDue > this.due) this.startTimer();
  }

  clear(): void {
    this.expire = undefined;
  }

  close(): void {
    this.clear();
    clearTimeout(this.timer);
  }

  private startTimer(): void {
    clearTimeout(this.timer);
    this.timerDue = this.due;
    this.timer = setTimeout(() => this.wake(), Math.max(1, Math.ceil(this.due - performance.now())));
  }

  private wake(): void {
    this.timer = undefined;
    if (performance.now() >= this.due) this.expire?.();
    else if (this.expire) this.startTimer();
  }
}
