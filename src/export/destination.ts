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
import { type ExportKind, exportKindOf } from './document.js';

const DRAFT_PREFIX = '.blastdeck-export-';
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

export function writePage(file: string, content: string): void {
  requireReplaceable(file);
  try {
    replaceFile(file, content);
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

/** A site is made to be posted, and students' pages hold their logs. */
function requireApart(folder: string, kind: 'site' | 'class'): void {
  const others: readonly (ExportKind | undefined)[] = kind === 'site' ? ['class', 'student'] : ['site'];
  if (pathsIn(folder).some((file) => others.includes(exportKindOf(file))))
    throw new InputError(
      `${folder}: the public site and the students' private pages cannot share a folder; choose another --out`,
    );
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
  requireApart(folder, kind);
  for (const page of pages) requireReplaceable(path.join(folder, page));
  const isNew = !exists(folder);
  const removeDrafts = (): void => {
    for (const name of namesIn(folder).filter((each) => each.startsWith(DRAFT_PREFIX)))
      fs.rmSync(path.join(folder, name), { recursive: true, force: true });
  };
  const cleanUp = (): void => {
    removeDrafts();
    if (isNew) removeIfEmpty(folder);
  };
  const cancelCleanUp = onShutdown(cleanUp);
  try {
    // Those of an export that was killed.
    removeDrafts();
    fs.mkdirSync(folder, { recursive: true });
    const draft = fs.mkdtempSync(path.join(folder, DRAFT_PREFIX));
    await fill(draft);
    const earlier = earlierFiles(folder, kind);
    const names = [...namesIn(draft).filter((name) => !pages.includes(name)), ...pages];
    for (const name of names) renamePath(path.join(draft, name), path.join(folder, name));
    // By identity, since a file system may take two spellings for one name.
    const identityOf = (file: string): bigint => fs.statSync(file, { bigint: true }).ino;
    const written = new Set(pages.map((page) => identityOf(path.join(folder, page))));
    for (const file of earlier) if (!written.has(identityOf(file))) fs.rmSync(file);
    for (const emptied of new Set(earlier.map(path.dirname))) removeIfEmpty(emptied);
  } catch (error) {
    throw failedToWrite(folder, error);
  } finally {
    cancelCleanUp();
    cleanUp();
  }
}
