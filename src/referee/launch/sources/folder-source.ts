import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '../../../engine/errors.js';
import { isArchive } from '../../../repository/archives/names.js';
import { exists, isFolder } from '../../../repository/files.js';
import { isSnapshot, readSnapshotNote } from '../../../repository/snapshot.js';
import type { BotSource } from '../bot.js';
import { isProjectFolder } from '../choice/entries.js';
import { type FolderListing, hashOf, isDocument, isInstalledFolder, placeIn } from './files.js';
import { EMPTY_SOURCE, hashPrefixOf, type Invocation } from './invocation.js';
import { listFolder } from './listing.js';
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
  const { files, folders, installed, outwardLinks, misnamed } = listing;
  const hashed = files.filter((file) => !isDocument(file));
  const links = outwardLinks.map(
    (link) => `${placeIn(root, link)} is a link out of its folder, which contests and the sandbox do not follow`,
  );
  const unopened = misnamed.map((place) => `skipped ${placeIn(root, place)}: its name is not UTF-8`);
  return {
    ...EMPTY_SOURCE,
    ...invocation,
    kind: 'folder',
    typed,
    root,
    files,
    folders,
    installed,
    hash: hashOf(hashed, (file) => placeIn(root, file), hashPrefixOf(invocation)),
    watched: [path.resolve(typed)],
    needsCopy: unpacked !== undefined,
    notes: [...(unpacked?.notes ?? []), ...links, ...unopened],
  };
}

/** A snapshot plays as it did in its contest, and never in its own folder. Its links lead to installed packages. */
export function snapshotSource(typed: string, { args, env }: Invocation = { args: [], env: {} }): BotSource {
  const snapshot = readSnapshotNote(typed);
  const { outwardLinks, installed, ...listing } = listFolder(typed, { withOutput: true });
  // A relative link led to something in the bot's own folder that was not kept.
  const gone = outwardLinks.find((link) => !exists(link) && path.isAbsolute(fs.readlinkSync(link)));
  if (gone) throw new InputError(`${typed}: it needs the packages in ${fs.readlinkSync(gone)}, which are gone`);
  const packages = outwardLinks.filter((link) => exists(link) && isInstalledFolder(fs.realpathSync(link)));
  const invocation = { args: [...snapshot.args, ...args], env: { ...snapshot.env, ...env } };
  const source = sourceIn(
    typed,
    path.resolve(typed),
    { ...listing, installed: [...installed, ...packages], outwardLinks: [] },
    invocation,
  );
  return { ...source, snapshot, needsCopy: true };
}

/** Of a folder or an archive. What a submission says about itself counts for nothing. */
export async function folderSource(typed: string, invocation: Invocation, isSubmission?: boolean): Promise<BotSource> {
  if (!isSubmission && isSnapshot(typed)) return snapshotSource(typed, invocation);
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
