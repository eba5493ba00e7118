import { createRequire } from 'node:module';
import type { Readable, Writable } from 'node:stream';
import blessed from 'blessed';
import { type Abilities, Canvas, type ScreenLines } from './canvas.js';
import { type Input, InputDecoder } from './input.js';
import { muteEvent } from './listeners.js';
import { MouseTargets } from './mouse.js';

export interface TerminalStreams {
  readonly input: Readable & { setRawMode?(raw: boolean): unknown };
  readonly output: Writable & { columns: number; rows: number };
  readonly env: NodeJS.ProcessEnv;
}

export interface TerminalListener {
  input(input: Input): void;
  isEscapeCostly(): boolean;
  /** The screen is blank, after a resize or a return from the background. */
  blank(): void;
}

/** The members of blessed's screen that are used here, some of which its typings lack. */
interface Screen {
  readonly lines: ScreenLines;
  readonly tput: { brokenACS: boolean };
  readonly program: { flush(): void; write(text: string): void };
  on(event: 'resize', listener: () => void): void;
  draw(firstRow: number, lastRow: number): void;
  enter(): void;
  leave(): void;
  destroy(): void;
}

const PASTE_MODES = [2004];
/** Clicks, drags, and the form of report that works past column 223. */
const MOUSE_MODES = [1000, 1002, 1006];

function abilitiesOf(env: NodeJS.ProcessEnv): Abilities {
  // Windows has no locale variables, and Node writes Unicode to its console.
  const locale = env.LC_ALL || env.LC_CTYPE || env.LANG || (env.OS === 'Windows_NT' ? 'UTF-8' : '');
  return { colour: !env.NO_COLOR, unicode: /utf-?8/i.test(locale) };
}

/** The full screen, with blessed's traps worked around. */
export class Terminal {
  readonly mouseTargets: MouseTargets = new MouseTargets();
  private hasMouse = true;
  private readonly decoder: InputDecoder;
  private readonly screen: Screen;
  private readonly streams: TerminalStreams;
  private readonly listener: TerminalListener;
  private readonly abilities: Abilities;

  constructor(streams: TerminalStreams, listener: TerminalListener) {
    this.streams = streams;
    this.listener = listener;
    // The chart's canvas uses `new Buffer`, and Node's warning would be printed over the screen.
    process.noDeprecation ||= true;
    this.abilities = abilitiesOf(streams.env);
    this.screen = blessed.screen({
      input: streams.input as unknown as Writable,
      output: streams.output as unknown as Readable,
      // blessed misreads the system's terminfo under tmux and screen, so it gets its own copy.
      terminal: createRequire(import.meta.url).resolve('blessed/usr/xterm-256color'),
      forceUnicode: true,
    }) as unknown as Screen;
    this.screen.tput.brokenACS = true;
    this.decoder = new InputDecoder(listener.input, listener.isEscapeCostly);
    streams.input.setEncoding('utf8').on('data', (piece: string) => this.decoder.push(piece));
    this.setReports(true);
    streams.input.setRawMode?.(true);
    streams.input.resume();
    this.screen.on('resize', () => listener.blank());
    // Reading from a window that has closed fails; the hang-up that comes with it ends the program.
    streams.input.on('error', () => {});
  }

  /** False while the terminal keeps the mouse, for selecting text. */
  get takesMouse(): boolean {
    return this.hasMouse;
  }

  set takesMouse(takes: boolean) {
    this.hasMouse = takes;
    this.setModes(MOUSE_MODES, takes);
  }

  paint(draw: (canvas: Canvas) => void): void {
    const canvas = new Canvas(this.screen.lines, this.abilities, this.mouseTargets);
    this.mouseTargets.clear();
    canvas.fill(canvas.area);
    draw(canvas);
    this.screen.draw(0, canvas.area.height - 1);
    this.screen.program.flush();
  }

  /** Puts text on the clipboard of the user's own machine, also over ssh (OSC 52). */
  copy(text: string): void {
    this.screen.program.write(`\x1b]52;c;${Buffer.from(text).toString('base64')}\x07`);
    this.screen.program.flush();
  }

  /** Gives the terminal back as it was, and returns what takes it again. blessed's own `sigtstp()` is broken. */
  release(): () => void {
    const { input, output } = this.streams;
    // blessed would clear the screen under the program that has it.
    const hearResizes = muteEvent(output, 'resize');
    const size = `${output.columns} ${output.rows}`;
    this.setReports(false);
    this.screen.leave();
    input.setRawMode?.(false);
    input.pause();
    return () => {
      hearResizes();
      input.setRawMode?.(true);
      input.resume();
      this.screen.enter();
      this.setReports(true);
      if (size !== `${output.columns} ${output.rows}`) output.emit('resize');
      this.listener.blank();
    };
  }

  close(): void {
    this.decoder.close();
    this.setReports(false);
    this.screen.destroy();
  }

  private setReports(on: boolean): void {
    this.setModes([...PASTE_MODES, ...(this.hasMouse ? MOUSE_MODES : [])], on);
  }

  private setModes(modes: readonly number[], on: boolean): void {
    this.screen.program.write(modes.map((mode) => `\x1b[?${mode}${on ? 'h' : 'l'}`).join(''));
    this.screen.program.flush();
  }
}
