import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '../../engine/errors.js';
import { temporaryFolder } from '../../referee/launch/sources/temporary.js';
import { firstNamesIn } from '../../repository/archives/formats.js';
import { archiveStem } from '../../repository/archives/names.js';
import { safePartsOf } from '../../repository/archives/paths.js';
import { type SkippedFile, unpackArchive } from '../../repository/archives/unpack.js';
import { causeOf, isFolder, namesIn } from '../../repository/files.js';
import { parseItemName } from '../downloads/names.js';
import { readDownload } from '../downloads/submissions.js';
import { isDownload } from './is-class.js';
import { type ClassFolder, labelIn, type NamedBots } from './named-bot.js';
import { plainBotsIn, submissionNamesIn, whyNoSubmission } from './plain.js';
import { studentBotOf } from './students.js';

export const CLASS_LIMITS: { maxFiles: number; maxMegabytes: number } = { maxFiles: 200_000, maxMegabytes: 4096 };
/** Lower, since such an archive may turn out to be a single student's. */
const PLAIN_LIMITS = { maxFiles: 50_000, maxMegabytes: 512 };
const NAMES_TO_SAMPLE = 100;
const NEVER_NEEDED = /(^|\/)(\.git|\.venv|__MACOSX|target\/(debug|release))\/./;

export interface OpenedFolder extends ClassFolder {
  readonly skipped: readonly SkippedFile[];
  /** The archive, if its node_modules were left in it. */
  readonly packagesIn?: string;
  /** The folder that holds nothing but this one. */
  readonly outer?: OpenedFolder;
}

function loneFolderIn(folder: string): string | undefined {
  const names = submissionNamesIn(folder);
  return names.length === 1 && isFolder(path.join(folder, names[0])) ? names[0] : undefined;
}

/** Steps into the folder that zipping or unzipping puts around a class. */
function unwrapped(folder: OpenedFolder, onlyForDownload: boolean): OpenedFolder {
  const name = isDownload(folder.path) ? undefined : loneFolderIn(folder.path);
  if (name === undefined || (onlyForDownload && !isDownload(path.join(folder.path, name)))) return folder;
  const inner = { path: path.join(folder.path, name), label: labelIn(folder, name) };
  return {
    ...folder,
    ...inner,
    outer: folder,
    skipped: [...folder.skipped, ...nobodysWorkIn(folder, undefined)],
  };
}

/** A folder as it is, or an archive unpacked into a temporary one. */
export async function openFolder(place: string, needsPackages: boolean = false): Promise<OpenedFolder> {
  if (isFolder(place)) return unwrapped({ path: place, label: place, skipped: [] }, true);
  const [name = 'class'] = safePartsOf(archiveStem(path.basename(place))) ?? [];
  const folder = { path: temporaryFolder(name), label: place };
  const names = await firstNamesIn(place, NAMES_TO_SAMPLE);
  const isFromSite = names.some((name) => name.split('/', 2).some(parseItemName));
  let packagesIn: string | undefined;
  const skipped = await unpackArchive(place, folder.path, {
    ...(isFromSite ? CLASS_LIMITS : PLAIN_LIMITS),
    // The students' own archives stay closed here, so that each is held to a bot's limits and can only fail alone.
    depth: 1,
    skip: (parts) => {
      const isSkippedPackage = !needsPackages && parts.includes('node_modules');
      if (isSkippedPackage) packagesIn = place;
      return isSkippedPackage || NEVER_NEEDED.test(parts.join('/'));
    },
  });
  const labelled = skipped.map(({ path, reason }) => ({ path: labelIn(folder, path), reason }));
  return unwrapped({ ...folder, skipped: labelled, packagesIn }, false);
}

/** Packages are many files, so they are only unpacked once an archive is known to be a class. */
export async function withPackages(folder: OpenedFolder): Promise<OpenedFolder> {
  if (folder.packagesIn === undefined) return folder;
  const whole = await openFolder(folder.packagesIn, true);
  return folder.outer ? whole : (whole.outer ?? whole);
}

function nobodysWorkIn(folder: ClassFolder, out: string | undefined): SkippedFile[] {
  return namesIn(folder.path).flatMap((name) => {
    const place = path.resolve(folder.path, name);
    // Listing the contest's own folder would make a resumed run differ from the first.
    const reason = out !== undefined && place === path.resolve(out) ? undefined : whyNoSubmission(place, out);
    return reason ? [{ path: labelIn(folder, name), reason }] : [];
  });
}

function requireReadable({ path, label }: ClassFolder): void {
  try {
    fs.readdirSync(path);
  } catch (error) {
    throw new InputError(`${label}: cannot be read: ${causeOf(error)}`);
  }
}

/** Everything in a class's folder, as a bot or as skipped. `out` is where the results go. */
export function botsInClass(folder: OpenedFolder, out: string | undefined): NamedBots {
  requireReadable(folder);
  const names = new Set(submissionNamesIn(folder.path, out));
  // A student's report.md is theirs, though a loose one would be skipped.
  const offered = namesIn(folder.path).filter(
    (name) => names.has(name) || (!name.startsWith('.') && parseItemName(name)),
  );
  const { submissions, skipped, others } = isDownload(folder.path)
    ? readDownload(folder.path, offered)
    : { submissions: [], skipped: [], others: offered };
  const fromSite = new Set(offered.filter((name) => !others.includes(name)).map((name) => labelIn(folder, name)));
  const plain = plainBotsIn(
    folder,
    others.filter((name) => names.has(name)),
  );
  const bots = [...submissions.map((one) => studentBotOf(folder, one)), ...plain.bots];
  if (bots.length === 0) throw new InputError(`${folder.label}: there are no submissions in it`);
  const allSkipped = [
    ...folder.skipped,
    ...nobodysWorkIn(folder, out).filter(({ path }) => !fromSite.has(path)),
    ...skipped.map(({ path, reason }) => ({ path: labelIn(folder, path), reason })),
    ...plain.skipped,
  ];
  return { bots, skipped: allSkipped };
}
