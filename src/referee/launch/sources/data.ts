import path from 'node:path';
import { InputError } from '../../../engine/errors.js';
import { listOf } from '../../../engine/text.js';
import { isFile, isFolder, isWithin, MEGABYTE, sizeOf } from '../../../repository/files.js';
import { isTournamentFolder } from '../../../repository/tournaments/layout.js';
import { toolchainOf } from '../toolchains/index.js';
import { script } from '../toolchains/script.js';
import type { FileSet } from './code.js';
import { FOLDER_MEGABYTES, isPackageFolder, placeIn } from './files.js';
import { listFolder } from './listing.js';
import { codeOf, isProgram } from './parts.js';

// The files that a bot reads while it runs, as far as its code tells.

const MAX_DATA_FILES = 100;

/** Every text in `parts` that could be a path: the strings and their words, and all words of a shell script. */
export function pathsNamedBy(parts: readonly string[]): Set<string> {
  const texts = parts.flatMap((part) => {
    const { strings = [], bare = '' } = codeOf(part) ?? {};
    const words = [...strings, toolchainOf(part) === script ? bare : ''].join(' ').split(/[\s"'`;:|&<>(){}=,*]+/);
    return [...strings, ...words];
  });
  return new Set(texts.filter((text) => /^[^\0\n]{1,200}$/.test(text)));
}

/** The names of files and folders within such paths. */
export function namesWithin(paths: Iterable<string>): Set<string> {
  return new Set([...paths].flatMap((text) => text.normalize().split(/[\\/]+/)));
}

/** Results change with every game, so a bot that happens to name their folder would never be the same twice. */
function isInResults(place: string, root: string): boolean {
  return (
    place !== root && isWithin(place, root) && (isTournamentFolder(place) || isInResults(path.dirname(place), root))
  );
}

function filesIn(folder: string): string[] {
  try {
    return listFolder(folder, { withOutput: true }).files;
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** What the code of a single file names in `around`, such as a table of weights, or a folder of them. */
export function dataNamedBy(
  parts: readonly string[],
  around: FileSet,
): { files: string[]; folders: string[]; notes: string[] } {
  const { root } = around;
  const isBelowRoot = (place: string): boolean => place !== root && isWithin(place, root);
  const placesFor = (part: string): string[] =>
    [...pathsNamedBy([part])].flatMap((text) => [root, path.dirname(part)].map((folder) => path.join(folder, text)));
  const named = [...new Set(parts.flatMap(placesFor))].filter(
    (place) => isBelowRoot(place) && !isInResults(place, root),
  );
  const isOrdinary = (folder: string): boolean =>
    isBelowRoot(folder) && isFolder(folder) && !/(^|\/)\./.test(placeIn(root, folder));
  // A log is what a bot writes, and must not make it another bot.
  const isData = (file: string): boolean =>
    isFile(file) && !parts.includes(file) && !file.endsWith('.log') && around.has(file) && !isProgram(file);
  const inFolders = named
    .filter(
      (place) =>
        isOrdinary(place) && !isPackageFolder(path.basename(place)) && !parts.some((part) => isWithin(part, place)),
    )
    .flatMap(filesIn);
  const [files, left]: string[][] = [[], []];
  let bytes = 0;
  for (const file of [...new Set([...named, ...inFolders])].filter(isData)) {
    const fits = files.length < MAX_DATA_FILES && bytes + sizeOf(file) <= FOLDER_MEGABYTES * MEGABYTE;
    if (fits) bytes += sizeOf(file);
    (fits ? files : left).push(file);
  }
  const limit = `a single file gets at most ${MAX_DATA_FILES} data files and ${FOLDER_MEGABYTES} MB`;
  return {
    files,
    folders: [...new Set(named.flatMap((place) => [place, path.dirname(place)]))].filter(isOrdinary),
    notes: left.length > 0 ? [`skipped ${listOf(left.map((file) => placeIn(root, file)))}: ${limit}`] : [],
  };
}
