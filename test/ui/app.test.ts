import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { InputError } from '../../src/engine/errors.js';
import { widthOf } from '../../src/ui/terminal/glyphs.js';
import type { View } from '../../src/ui/view.js';
import { askChoice, askText } from '../../src/ui/widgets/dialogs.js';
import { List } from '../../src/ui/widgets/list.js';
import { drawPanel } from '../../src/ui/widgets/panel.js';
import { fit, wrap } from '../../src/ui/widgets/text.js';
import { openScreen } from '../support/screen.js';

function listView(items: string[], extra: Partial<View> = {}): View {
  const list = new List(items, { row: (item) => item, searchText: (item) => item });
  return {
    draw: (canvas, area) => list.draw(canvas, drawPanel(canvas, area, { title: 'Things', note: list.position })),
    bindings: () => list.bindings(),
    field: () => list.field(),
    ...extra,
  };
}

const show = (items: string[], options = {}) => openScreen((app) => app.push(listView(items)), options);

describe('the screen', () => {
  it('keeps its borders straight whatever outside text it shows', async () => {
    const screen = await show([
      '{foo,bar}{red-fg}',
      '\x1b[2J\x1b]0;x\x07\x9b1m',
      '漢字'.repeat(40),
      '😀👍🏽❤️ e\u0301 \u202eabc',
      'a\tb',
    ]);
    expect(screen.text()).toContain('{foo,bar}{red-fg}');
    expect(screen.text()).toContain('^[[2J^[]0;x^G?1m');
    expect(screen.text()).toMatch(/😀👍❤️ +é \?abc/);
    for (let y = 1; y < 22; y++) expect(screen.emulator.buffer.active.getLine(y)?.getCell(79)?.getChars()).toBe('│');
  });

  it('leaves nothing behind when wide text changes or moves', async () => {
    let text = '';
    const screen = await openScreen((app) =>
      app.push({ draw: (canvas, area) => canvas.writeLines(area, [text]), bindings: () => [] }),
    );
    const texts = fc.string({ unit: fc.constantFrom(...'a|😀🚀漢é'), maxLength: 8 });
    for (text of fc.sample(texts, { numRuns: 150, seed: 1 })) {
      screen.app.redraw();
      await screen.settle();
      expect(screen.lines()[0].trimEnd()).toBe(text);
    }
  });

  it('says what size it needs, and comes back when it has it', async () => {
    const screen = await show(['one']);
    await screen.resize(60, 20);
    expect(screen.text()).toContain('needs 80x24');
    await screen.resize(100, 30);
    expect(screen.lines()[28]).toMatch(/^└─+ 1 of 1 ─┘$/);
  });

  it('is ASCII outside a UTF-8 locale, and marks the selection without colour under NO_COLOR', async () => {
    const screen = await show(['café', 'two'], { env: { LANG: 'C', NO_COLOR: '1' } });
    expect(screen.text()).toMatch(/^[ -~\n]*$/);
    expect(screen.text()).toContain('> cafe');
    const cell = screen.emulator.buffer.active.getLine(1)?.getCell(3);
    expect([cell?.isFgDefault(), cell?.isBgDefault(), Boolean(cell?.isInverse())]).toEqual([true, true, true]);
  });

  it('leaves the terminal as it was, with 0 on q and 130 on Ctrl-C', async () => {
    for (const [key, status] of [
      ['q', 0],
      ['ctrl-c', 130],
    ] as const) {
      const screen = await show(['one']);
      expect(screen.emulator.buffer.active.type).toBe('alternate');
      await screen.press(key);
      expect([screen.exitStatus(), screen.emulator.buffer.active.type]).toEqual([status, 'normal']);
    }
  });

  it('rescues the work when a view has a bug', async () => {
    const rescue = vi.fn();
    const bindings = () => [{ keys: ['x'], run: () => JSON.parse('{') }];
    const screen = await openScreen((app) => app.push(listView([], { rescue, bindings })));
    await expect(screen.press('x')).rejects.toThrow(SyntaxError);
    expect(rescue).toHaveBeenCalledOnce();
  });
});

