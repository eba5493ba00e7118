import path from 'node:path';
import { isArchive } from '../../repository/archives/names.js';
import { isFolder } from '../../repository/files.js';
import type { BotSource } from './bot.js';
import { isProjectFolder } from './entries.js';
import { type FolderListing, hashOf, isDocument, listFolder, placeIn } from './files.js';
import { EMPTY_SOURCE, hashPrefixOf, type Invocation } from './invocation.js';
import { codeOf, isProgram, printsMoves } from './parts.js';
import { innerFolderOf, type Unpacked, unpack, unpackAmong } from './unpack.js';

/** A folder that holds nothing but what was built still plays. */
function listingOf(folder: string): FolderListing {
  const listing = listFolder(folder);
  const hasProgram = listing.installed.length === 0 || isProjectFolder(folder) || listing.files.some(isProgram);
  return hasProgram ? listing : listFolder(folder, { withOutput: true });
}

function sourceIn(
  typed: string,
  root: string,
  listing: FolderListing,
  invocation: Invocation,
  unpacked?: Unpacked,
): BotSource {
  const { files, folders, installed, outwardLinks } = listing;
  const hashed = files.filter((file) => !isDocument(file));
  const links = outwardLinks.map(
    (link) => `${placeIn(root, link)} is a link out of its folder, which contests and the sandbox do not follow`,
  );
  return {
    ...{ ...EMPTY_SOURCE, ...invocation, kind: 'folder', typed, root, files, folders, installed },
    hash: hashOf(hashed, (file) => placeIn(root, file), hashPrefixOf(invocation)),
    watched: [path.resolve(typed)],
    needsCopy: unpacked !== undefined,
    notes: [...(unpacked?.notes ?? []), ...links],
  };
}

/** Of a folder or an archive. */
export async function folderSource(typed: string, invocation: Invocation): Promise<BotSource> {
  const inner = innerFolderOf(typed);
  const folder = isProjectFolder(inner) ? inner : typed;
  const listing = isFolder(typed) ? listingOf(folder) : undefined;
  const isPacked = (files: readonly string[]): boolean =>
    files.some(isArchive) &&
    !isProjectFolder(folder) &&
    !(files.some(isProgram) && files.some((file) => printsMoves(codeOf(file))));
  if (listing && !isPacked(listing.files)) {
    const source = sourceIn(typed, path.resolve(folder), listing, invocation);
    const archives = listing.files
      .filter(isArchive)
      .map((file) => `${placeIn(source.root, file)} is not opened, since the folder holds a bot besides`);
    return { ...source, notes: [...source.notes, ...archives] };
  }
  const unpacked = await (listing ? unpackAmong(typed, listing.files) : unpack(typed));
  return sourceIn(typed, unpacked.root, listingOf(unpacked.root), invocation, unpacked);
}
