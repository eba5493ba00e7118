import path from 'node:path';
import { isFolder, namesIn } from '../../repository/files.js';
import { expandHome } from '../../repository/places.js';
import type { App } from '../app.js';
import { styled, Theme } from '../terminal/style.js';
import type { Binding, View } from '../view.js';
import { askText } from '../widgets/dialogs.js';
import { List } from '../widgets/list.js';
import { drawBox } from '../widgets/panel.js';
import { fit } from '../widgets/text.js';

export interface Picking {
  readonly title: string;
  /** What can be picked besides files: a name, and a few words on it. */
  readonly builtIn?: Readonly<Record<string, string>>;
  accepts(file: string): boolean;
  /** The folder being browsed can be picked too. */
  readonly folders?: boolean;
  /** What may be typed instead. */
  readonly prompt: string;
  /** An `InputError` from it is shown. */
  onPick(choice: string): void;
  /** With it, space marks several, and one more than once. */
  onPickMany?(choices: readonly string[]): void;
}

interface PickerEntry {
  readonly name: string;
  readonly about: string;
  /** What marking it gives. */
  readonly choice?: string;
  open(): void;
}

/** A list of built-in choices and of the files in a folder, starting from the current one. */
export function pickFile(app: App, picking: Picking): void {
  const { title, builtIn = {}, accepts, folders, prompt, onPick, onPickMany } = picking;
  let marked: readonly string[] = [];
  let folder = process.cwd();
  const pick = (choice: string | undefined): void => {
    app.pop(view);
    if (marked.length > 0) onPickMany?.(choice === undefined ? marked : [...marked, choice]);
    else if (choice !== undefined) onPick(choice);
  };
  const entryFor = (name: string, about: string, choice: string): PickerEntry => ({
    name,
    about,
    choice,
    open: () => pick(marked.length > 0 ? undefined : choice),
  });
  // With ./ in front, a file is never taken for the built-in choice of the same name.
  const shortest = (place: string): string => {
    const relative = path.relative(process.cwd(), place) || '.';
    return relative.startsWith('..') ? place : Object.hasOwn(builtIn, relative) ? `./${relative}` : relative;
  };
  const typeIn = (): void => {
    const submit = (text: string): void => {
      if (text.trim()) pick(expandHome(text.trim()));
    };
    askText(app, { title, prompt, submit });
  };
  const browse = (place: string): void => {
    folder = place;
    list = listing();
    list.select(({ name }) => name === (folders ? './' : '../'));
  };
  const markOf = (choice: string | undefined): string => {
    const { length } = marked.filter((other) => other === choice);
    return length > 1 ? `×${length}` : '+'.repeat(length);
  };
  const listing = (): List<PickerEntry> => {
    const places = ['..', ...namesIn(folder).filter((name) => !name.startsWith('.'))].map((name) => ({
      name,
      place: path.join(folder, name),
    }));
    const entries: PickerEntry[] = [
      ...Object.entries(builtIn).map(([name, about]) => entryFor(name, about, name)),
      { name: 'Type it...', about: prompt, open: typeIn },
      ...(folders ? [entryFor('./', 'everything in this folder', shortest(folder))] : []),
      ...places
        .filter(({ place }) => !isFolder(place) && accepts(place))
        .map(({ name, place }) => entryFor(name, 'file', shortest(place))),
      ...places
        .filter(({ place }) => isFolder(place))
        .map(({ name, place }) => ({
          name: `${name}/`,
          about: 'folder',
          choice: folders && name !== '..' ? shortest(place) : undefined,
          open: () => browse(place),
        })),
    ];
    return new List(entries, {
      row: ({ name, about, choice }) => [
        ...fit(name, 24),
        ...fit(styled(markOf(choice), Theme.title), 3, 'right'),
        styled(` ${about}`, Theme.muted),
      ],
      searchText: ({ name }) => name,
    });
  };
  let list = listing();
  const markingKeys = (): Binding[] => {
    const choice = list.selected?.choice;
    const mark = (): void => {
      marked = [...marked, choice as string];
    };
    const unmark = (): void => {
      marked = marked.filter((other) => other !== choice);
    };
    return [
      ...(onPickMany && choice !== undefined
        ? [{ keys: [' '], hint: 'mark', help: 'mark it; again for one more', run: mark }]
        : []),
      ...(markOf(choice) ? [{ keys: ['x', 'delete'], hint: 'unmark', run: unmark }] : []),
    ];
  };
  const confirm = (): void => {
    const entry = list.selected;
    // Once a folder is marked, Enter takes it instead of opening it.
    if (markOf(entry?.choice) || (!entry && marked.length > 0)) pick(undefined);
    else entry?.open();
  };
  const view: View = {
    isOverlay: true,
    field: () => list.field(),
    draw(canvas, area): void {
      const note = styled(folder.length > 66 ? `…${folder.slice(-65)}` : folder, Theme.muted);
      list.draw(canvas, drawBox(canvas, area, { title, note, width: 72, height: Math.max(17, area.height - 18) }));
    },
    bindings: () =>
      list.bindings([
        { keys: ['enter'], hint: marked.length > 0 ? `take the ${marked.length} marked` : 'pick', run: confirm },
        ...markingKeys(),
        { keys: ['backspace'], hint: 'folder above', run: () => browse(path.dirname(folder)) },
        { keys: ['escape'], hint: 'cancel', run: () => app.pop(view) },
      ]),
  };
  app.push(view);
}
