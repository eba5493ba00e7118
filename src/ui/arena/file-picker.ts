import path from 'node:path';
import { isFolder, namesIn } from '../../repository/files.js';
import { expandHome } from '../../repository/places.js';
import type { App } from '../app.js';
import { styled, Theme } from '../terminal/style.js';
import type { View } from '../view.js';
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
}

interface PickerEntry {
  readonly name: string;
  readonly about: string;
  open(): void;
}

/** A list of built-in choices and of the files in a folder, starting from the current one. */
export function pickFile(app: App, { title, builtIn = {}, accepts, folders, prompt, onPick }: Picking): void {
  let folder = process.cwd();
  const pick = (choice: string): void => {
    app.pop(view);
    onPick(choice);
  };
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
  const listing = (): List<PickerEntry> => {
    const places = ['..', ...namesIn(folder).filter((name) => !name.startsWith('.'))].map((name) => ({
      name,
      place: path.join(folder, name),
    }));
    const entries: PickerEntry[] = [
      ...Object.entries(builtIn).map(([name, about]) => ({ name, about, open: () => pick(name) })),
      { name: 'Type it...', about: prompt, open: typeIn },
      ...(folders ? [{ name: './', about: 'everything in this folder', open: () => pick(shortest(folder)) }] : []),
      ...places
        .filter(({ place }) => !isFolder(place) && accepts(place))
        .map(({ name, place }) => ({ name, about: 'file', open: () => pick(shortest(place)) })),
      ...places
        .filter(({ place }) => isFolder(place))
        .map(({ name, place }) => ({ name: `${name}/`, about: 'folder', open: () => browse(place) })),
    ];
    return new List(entries, {
      row: ({ name, about }) => [...fit(name, 27), styled(` ${about}`, Theme.muted)],
      searchText: ({ name }) => name,
    });
  };
  let list = listing();
  const view: View = {
    isOverlay: true,
    field: () => list.field(),
    draw(canvas, area): void {
      const note = styled(folder.length > 66 ? `…${folder.slice(-65)}` : folder, Theme.muted);
      list.draw(canvas, drawBox(canvas, area, { title, note, width: 72, height: Math.max(17, area.height - 18) }));
    },
    bindings: () =>
      list.bindings([
        { keys: ['enter'], hint: 'pick', run: () => list.selected?.open() },
        { keys: ['backspace'], hint: 'folder above', run: () => browse(path.dirname(folder)) },
        { keys: ['escape'], hint: 'cancel', run: () => app.pop(view) },
      ]),
  };
  app.push(view);
}
