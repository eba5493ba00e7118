/** Objects that are made once and handed out again after each `reset`, so that a search makes no garbage. */
export class Pool<T> {
  private readonly items: T[] = [];
  private readonly create: () => T;
  private used = 0;

  constructor(create: () => T) {
    this.create = create;
  }

  take(): T {
    if (this.used === this.items.length) this.items.push(this.create());
    return this.items[this.used++];
  }

  reset(): void {
    this.used = 0;
  }
}
