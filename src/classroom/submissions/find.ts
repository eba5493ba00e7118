import { InputError } from '../../engine/errors.js';
import { isBundledBot } from '../../referee/launch/sources/bundled.js';
import { isArchive } from '../../repository/archives/names.js';
import { isFile, isFolder } from '../../repository/files.js';
import { isSnapshot } from '../../repository/snapshot.js';
import { isTournamentFolder } from '../../repository/tournaments/layout.js';
import { type ClassClues, isClass, isDownload } from './is-class.js';
import type { NamedBot, NamedBots } from './named-bot.js';
import { plainNameOf } from './names.js';
import { botsInClass, type OpenedFolder, openFolder, withPackages } from './open.js';

export interface FindOptions extends Pick<ClassClues, 'known' | 'entry'> {
  /** Every folder and archive is a class. */
  readonly isClass?: boolean;
  /** Where the results go, which may be inside a class. */
  readonly out?: string;
}

export function mayBeClass(spec: string): boolean {
  return !isBundledBot(spec) && (isFolder(spec) ? !isSnapshot(spec) : isFile(spec) && isArchive(spec));
}

/** `later.zip` may hold one student's folder, which is then no mere wrapping. */
function classIn(folder: OpenedFolder, clues: ClassClues, isTold: boolean = false): OpenedFolder | undefined {
  const { outer } = folder;
  if (!outer || isDownload(folder.path) || !(isTold ? clues.known : isClass(outer, clues)))
    return isTold || isClass(folder, clues) ? folder : undefined;
  return isClass(folder, { ...clues, name: plainNameOf(folder.path), isAmongFolders: true }) ? folder : outer;
}

/** What a command was given, with each class opened. */
export async function findBots(specs: readonly string[], options: FindOptions = {}): Promise<NamedBots> {
  const folders = specs.filter(mayBeClass);
  const results = folders.find(isTournamentFolder);
  if (results) throw new InputError(`${results}: it holds results, not bots; name one, such as ${results}/bots/NAME/1`);
  if (options.isClass && folders.length === 0)
    throw new InputError(`${specs.join(', ')}: a class is a folder or an archive, and this is neither`);
  const open = (spec: string): Promise<OpenedFolder | undefined> =>
    openFolder(spec).catch((error) => {
      // One broken archive among several bots is excluded with its reason, and does not stop the rest.
      if (error instanceof InputError && specs.filter((one) => !isBundledBot(one)).length > 1) return undefined;
      throw error;
    });
  const all: NamedBots = { bots: [], skipped: [] };
  for (const spec of specs) {
    const opened = folders.includes(spec) ? await open(spec) : undefined;
    const clues = { ...options, name: plainNameOf(spec), isAmongFolders: folders.length > 1 };
    const folder = opened && classIn(opened, clues, options.isClass);
    const single: NamedBot = { spec, isInClass: false };
    const { bots, skipped } = folder
      ? botsInClass(await withPackages(folder), options.out)
      : { bots: [single], skipped: [] };
    all.bots.push(...bots);
    all.skipped.push(...skipped);
  }
  return all;
}
