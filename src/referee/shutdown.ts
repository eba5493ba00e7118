import { constants } from 'node:os';
import { isatty } from 'node:tty';

// signal-exit stops listening before it runs its hooks. A closing terminal sends two hang-ups, and the second would cut them short.
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;
const cleanups = new Set<() => void>();
let listening = false;
let survivesHangUp = false;

/** The last one added runs first, as nested work unwinds. */
function cleanUp(): void {
  for (const cleanup of [...cleanups].reverse()) {
    cleanups.delete(cleanup);
    try {
      cleanup();
    } catch {
      // The rest must still run, and there is nowhere left to report to.
    }
  }
}

function endBy(signal: NodeJS.Signals): void {
  if (signal === 'SIGHUP' && survivesHangUp) return;
  cleanUp();
  // Windows cannot raise a signal.
  if (process.platform === 'win32') process.exit(128 + constants.signals[signal]);
  // Dying of the signal gives the shell its 128 + N, and `process.exit()` aborts Node 20 once the window has closed.
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
}

function listen(): void {
  if (listening) return;
  listening = true;
  for (const signal of SIGNALS) process.on(signal, endBy);
  process.on('exit', cleanUp);
}

/** Runs a synchronous `cleanup` if the program is ended by a signal or exits early. Returns what cancels it. */
export function onShutdown(cleanup: () => void): () => void {
  listen();
  cleanups.add(cleanup);
  return () => void cleanups.delete(cleanup);
}

/**
 * Lets a long job go on after a hang-up if it uses no terminal, which is how `nohup` leaves it. That is the only sign
 * of `nohup`, since Node resets the ignored signals that it inherits.
 */
export function surviveHangUp(): void {
  // Other systems' nohup leaves standard input on the terminal.
  const streams = process.platform === 'linux' ? [0, 1, 2] : [1, 2];
  survivesHangUp = !streams.some(isatty);
  listen();
}
