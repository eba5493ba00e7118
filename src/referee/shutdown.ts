const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;
const cleanups = new Set<() => void>();
let listening = false;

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
  cleanUp();
  // Dying of the signal gives the shell its 128 + N, and `process.exit()` aborts Node 20 once the window has closed.
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
}

/** Runs a synchronous `cleanup` if the program is ended by a signal or exits early. Returns what cancels it. */
export function onShutdown(cleanup: () => void): () => void {
  if (!listening) {
    listening = true;
    for (const signal of SIGNALS) process.on(signal, endBy);
    process.on('exit', cleanUp);
  }
  cleanups.add(cleanup);
  return () => void cleanups.delete(cleanup);
}
