import { InputError, JobError } from '../engine/errors.js';
import { onShutdown } from '../referee/shutdown.js';
import { drawStack } from './draw-stack.js';
import { bindingsOf } from './shared-keys.js';
import type { Canvas } from './terminal/canvas.js';
import type { Input } from './terminal/input.js';
import type { Key } from './terminal/keys.js';
import { muteEvent } from './terminal/listeners.js';
import { Terminal, type TerminalStreams } from './terminal/terminal.js';
import type { View, ViewKeys } from './view.js';
import { pasteInto } from './widgets/input-line.js';
import { helpPage } from './widgets/key-help.js';
import { Notice } from './widgets/notice.js';

const FRAME_MS = 25;
const HUNG_UP = 129;
const INTERRUPTED = 130;

/** The stack of views on the terminal: routes keys to the top one, and batches redraws. */
export class App {
  /** Settles once the terminal is restored: with the exit status, or with an error that no view expected. */
  readonly done: Promise<number>;
  readonly env: NodeJS.ProcessEnv;
  private readonly terminal: Terminal;
  private readonly views: View[] = [];
  private readonly heldInput: Input[] = [];
  private readonly tasks = new Set<Promise<void>>();
  private readonly cancelRescue: () => void;
  private settle: (outcome: number | Promise<never>) => void = () => {};
  private paintTimer: NodeJS.Timeout | undefined;
  private activity: string | undefined;
  /** Takes the footer's place until the next key. */
  private remark: string | undefined;
  private paintedAt = 0;
  private paintedView: View | undefined;
  private isAway = false;
  private ended = false;

  constructor(streams: TerminalStreams) {
    this.env = streams.env;
    this.done = new Promise((resolve) => {
      this.settle = resolve;
    });
    this.terminal = new Terminal(streams, {
      input: (input) => this.receive(input),
      isEscapeCostly: () =>
        Boolean(
          this.views
            .at(-1)
            ?.bindings()
            .find(({ keys }) => keys.includes('escape'))?.isCostly,
        ),
      blank: () => this.redraw(),
    });
    this.cancelRescue = onShutdown(() => this.end(true));
  }

  push(view: View): void {
    if (this.ended) view.close?.();
    else this.views.push(view);
    this.redraw();
  }

  /** Removes the top view, or `view` and all above it. With none left once the key is handled, the program ends. */
  pop(view: View | undefined = this.views.at(-1)): void {
    while (view && this.views.includes(view)) this.views.pop()?.close?.();
    this.redraw();
  }

  /** Asks for a frame. Cheap: requests are merged. */
  redraw(): void {
    if (this.ended) return;
    this.paintTimer ??= setTimeout(() => this.paint(), Math.max(0, this.paintedAt + FRAME_MS - performance.now()));
  }

  notify(title: string, message: string): void {
    this.push(new Notice(title, message.split('\n'), () => this.pop()));
  }

  /**
   * Keeps what is typed until a task is done, so that keys meet the screen they were meant for. One that can take long
   * has an `activity`, which the footer shows, and Ctrl-C then quits at once.
   */
  waitFor(task: Promise<unknown>, activity?: string): void {
    this.activity = activity;
    const tracked = task
      .catch((error) => this.report(error))
      .then(() => {
        this.tasks.delete(tracked);
        this.activity = undefined;
        while (this.tasks.size === 0 && this.heldInput.length > 0) this.receive(this.heldInput.shift() as Input);
        this.redraw();
      });
    this.tasks.add(tracked);
  }

  /** Resolves when no task is awaited and the screen is up to date. */
  async idle(): Promise<void> {
    while (this.tasks.size > 0) await Promise.all(this.tasks);
    if (this.paintTimer) this.paint();
  }

  /** A refusal or a failed job is shown; anything else is a bug, and ends the program with the work rescued. */
  report(error: unknown): void {
    if (error instanceof InputError || error instanceof JobError) this.notify('That did not work', error.message);
    else if (!this.ended) {
      this.end(true);
      this.settle(Promise.reject(error));
    }
  }

  quit(exitStatus: number = 0): void {
    this.end(false);
    this.settle(exitStatus);
  }

  /** Stops the program's whole process group, as the terminal would on Ctrl-Z. */
  suspend(target: number = 0): void {
    const comeBack = this.isAway ? undefined : this.terminal.release();
    const hearStops = muteEvent(process, 'SIGTSTP');
    // Returns on SIGCONT; at once, when there is no shell to come back from.
    process.kill(target, 'SIGTSTP');
    hearStops();
    comeBack?.();
  }

