import { InputError } from '../../engine/errors.js';
import type { App } from '../app.js';
import { splitRows } from '../terminal/geometry.js';
import { styled, type Text, Theme } from '../terminal/style.js';
import type { Binding, View } from '../view.js';
import { type Form, showForm } from './form.js';
import { List } from './list.js';
import { DIALOG_WIDTH, drawBox } from './panel.js';
import { wrapAll } from './text.js';

export interface Choice {
  readonly label: string;
  /** A key that picks it at once, such as `y`. */
  readonly key?: string;
  run?(): void;
}

function showChoices(app: App, title: string, lines: Text[], choices: readonly Choice[], isMenu: boolean): View {
  const list = new List(choices, {
    row: ({ label, key = ' ' }) => (isMenu ? [styled(key, Theme.title), `  ${label}`] : label),
  });
  const take = (choice: Choice | undefined): void => {
    app.pop(dialog);
    choice?.run?.();
  };
  const shortcuts = choices.flatMap((choice): Binding[] =>
    choice.key
      ? [{ keys: [choice.key], hint: isMenu ? undefined : choice.label.toLowerCase(), run: () => take(choice) }]
      : [],
  );
  const dialog: View = {
    isOverlay: true,
    draw(canvas, area): void {
      const rows = Math.min(choices.length, isMenu ? area.height - 2 : 12);
      const note = rows < choices.length ? list.position : undefined;
      const inside = drawBox(canvas, area, { title, note, width: DIALOG_WIDTH, height: lines.length + rows });
      const [text, rest] = splitRows(inside, 'rest', rows);
      canvas.writeLines(text, lines);
      list.draw(canvas, rest);
    },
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

/** Asks for one of a few choices. The dialog has closed by the time that one runs; Esc runs none. */
export function askChoice(app: App, title: string, paragraphs: readonly Text[], choices: readonly Choice[]): View {
  const lines = paragraphs.length > 0 ? [...wrapAll(paragraphs, DIALOG_WIDTH), ''] : [];
  return showChoices(app, title, lines, choices, false);
}

/** Actions, each beside its key. */
export function showMenu(app: App, title: string, choices: readonly Choice[]): void {
  showChoices(app, title, [], choices, true);
}

export interface Question {
  readonly title: string;
  readonly prompt: string;
  readonly initial?: string;
  /** An `InputError` from it is shown in the dialog, which keeps what was typed. */
  submit(text: string): void;
}

/** A form of one field. */
export function askText(app: App, { title, prompt, initial, submit }: Question): void {
  const confirm = ([text]: string[], form: Form): void => {
    form.dismiss();
    try {
      submit(text);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      form.reject(error.message);
      app.push(form);
    }
  };
  showForm(app, { title, intro: prompt, fields: [{ label: '', initial }], submit: confirm });
}
