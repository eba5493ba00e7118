import fs from 'node:fs';
import path from 'node:path';
import { InputError, JobError } from '../engine/errors.js';
import { onShutdown } from '../referee/shutdown.js';
import {
  causeOf,
  errorCode,
  exists,
  isFolder,
  namesIn,
  pathsIn,
  renamePath,
  replaceFile,
} from '../repository/files.js';
import { removeNow } from '../repository/remove.js';
import { type ExportKind, exportKindOf } from './document.js';

const DRAFT_PREFIX = '.blastdeck-export-';
const DEPTH_SEARCHED = 2;
export const INDEX = 'index.html';
export const GAMES_PREFIX = 'games-';

function requireReplaceable(file: string): void {
  if (exists(file) && !exportKindOf(file))
    throw new InputError(
      `${file}: ${isFolder(file) ? 'it is a folder' : 'it is not an earlier export, and would be lost'}; choose another --out`,
    );
}

function failedToWrite(place: string, error: unknown): unknown {
  return errorCode(error) ? new JobError(`${place}: cannot be written: ${causeOf(error)}`, { cause: error }) : error;
}

function holds(folder: string, kinds: readonly (ExportKind | undefined)[]): boolean {
  return pathsIn(folder).some((file) => file.endsWith('.html') && kinds.includes(exportKindOf(file)));
}

/** A site is posted with all that lies in its folder, at any depth. */
function requireOutsideSite(place: string): void {
  let existing = path.resolve(place);
  while (!exists(existing) && path.dirname(existing) !== existing) existing = path.dirname(existing);
  const folders = [exists(existing) ? fs.realpathSync(existing) : existing];
  while (path.dirname(folders[0]) !== folders[0]) folders.unshift(path.dirname(folders[0]));
  const site = folders.find((folder) => exportKindOf(path.join(folder, INDEX)) === 'site');
  if (site)
    throw new InputError(
      `${place}: ${site} holds a public site, and private pages would be posted with it; choose an --out outside that folder`,
    );
}

function requireNothingPrivate(folder: string, depth: number = DEPTH_SEARCHED): void {
  if (holds(folder, ['class', 'student']))
    throw new InputError(
      `${folder}: it holds students' private pages, which would be posted with a site; choose another --out`,
    );
  if (depth > 0) for (const inner of pathsIn(folder).filter(isFolder)) requireNothingPrivate(inner, depth - 1);
}

/** A private page is closed to the machine's other users, and is kept out of a site. */
export function writePage(file: string, content: string, access: 'private' | 'public' = 'private'): void {
  if (access === 'private') requireOutsideSite(file);
  requireReplaceable(file);
  try {
    replaceFile(file, content, access);
  } catch (error) {
    throw failedToWrite(file, error);
  }
}

/** The files that exports of this kind left in a folder. */
function earlierFiles(folder: string, kind: 'site' | 'class'): string[] {
  const games = namesIn(folder).filter((name) => kind === 'site' && name.startsWith(GAMES_PREFIX));
  const isOwn = (own: ExportKind) => (file: string) => exportKindOf(file) === own;
  return [
    ...pathsIn(folder).filter(isOwn(kind)),
    ...games.flatMap((name) => pathsIn(path.join(folder, name)).filter(isOwn('game'))),
  ];
}

function removeIfEmpty(folder: string): void {
  if (isFolder(folder) && namesIn(folder).length === 0) fs.rmdirSync(folder);
}

/**
 * Has `fill` write into a draft, and only then puts that in the place of the earlier export: folders first, then pages,
 * then what is left over goes. So no page is ever half written or without its games. Other files stay as they are.
 * `pages` are the names that `fill` will write.
 */
export async function writeFolder(
  folder: string,
  kind: 'site' | 'class',
  pages: readonly string[],
  fill: (draft: string) => Promise<void>,
): Promise<void> {
  if (exists(folder) && !isFolder(folder)) throw new InputError(`${folder}: it is a file, and this export is a folder`);
  if (kind === 'site') requireNothingPrivate(folder);
  else requireOutsideSite(folder);
  for (const page of pages) requireReplaceable(path.join(folder, page));
  const isNew = !exists(folder);
  const removeDrafts = (): void => {
    for (const name of namesIn(folder).filter((each) => each.startsWith(DRAFT_PREFIX)))
      removeNow(path.join(folder, name));
  };
  const cleanUp = (): void => {
    removeDrafts();
    if (isNew) removeIfEmpty(folder);
  };
  const cancelCleanUp = onShutdown(cleanUp);
  try {
    // Those of an export that was killed.
    removeDrafts();
    fs.mkdirSync(folder, { recursive: true, mode: kind === 'site' ? 0o777 : 0o700 });
    const draft = fs.mkdtempSync(path.join(folder, DRAFT_PREFIX));
    await fill(draft);
    if (kind === 'class') for (const file of pathsIn(draft)) fs.chmodSync(file, 0o600);
    const earlier = earlierFiles(folder, kind);
    const names = [...namesIn(draft).filter((name) => !pages.includes(name)), ...pages];
    for (const name of names) renamePath(path.join(draft, name), path.join(folder, name));
    // By identity, since a file system may take two spellings for one name.
    const identityOf = (file: string): bigint => fs.statSync(file, { bigint: true }).ino;
    const written = new Set(pages.map((page) => identityOf(path.join(folder, page))));
    for (const file of earlier) if (!written.has(identityOf(file))) removeNow(file);
    for (const emptied of new Set(earlier.map(path.dirname))) removeIfEmpty(emptied);
  } catch (error) {
    throw failedToWrite(folder, error);
  } finally {
    cancelCleanUp();
    cleanUp();
  }
}