  /** Lends the terminal to another program, such as a pager. A match that is under way goes on unseen. */
  async stepAside(task: () => Promise<void>): Promise<void> {
    const comeBack = this.terminal.release();
    // Ctrl-C is then meant for that program.
    const hearInterrupts = muteEvent(process, 'SIGINT', () => {});
    this.isAway = true;
    try {
      await task();
    } finally {
      this.isAway = false;
      hearInterrupts();
      if (!this.ended) comeBack();
    }
  }

  copy(text: string): void {
    this.terminal.copy(text);
  }

  private end(rescue: boolean): void {
    if (this.ended) return;
    this.ended = true;
    clearTimeout(this.paintTimer);
    this.cancelRescue();
    try {
      for (const view of this.views.splice(0).reverse()) {
        if (rescue) view.rescue?.();
        view.close?.();
      }
    } finally {
      this.terminal.close();
    }
  }

  private bindingsOf(view: View): ViewKeys {
    const askToQuit = (exitStatus: number): void => {
      if (!this.views.toReversed().some((open) => open.interceptQuit?.())) this.quit(exitStatus);
    };
    const { terminal } = this;
    const keys = bindingsOf(view, {
      showHelp: () => this.push(helpPage([...keys.own, ...keys.shared], () => this.pop())),
      suspend: () => this.suspend(),
      quit: () => askToQuit(0),
      interrupt: () => askToQuit(INTERRUPTED),
      takesMouse: terminal.takesMouse,
      toggleMouse: () => {
        terminal.takesMouse = !terminal.takesMouse;
        this.remark = terminal.takesMouse
          ? 'The mouse picks and scrolls again.'
          : 'The mouse now selects text. The same key takes it back.';
      },
    });
    return keys;
  }

  private receive(input: Input): void {
    if (this.activity && 'key' in input && input.key === 'ctrl-c') return this.quit(INTERRUPTED);
    // A click is meant for what is on the screen now, so it is not kept.
    if (this.tasks.size > 0) return void ('mouse' in input || this.heldInput.push(input));
    const view = this.views.at(-1);
    if (!view) return;
    this.remark = undefined;
    try {
      if ('key' in input) this.press(view, input.key);
      else if ('paste' in input) this.remark = pasteInto(view.field?.(), input.paste);
      else {
        // The targets of a view that has since been covered or closed must not answer.
        if (view !== this.paintedView) this.paint();
        this.terminal.mouseTargets.handle(input.mouse, (key) => this.press(view, key));
      }
    } catch (error) {
      this.report(error);
    }
    this.paintedAt = 0;
    this.redraw();
  }

  private press(view: View, key: Key): void {
    if (view.interceptKey?.(key) || view.field?.()?.edit(key)) return;
    const { own, shared } = this.bindingsOf(view);
    [...own, ...shared].find(({ keys }) => keys.includes(key))?.run(key);
  }

  private paint(): void {
    clearTimeout(this.paintTimer);
    this.paintTimer = undefined;
    if (this.views.length === 0 && this.tasks.size === 0) this.quit();
    if (this.ended || this.isAway) return;
    try {
      this.terminal.paint((canvas) => this.draw(canvas));
    } catch (error) {
      this.report(error);
    }
    this.paintedAt = performance.now();
  }

  private draw(canvas: Canvas): void {
    const top = this.views.at(-1);
    this.paintedView = top;
    drawStack(canvas, this.views, this.activity ?? this.remark ?? (top && this.bindingsOf(top)));
  }
}

/** Runs the screens that `open` pushes on the real terminal, until the user leaves. Sets the exit status. */
export async function runApp(open: (app: App) => void): Promise<void> {
  const app = new App({ input: process.stdin, output: process.stdout, env: process.env });
  const suspend = (): void => app.suspend(process.pid);
  // A terminal can go away without a hang-up reaching this process.
  const hangUp = (): void =>
    process.platform === 'win32' ? process.exit(HUNG_UP) : void process.kill(process.pid, 'SIGHUP');
  process.on('SIGTSTP', suspend);
  process.stdin.on('end', hangUp);
  try {
    open(app);
    process.exitCode = await app.done;
  } finally {
    app.quit();
    process.off('SIGTSTP', suspend);
    process.stdin.off('end', hangUp);
  }
  // Does not wait for work under way, such as a compiler; the shutdown hooks end it.
  if (process.exitCode === INTERRUPTED) process.exit();
}
