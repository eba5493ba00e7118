import type { Canvas } from './terminal/canvas.js';
import type { Rect } from './terminal/geometry.js';
import type { Key } from './terminal/keys.js';

/** One table of these feeds a view's key handling, its footer and its help. The first binding of a key wins. */
export interface Binding {
  readonly keys: readonly Key[];
  /** How the keys are shown, when the first key's name will not do. */
  readonly label?: string;
  /** A word or two for the footer. Without one, the binding is listed in the help alone. */
  readonly hint?: string;
  /** For the help, when the hint does not say enough. With neither, the binding is not listed. */
  readonly help?: string;
  /** Hints with a low rank lead the footer, and those with none come last. */
  readonly rank?: number;
  /** The heading that the help lists it under. */
  readonly group?: string;
  /** It cannot be taken back, so Esc waits longer to be sure that it does not start another key's sequence. */
  readonly isCostly?: boolean;
  run(key: Key): void;
}

export interface ViewKeys {
  readonly own: readonly Binding[];
  /** Those of every screen that the view leaves free. */
  readonly shared: readonly Binding[];
}

export interface TextField {
  /** Tells whether the key was one of its own. */
  edit(key: Key): boolean;
}

/** A screen or a dialog. It is drawn from its state after every key, and whenever it calls `app.redraw()`. */
export interface View {
  /** Drawn over the view below it. */
  readonly isOverlay?: boolean;
  /** `area` is the whole screen but the footer: at least 80 by 23. */
  draw(canvas: Canvas, area: Rect): void;
  /** The keys that work now. */
  bindings(): readonly Binding[];
  /** The field being typed in, which gets keys first; `q` and `?` are then text. */
  field?(): TextField | undefined;
  /** Sees every key before the field and the bindings do, such as to skip an animation. Returning true uses it up. */
  interceptKey?(key: Key): boolean;
  /** Asked on `q` and Ctrl-C, wherever it is on the stack. Returning true takes over: call `app.quit()` to go on. */
  interceptQuit?(): boolean;
  /** The program is ending on a signal or an error. Must be synchronous. */
  rescue?(): void;
  /** It has left the stack, or the program is ending in any way. */
  close?(): void;
}

export function labelOf({ keys, label }: Pick<Binding, 'keys' | 'label'>): string {
  return label ?? { ' ': 'space', escape: 'esc' }[keys[0]] ?? keys[0];
}
