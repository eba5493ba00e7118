import { bindingsIn, type KeyContext } from './key-contexts.js';
import { isPrintable, type Key } from './terminal/keys.js';
import type { View, ViewKeys } from './view.js';

export interface SharedActions {
  showHelp(): void;
  quit(): void;
  interrupt(): void;
  suspend(): void;
  readonly takesMouse: boolean;
  toggleMouse(): void;
}

export const EVERYWHERE: KeyContext<SharedActions & { readonly isTyping: boolean }> = {
  title: 'Everywhere',
  rows: [
    {
      keys: ['m', 'ctrl-o'],
      hint: ({ takesMouse }) => (takesMouse ? undefined : 'mouse'),
      help: 'let the mouse select text, or take it back',
      run: ({ toggleMouse }) => toggleMouse(),
    },
    {
      keys: ['?', 'f1'],
      hint: ({ isTyping }) => (isTyping ? undefined : 'help'),
      help: 'list the keys that work now',
      run: ({ showHelp }) => showHelp(),
    },
    { keys: ['q'], hint: 'quit', help: 'quit', run: ({ quit }) => quit() },
    { keys: ['ctrl-c'], help: 'quit, even while typing', run: ({ interrupt }) => interrupt() },
    {
      keys: ['ctrl-z'],
      help: 'suspend; fg brings it back',
      when: () => process.platform !== 'win32',
      run: ({ suspend }) => suspend(),
    },
  ],
};

/** A view's keys, and those that every screen has. */
export function bindingsOf(view: View, actions: SharedActions): ViewKeys {
  const own = view.bindings();
  const isTyping = view.field?.() !== undefined;
  const isFree = (key: Key): boolean => !(isTyping && isPrintable(key)) && !own.some(({ keys }) => keys.includes(key));
  const shared = bindingsIn([EVERYWHERE], { ...actions, isTyping: !isFree('?') })
    .map((binding) => ({ ...binding, keys: binding.keys.filter(isFree) }))
    .filter(({ keys }) => keys.length > 0);
  return { own, shared };
}
