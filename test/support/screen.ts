import { PassThrough } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { Unicode11Addon } from '@xterm/addon-unicode11';
import xterm from '@xterm/headless';
import { expect, onTestFinished } from 'vitest';
import { Random } from '../../src/engine/random.js';
import { App } from '../../src/ui/app.js';
import { eventually } from './command.js';

const SEQUENCES: Record<string, string> = {
  enter: '\r',
  // By its code, as newer terminals can send it: a lone ESC would wait for the rest of a sequence.
  escape: '\x1b[27u',
  tab: '\t',
  'shift-tab': '\x1b[Z',
  backspace: '\x7f',
  delete: '\x1b[3~',
  up: '\x1b[A',
  down: '\x1b[B',
  right: '\x1b[C',
  left: '\x1b[D',
  'shift-right': '\x1b[1;2C',
  'shift-left': '\x1b[1;2D',
  home: '\x1b[H',
  end: '\x1b[F',
  pageup: '\x1b[5~',
  pagedown: '\x1b[6~',
  'ctrl-c': '\x03',
  'ctrl-u': '\x15',
  'ctrl-w': '\x17',
};

const BUTTONS = { click: 0, drag: 32, 'wheel-up': 64, 'wheel-down': 65 };

/** An app on a terminal emulator, closed after the test. */
export async function openScreen(open: (app: App) => void, { columns = 80, rows = 24, env = {} } = {}) {
  const emulator = new xterm.Terminal({ cols: columns, rows, allowProposedApi: true });
  emulator.loadAddon(new Unicode11Addon());
  emulator.unicode.activeVersion = '11';
  const input = new PassThrough();
  const output = Object.assign(new PassThrough(), { columns, rows, isTTY: true });
  output.on('data', (chunk) => emulator.write(chunk));
  const app = new App({ input, output, env: { LANG: 'C.UTF-8', PAGER: 'true', EDITOR: 'true', ...env } });
  let crash: unknown;
  let exitStatus: number | undefined;
  app.done.then(
    (status) => {
      exitStatus = status;
    },
    (error) => {
      crash = error;
    },
  );
  onTestFinished(() => app.quit());

  async function settle() {
    await setImmediate();
    await app.idle();
    await setImmediate();
    await new Promise<void>((resolve) => emulator.write('', resolve));
    if (crash) throw crash;
  }

  const screen = {
    app,
    emulator,
    settle,
    /** Undefined while the app runs. */
    exitStatus: () => exitStatus,
    lines: () =>
      Array.from({ length: emulator.rows }, (_, y) => emulator.buffer.active.getLine(y)?.translateToString(true) ?? ''),
    text: () => screen.lines().join('\n'),
    /** Each argument is a key's name, or text to type. */
    async press(...keys: string[]) {
      for (const key of keys) {
        input.write(SEQUENCES[key] ?? key);
        await settle();
      }
    },
    /** Clicks the first place that shows `text`. */
    async click(text: string) {
      const y = screen.lines().findIndex((line) => line.includes(text));
      expect(screen.text()).toContain(text);
      await screen.mouse('click', screen.lines()[y].indexOf(text), y);
    },
    async mouse(action: keyof typeof BUTTONS, x: number, y: number) {
      await screen.press(`\x1b[<${BUTTONS[action]};${x + 1};${y + 1}M`);
    },
    paste: (text: string) => screen.press(`\x1b[200~${text}\x1b[201~`),
    async resize(newColumns: number, newRows: number) {
      emulator.resize(newColumns, newRows);
      Object.assign(output, { columns: newColumns, rows: newRows }).emit('resize');
      await settle();
    },
    /** Waits until the screen shows something. */
    async shows(wanted: string | RegExp) {
      await eventually(async () => {
        await settle();
        expect(screen.text()).toMatch(wanted);
      });
    },
    /** Seeded random keys, clicks, pastes and resizes, never one that quits. `keys` are this screen's own, pressed more often. */
    async mash(seed: number, count: number, keys: string[] = []) {
      const random = new Random(seed);
      const named = Object.keys(SEQUENCES).filter((key) => key !== 'ctrl-c');
      const characters = [...'abcdefghijklmnoprstuvwxyzABGLNR0123456789 /?:+-=[]<>.,;{}"'];
      const pastes = [
        '{red-fg}{a,b}',
        '=1+1;"x',
        '漢字😀e\u0301\u202e',
        '\x1b[31m\x1b[200~x\x1b[201~',
        '99999999999999999999',
        'x\r\ny\n',
      ];
      for (let pressed = 0; pressed < count && exitStatus === undefined; pressed++) {
        const roll = random.between(0, 99);
        if (roll < 2) await screen.resize(random.pick([1, 40, 80, 80, 97, 160]), random.pick([1, 24, 24, 31, 50]));
        else if (roll >= 92) {
          // Never the footer, where a click can quit.
          const [x, y] = [random.between(0, emulator.cols), random.between(0, Math.max(0, emulator.rows - 2))];
          await screen.mouse(random.pick(['click', 'click', 'drag', 'wheel-up', 'wheel-down']), x, y);
        } else
          await screen.press(
            random.pick(roll < 5 ? pastes : roll < 30 ? characters : roll < 65 ? named : [...keys, 'enter', 'down']),
          );
      }
      await screen.resize(columns, rows);
    },
  };
  open(app);
  await settle();
  return screen;
}

export type Screen = Awaited<ReturnType<typeof openScreen>>;
