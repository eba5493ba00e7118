import { once } from 'node:events';
import type { Writable } from 'node:stream';
import { errorCode } from '../../repository/files.js';
import type { Subprocess } from './groups.js';

const MAX_UNREAD_BYTES = 4_000_000;
const DYING_MS = 2000;
const CHILDREN_DYING_MS = 200;

/** A bot's standard input. */
export class Input {
  private readonly stream: Writable & { _read?(): void };

  constructor(private readonly subprocess: Subprocess) {
    this.stream = subprocess.stdin;
  }

  /** Turns sent to a bot that never reads would queue without bound, so past a point they are not sent. */
  send(text: string): void {
    if (this.stream.writable && this.stream.writableLength < MAX_UNREAD_BYTES) this.stream.write(text);
  }

  end(): void {
    this.stream.end();
  }

  close(): void {
    this.stream.destroy();
  }

  /** Whether the bot dies with input unread. The input is a socket, and one closed with data in it resets its other end. */
  async isUnreadAfter(kill: () => void): Promise<boolean> {
    if (this.stream.destroyed || this.stream.writableLength > 0) return true;
    // Node would close the stream on the exit, perhaps before the reset is seen.
    Object.assign(this.subprocess, { stdin: null });
    this.stream._read?.();
    kill();
    await once(this.subprocess, 'exit', { signal: AbortSignal.timeout(DYING_MS) }).catch(() => {});
    // The reset comes only when the last child that shares the socket has gone too.
    if (!this.stream.errored)
      await once(this.stream, 'error', { signal: AbortSignal.timeout(CHILDREN_DYING_MS) }).catch(() => {});
    return errorCode(this.stream.errored) === 'ECONNRESET';
  }
}
