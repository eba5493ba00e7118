import { endsLike } from '../toolchains/index.js';
import { type FolderListing, isOutputName, type ListOptions, walkFolder } from './files.js';

// A bot's folder, with build output told from sources by what each language calls them.

function isSource(name: string): boolean {
  return endsLike('sources', name) && !endsLike('built', name);
}

/** For a path in an archive, where its neighbours cannot be looked at. A package may be called `target` too. */
export function isOutputPath(parts: readonly string[]): boolean {
  const depth = parts.slice(0, -1).findIndex(isOutputName);
  const isOwnSource = depth === parts.length - 2 && isSource(parts[depth + 1]);
  return depth >= 0 && !isOwnSource && !parts.slice(0, depth).includes('src');
}

/** What a bot's folder holds. It stops at the limits, so a folder of any size is refused at once. */
export function listFolder(folder: string, options: ListOptions = {}): FolderListing {
  return walkFolder(folder, options, { isSource, isBuilt: (name) => endsLike('built', name) });
}
