import { createRequire } from 'node:module';
import type { Readable, Writable } from 'node:stream';
import blessed from 'blessed';
import { type Abilities, Canvas, type ScreenLines } from './canvas.js';
import { type Key, readKeys } from './keys.js';

export interface TerminalStreams {
  readonly input: Readable & { setRawMode?(raw: boolean): unknown };
  readonly output: Writable & { columns: number; rows: number };
  readonly env: NodeJS.ProcessEnv;
}

export interface TerminalListener {
  key(key: Key): void;
  /** The screen is blank, after a resize or a return from the background. */
  blank(): void;
}

/** The members of blessed's screen that are used here, some of which its typings lack. */
interface Screen {
  readonly lines: ScreenLines;
  fullUnicode: boolean;
  readonly tput: { brokenACS: boolean };
  readonly program: { flush(): void };
  on(event: 'resize', listener: () => void): void;
  draw(firstRow: number, lastRow: number): void;
  enter(): void;
  leave(): void;
  destroy(): void;
}

function abilitiesOf(env: NodeJS.ProcessEnv): Abilities {
  const locale = env.LC_ALL || env.LC_CTYPE || env.LANG || '';
  return { colour: !env.NO_COLOR, unicode: /utf-?8/i.test(locale) };
}

/** The full screen, with blessed's traps worked around. */
export class Terminal {
  private readonly screen: Screen;
  private readonly streams: TerminalStreams;
  private readonly listener: TerminalListener;
  private readonly abilities: Abilities;

  constructor(streams: TerminalStreams, listener: TerminalListener) {
    this.streams = streams;
    this.listener = listener;
    this.abilities = abilitiesOf(streams.env);
    this.screen = blessed.screen({
      input: streams.input as unknown as Writable,
      output: streams.output as unknown as Readable,
      // blessed misreads the system's terminfo under tmux and screen, so it gets its own copy.
      terminal: createRequire(import.meta.url).resolve('blessed/usr/xterm-256color'),
      forceUnicode: true,
    }) as unknown as Screen;
    this.screen.tput.brokenACS = true;
    readKeys(streams.input, (key) => listener.key(key));
    streams.input.setRawMode?.(true);
    streams.input.resume();
    this.screen.on('resize', () => listener.blank());
    // Reading from a window that has closed fails; the hang-up that comes with it ends the program.
    streams.input.on('error', () => {});
  }

  paint(draw: (canvas: Canvas) => void): void {
    const canvas = new Canvas(this.screen.lines, this.abilities);
    canvas.fill(canvas.area);
    draw(canvas);
    // With this on, blessed measures every cell that it sends, which is a third of a frame's time.
    this.screen.fullUnicode = canvas.hasWideGlyphs;
    this.screen.draw(0, canvas.area.height - 1);
    this.screen.program.flush();
  }

  /** Gives the terminal back as it was while `stop` holds the program. blessed's own `sigtstp()` is broken. */
  suspend(stop: () => void): void {
    this.screen.leave();
    this.streams.input.setRawMode?.(false);
    stop();
    this.streams.input.setRawMode?.(true);
    this.screen.enter();
    this.listener.blank();
  }

  close(): void {
    this.screen.destroy();
  }
}
