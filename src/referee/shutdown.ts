import { constants } from 'node:os';
import { isatty } from 'node:tty';
import { onExit } from 'signal-exit';

const cleanups = new Set<() => void>();
let listening = false;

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

/** signal-exit leaves a signal alone that has another listener. */
function ignore(signal: NodeJS.Signals): void {
  process.on(signal, () => {});
}

/** Runs a synchronous `cleanup` if the program is ended by a signal or exits early. Returns what cancels it. */
export function onShutdown(cleanup: () => void): () => void {
  if (!listening) {
    listening = true;
    // A write past `ulimit -f` has to fail with an error that can be told, as it does without signal-exit.
    ignore('SIGXFSZ');
    onExit((_, signal) => {
      cleanUp();
      // signal-exit raises the signal again, which on Windows would give status 1.
      if (signal && process.platform === 'win32') process.exit(128 + constants.signals[signal]);
    });
  }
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
  if (!streams.some(isatty)) ignore('SIGHUP');
}