describe('keys', () => {
  it('are listed in the footer and the help', async () => {
    const screen = await show(['one']);
    expect(screen.lines()[23].trim()).toBe('↑↓ choose  / filter  ? help  q quit');
    await screen.press('?');
    expect(screen.text()).toMatch(/pgup pgdn +a page at a time/);
  });

  it('are text in a field, q and ? included', async () => {
    const screen = await show(['plain', 'q?:😀']);
    await screen.press('/', 'q?:😀');
    expect(screen.text()).not.toContain('plain');
    expect(screen.text()).toContain('1 of 1');
  });

  it('never come from a paste, which is one line of text in a field and nothing elsewhere', async () => {
    const screen = await show(['one q', 'two']);
    await screen.paste('q');
    expect(screen.lines()[23]).toContain('no text field is open');
    await screen.press('/');
    await screen.paste('one\rq\r');
    expect(screen.text()).toMatch(/\/ one q[\s\S]*1 of 1[\s\S]*2 pasted lines were joined/);
    expect(screen.exitStatus()).toBeUndefined();
  });

  it('wait for a task, and then meet the screen that it opened', async () => {
    const run = vi.fn();
    const later = Promise.resolve().then(() => new Promise(setImmediate));
    const screen = await openScreen((app) => {
      const open = () => app.waitFor(later.then(() => askChoice(app, 'Sure?', [], [{ label: 'Yes', run }])));
      app.push(listView([], { bindings: () => [{ keys: ['x'], run: open }] }));
    });
    await screen.press('x\r');
    expect(run).toHaveBeenCalledOnce();
  });
});

describe('the mouse', () => {
  it('chooses a row, opens it on a second click, scrolls, and reaches only the top view', async () => {
    const run = vi.fn();
    const screen = await openScreen((app) => {
      app.push(listView(['one', 'two', 'three']));
      askChoice(app, 'Sure?', [], [{ label: 'No' }, { label: 'Yes', run }]);
    });
    await screen.click('three');
    await screen.click('Yes');
    expect(run).not.toHaveBeenCalled();
    await screen.click('Yes');
    expect(run).toHaveBeenCalledOnce();
    await screen.mouse('wheel-down', 5, 5);
    expect(screen.text()).toContain('> two');
    await screen.click('? help');
    expect(screen.text()).toContain('Keys');
  });

  it('goes back to the terminal on m, and at the end', async () => {
    const screen = await show(['one']);
    const modes = [screen.emulator.modes.mouseTrackingMode];
    for (const key of ['m', 'm', 'q']) {
      await screen.press(key);
      modes.push(screen.emulator.modes.mouseTrackingMode);
    }
    expect([modes, screen.emulator.modes.bracketedPasteMode]).toEqual([['drag', 'none', 'drag', 'none'], false]);
  });
});

describe('widgets', () => {
  it('a list formats only the rows in view', async () => {
    const row = vi.fn(String);
    const list = new List(
      Array.from({ length: 100_000 }, (_, index) => index),
      { row },
    );
    const screen = await openScreen((app) =>
      app.push({ draw: (canvas, area) => list.draw(canvas, area), bindings: () => list.bindings() }),
    );
    await screen.press('end', 'pageup');
    expect(screen.text()).toContain('> 99976');
    expect(row.mock.calls.length).toBeLessThan(200);
  });

  it('a question keeps what was typed when it is refused', async () => {
    const submit = vi.fn((text: string) => {
      if (text !== 'right') throw new InputError('Not quite.');
    });
    const screen = await openScreen((app) => {
      app.push(listView([]));
      askText(app, { title: 'Word', prompt: 'Which?', submit });
    });
    await screen.press('rght', 'enter');
    expect(screen.text()).toMatch(/rght[\s\S]*Not quite./);
    await screen.press('home', 'right', 'i', 'enter');
    expect(submit).toHaveBeenLastCalledWith('right');
    expect(screen.text()).not.toContain('Which?');
  });

  it('fitted and wrapped text never overflows', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'binary' }), fc.integer({ min: 2, max: 12 }), (text, width) => {
        expect(widthOf(fit(text, width))).toBe(width);
        for (const line of wrap(text, width)) expect(widthOf(line)).toBeLessThanOrEqual(width);
      }),
    );
  });
});
