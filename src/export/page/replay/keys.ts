import { button, element, table, tableRow } from '../dom.js';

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
function belongsElsewhere({ key, target, ctrlKey, altKey, metaKey }: KeyboardEvent, wasTabbedTo: boolean): boolean {
  if (!(target instanceof Element) || ctrlKey || altKey || metaKey) return true;
  if (target.closest('dialog[open], [type=search]')) return true;
  if (target.matches('[type=number]')) return key !== ' ';
  return wasTabbedTo && (target.matches('select') || (key === ' ' && target.matches('button')));
}

/** A control that was clicked keeps the focus, but only one that was reached with Tab gets the page's keys. */
export function listenToKeys(bindings: readonly PageBinding[], ran: () => void, signal: AbortSignal): void {
  let wasTabbedTo = false;
  const onKey = (event: KeyboardEvent): void => {
    const { key, target } = event;
    wasTabbedTo ||= key === 'Tab';
    if (target instanceof HTMLInputElement && target.type !== 'range' && (key === 'Enter' || key === 'Escape')) {
      // Escape would also empty the field.
      event.preventDefault();
      return target.blur();
    }
    if (belongsElsewhere(event, wasTabbedTo)) return;
    const binding = bindings.find(({ keys, isOn }) => keys.includes(key) && (isOn?.() ?? true));
    if (!binding) return;
    event.preventDefault();
    // A button is pressed when Space comes up again.
    if (key === ' ') (target as HTMLElement).blur();
    binding.run(key);
    ran();
  };
  const onChange = ({ target }: Event): void => {
    if (target instanceof HTMLSelectElement && !wasTabbedTo) target.blur();
  };
  const onPointer = (): void => {
    wasTabbedTo = false;
  };
  document.addEventListener('keydown', onKey, { signal });
  document.addEventListener('change', onChange, { signal });
  document.addEventListener('pointerdown', onPointer, { signal });
}

export function helpDialog(bindings: readonly PageBinding[]): HTMLDialogElement {
  const rows = bindings.map(({ keys, label = keys.join(' '), help }) => tableRow([element('kbd', {}, label), help]));
  const dialog = element('dialog', { 'aria-label': 'Keys' }, table(['Key', 'Does'], rows));
  dialog.prepend(button('Close', () => dialog.close(), { class: 'close' }));
  return dialog;
}
