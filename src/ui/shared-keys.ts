import type { App } from './app.js';
import { isPrintable, type Key } from './terminal/keys.js';
import type { Binding, View, ViewKeys } from './view.js';
import { helpPage } from './widgets/key-help.js';

export interface SharedActions {
  quit(): void;
  interrupt(): void;
  readonly takesMouse: boolean;
  toggleMouse(): void;
}

/** A view's keys, and those that every screen has. */
export function bindingsOf(view: View, app: App, actions: SharedActions): ViewKeys {
  const own = view.bindings();
  const isTyping = view.field?.() !== undefined;
  const isFree = (key: Key): boolean => !(isTyping && isPrintable(key)) && !own.some(({ keys }) => keys.includes(key));
  const showHelp = (): void => app.push(helpPage([...own, ...shared], () => app.pop()));
  const everywhere: Binding[] = [
    {
      keys: ['m', 'ctrl-o'],
      hint: actions.takesMouse ? undefined : 'mouse',
      help: actions.takesMouse
        ? 'give the mouse to the terminal, to select text'
        : 'pick and scroll with the mouse again',
      run: actions.toggleMouse,
    },
    { keys: ['?', 'f1'], hint: isFree('?') ? 'help' : undefined, run: showHelp },
    { keys: ['q'], hint: 'quit', run: actions.quit },
    { keys: ['ctrl-c'], help: 'quit', run: actions.interrupt },
    ...(process.platform === 'win32'
      ? []
      : [{ keys: ['ctrl-z'], help: 'suspend; fg brings it back', run: () => app.suspend() }]),
  ];
  const shared = everywhere
    .map((binding) => ({ ...binding, keys: binding.keys.filter(isFree) }))
    .filter(({ keys }) => keys.length > 0);
  return { own, shared };
}
