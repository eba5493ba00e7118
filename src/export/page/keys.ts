import { button, element, table, tableRow } from './dom.js';

/** One table of these feeds the keys and their help. */
export interface PageBinding {
  /** As `KeyboardEvent.key` names them. */
  readonly keys: readonly string[];
  readonly label?: string;
  readonly help: string;
  /** False leaves the key to the browser. */
  isOn?(): boolean;
  run(key: string): void;
}

/** A key that the focused control needs stays its own, and so do the browser's shortcuts. */
function belongsElsewhere({ key, target, ctrlKey, altKey, metaKey }: KeyboardEvent): boolean {
  if (!(target instanceof Element) || ctrlKey || altKey || metaKey) return true;
  if (target.closest('dialog, select, input:not([type=range])')) return true;
  return key === ' ' && target.matches('button:focus-visible');
}

/** Tells whether a binding ran. */
export function handleKey(event: KeyboardEvent, bindings: readonly PageBinding[]): boolean {
  const { key, target } = event;
  if (target instanceof HTMLInputElement && (key === 'Enter' || key === 'Escape')) {
    // Escape would also empty the field.
    event.preventDefault();
    target.blur();
    return false;
  }
  const binding = belongsElsewhere(event)
    ? undefined
    : bindings.find(({ keys, isOn }) => keys.includes(key) && (isOn?.() ?? true));
  if (!binding) return false;
  event.preventDefault();
  binding.run(key);
  return true;
}

export function helpDialog(bindings: readonly PageBinding[]): HTMLDialogElement {
  const rows = bindings.map(({ keys, label = keys.join(' '), help }) => tableRow([element('kbd', {}, label), help]));
  const dialog = element('dialog', { 'aria-label': 'Keys' }, table(['Key', 'Does'], rows));
  dialog.prepend(button('Close', () => dialog.close(), { class: 'close' }));
  return dialog;
}
