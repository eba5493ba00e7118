import { randomUUID } from 'node:crypto';
import { onShutdown } from '../shutdown.js';
import { execa, type ResultPromise } from './execa.js';

const SPAWN_OPTIONS: { buffer: false; reject: false; detached: true } = {
  buffer: false,
  reject: false,
  detached: true,
};
export type Subprocess = ResultPromise<typeof SPAWN_OPTIONS>;

// It blocks on a pipe that closes however the referee ends, SIGKILL included, and then ends the groups last named.
// A child that left its group still carries the mark, by which it is found where there is a /proc.
const WATCHDOG = `
while read -r line; do groups=$line; done
for group in $groups; do kill -9 "-$group"; done
for pass in 1 2 3 4 5; do
  strays=$(PATH=/usr/bin:/bin:$PATH grep -lsaF -e "$1" /proc/[0-9]*/environ)
  [ -n "$strays" ] || break
  for file in $strays; do file=\${file#/proc/}; kill -9 "\${file%/*}"; done
done`;

/** Starts programs, each in a process group of its own, and sees to it that nothing they start outlives the referee. */
export class ProcessGroups {
  private readonly mark = randomUUID();
  private readonly running = new Set<Subprocess>();
  private readonly watchdog = execa('/bin/sh', ['-c', WATCHDOG, 'blastdeck-watchdog', `BLASTDECK_MARK=${this.mark}`], {
    ...SPAWN_OPTIONS,
    stdout: 'ignore',
    stderr: 'ignore',
  });
  private readonly cancelCleanup = onShutdown(() => this.endAll());

  start([file, ...args]: readonly string[], options: { cwd?: string; env?: Record<string, string> }): Subprocess {
    const env = { ...options.env, BLASTDECK_MARK: this.mark };
    const subprocess: Subprocess = execa(file, args, { ...SPAWN_OPTIONS, cwd: options.cwd, env });
    if (subprocess.pid !== undefined) this.running.add(subprocess);
    this.tellWatchdog();
    // At once, since the group's number may be given to a stranger after this.
    subprocess.once('exit', () => this.end(subprocess));
    return subprocess;
  }

  end(subprocess: Subprocess): void {
    if (!this.running.delete(subprocess)) return;
    try {
      process.kill(-(subprocess.pid as number), 'SIGKILL');
    } catch {
      // The group was already empty.
    }
    this.tellWatchdog();
  }

  /** Resolves once the strays have been ended too. */
  async close(): Promise<void> {
    this.endAll();
    this.cancelCleanup();
    this.watchdog.stdin.end();
    await this.watchdog;
  }

  private endAll(): void {
    for (const subprocess of this.running) this.end(subprocess);
  }

  private tellWatchdog(): void {
    this.watchdog.stdin.write(`${[...this.running].map(({ pid }) => pid).join(' ')}\n`);
  }
}
