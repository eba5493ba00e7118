import { parseWhole } from '../../../repository/csv/cells.js';
import type { App } from '../../app.js';
import type { Canvas } from '../../terminal/canvas.js';
import { centred, clamp, inset, type Rect, splitColumns, splitRows } from '../../terminal/geometry.js';
import { isPrintable, type Key } from '../../terminal/keys.js';
import { styled, type Text, Theme } from '../../terminal/style.js';
import type { Binding, TextField, View } from '../../view.js';
import { InputLine } from '../../widgets/input-line.js';
import { drawPanel } from '../../widgets/panel.js';
import { wrapAll } from '../../widgets/text.js';

export interface FormField {
  readonly label: string;
  /** An offer, which typing replaces. */
  readonly initial?: string;
  readonly masked?: boolean;
  /** Shown while the field has the cursor. */
  hint?(value: string): string;
  /** Why the value will not do, if so. */
  check?(value: string): string | undefined;
}

export interface FormSpec {
  readonly title: string;
  readonly intro?: Text;
  readonly fields: readonly FormField[];
  /** Further keys, which come before the form's own. */
  keys?(form: Form): Binding[];
  /** Ends with `form.dismiss()` or `form.reject()`. */
  submit(values: string[], form: Form): void;
}

const WIDTH = 62;
const LABEL_WIDTH = 12;

/** NaN for what is not a whole number, which every rule refuses in its own words. */
export function numberIn(typed: string): number {
  const value = parseWhole(typed.trim());
  return typeof value === 'number' ? value : Number.NaN;
}

/** A dialog of text fields. Enter moves on, and submits from the last. */
export class Form implements View {
  readonly isOverlay: boolean = true;
  private readonly inputs: InputLine[];
  private readonly offers: Set<InputLine>;
  private at = 0;
  private problem = '';

  constructor(
    private readonly app: App,
    private readonly spec: FormSpec,
  ) {
    this.inputs = spec.fields.map(({ initial, masked }) => new InputLine(initial, { masked }));
    this.offers = new Set(this.inputs.filter((input) => input.value !== ''));
  }

  dismiss(): void {
    this.app.pop(this);
  }

  /** Shows a problem, and keeps what was typed. */
  reject(problem: string, field: number = this.at): void {
    this.problem = problem;
    this.at = field;
    // Nobody can correct text that they cannot see, so typing starts it again.
    for (const [index, input] of this.inputs.entries()) if (this.spec.fields[index].masked) this.offers.add(input);
  }

  field(): TextField {
    return { edit: (key) => this.edit(key) };
  }

  bindings(): Binding[] {
    const last = this.inputs.length - 1;
    const move = (key: Key): void => {
      this.at = clamp(this.at + (key === 'tab' || key === 'down' ? 1 : -1), 0, last);
    };
    return [
      { keys: ['enter'], hint: this.at < last ? 'next' : 'confirm', run: () => this.confirm() },
      ...(this.spec.keys?.(this) ?? []),
      { keys: ['tab', 'down', 'shift-tab', 'up'], label: '↑↓', hint: last > 0 ? 'field' : undefined, run: move },
      { keys: ['escape'], hint: 'cancel', run: () => this.dismiss() },
    ];
  }

  draw(canvas: Canvas, area: Rect): void {
    const { title, intro, fields } = this.spec;
    const hint = styled(fields[this.at].hint?.(this.inputs[this.at].value) ?? '', Theme.muted);
    const above = intro ? [...wrapAll([intro], WIDTH).slice(0, 5), ''] : [''];
    const below = ['', ...wrapAll([this.problem ? styled(this.problem, Theme.bad) : hint], WIDTH).slice(0, 6)];
    const box = centred(area, WIDTH + 4, above.length + fields.length + Math.max(3, below.length) + 2);
    const inside = inset(drawPanel(canvas, box, { title, focused: true }), 1);
    const [top, middle, bottom] = splitRows(inside, above.length, fields.length, 'rest');
    canvas.writeLines(top, above);
    canvas.writeLines(bottom, below);
    for (const [index, { label }] of fields.entries()) {
      const [name, value] = splitColumns({ ...middle, y: middle.y + index, height: 1 }, LABEL_WIDTH, 'rest');
      canvas.writeLines(name, [index === this.at ? styled(`> ${label}`, Theme.title) : `  ${label}`]);
      canvas.onMouse(
        { ...name, width: middle.width },
        {
          click: () => {
            this.at = index;
          },
        },
      );
      this.inputs[index].draw(canvas, value, index === this.at);
    }
  }

  private edit(key: Key): boolean {
    const input = this.inputs[this.at];
    if (this.offers.has(input) && isPrintable(key)) input.value = '';
    if (!input.edit(key)) return false;
    this.offers.delete(input);
    this.problem = '';
    return true;
  }

  private confirm(): void {
    const values = this.inputs.map((input) => input.value);
    for (const [index, field] of this.spec.fields.slice(0, this.at + 1).entries()) {
      const problem = field.check?.(values[index]);
      if (problem) {
        this.reject(problem, index);
        return;
      }
    }
    this.problem = '';
    if (this.at < values.length - 1) this.at++;
    else this.spec.submit(values, this);
  }
}

export function showForm(app: App, spec: FormSpec): void {
  app.push(new Form(app, spec));
}
