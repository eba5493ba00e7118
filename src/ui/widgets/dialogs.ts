import { InputError } from '../../engine/errors.js';
import type { App } from '../app.js';
import type { Canvas } from '../terminal/canvas.js';
import { centred, inset, type Rect, splitRows } from '../terminal/geometry.js';
import { styled, type Text, Theme } from '../terminal/style.js';
import type { Binding, View } from '../view.js';
import { InputLine } from './input-line.js';
import { List } from './list.js';
import { drawPanel } from './panel.js';
import { wrapAll } from './text.js';

const TEXT_WIDTH = 62;

/** Draws a box with `paragraphs` on top, and returns the rows left below them. */
function drawDialog(canvas: Canvas, area: Rect, title: string, paragraphs: readonly Text[], rows: number): Rect {
  const lines = paragraphs.length > 0 ? [...wrapAll(paragraphs, TEXT_WIDTH), ''] : [];
  const box = centred(area, TEXT_WIDTH + 4, lines.length + rows + 2);
  const [text, rest] = splitRows(inset(drawPanel(canvas, box, { title, focused: true }), 1), 'rest', rows);
  canvas.writeLines(text, lines);
  return rest;
}

export interface Choice {
  readonly label: string;
  /** A key that picks it at once, such as `y`. */
  readonly key?: string;
  run?(): void;
}

/** Asks for one of a few choices. The dialog has closed by the time that one runs; Esc runs none. */
export function askChoice(app: App, title: string, paragraphs: readonly Text[], choices: readonly Choice[]): View {
  const list = new List(choices, { row: ({ label }) => label });
  const take = (choice: Choice | undefined): void => {
    app.pop(dialog);
    choice?.run?.();
  };
  const shortcuts = choices.flatMap((choice): Binding[] =>
    choice.key ? [{ keys: [choice.key], hint: choice.label.toLowerCase(), run: () => take(choice) }] : [],
  );
  const dialog: View = {
    isOverlay: true,
    draw: (canvas, area) =>
      list.draw(canvas, drawDialog(canvas, area, title, paragraphs, Math.min(choices.length, 12))),
    bindings: () =>
      list.bindings([
        { keys: ['enter'], hint: 'confirm', run: () => take(list.selected) },
        { keys: ['escape'], hint: 'cancel', run: () => take(undefined) },
        ...shortcuts,
      ]),
  };
  app.push(dialog);
  return dialog;
}

export interface Question {
  readonly title: string;
  readonly prompt: string;
  readonly initial?: string;
  /** An `InputError` from it is shown in the dialog, which keeps what was typed. */
  submit(text: string): void;
}

export function askText(app: App, { title, prompt, initial, submit }: Question): void {
  const input = new InputLine(initial);
  let problem: Text[] = [];
  const confirm = (): void => {
    app.pop(dialog);
    try {
      submit(input.value);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problem = [styled(error.message, Theme.bad)];
      app.push(dialog);
    }
  };
  const dialog: View = {
    isOverlay: true,
    field: () => input,
    draw: (canvas, area) => input.draw(canvas, drawDialog(canvas, area, title, [prompt, ...problem], 1)),
    bindings: () => [
      { keys: ['enter'], hint: 'confirm', run: confirm },
      { keys: ['escape'], hint: 'cancel', run: () => app.pop(dialog) },
    ],
  };
  app.push(dialog);
}
