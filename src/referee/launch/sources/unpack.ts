import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { InputError } from '../../../engine/errors.js';
import { archiveStem, isArchive } from '../../../repository/archives/names.js';
import { namesIn } from '../../../repository/files.js';
import { platform } from '../../platform/index.js';
import { machineError } from '../../runner/machine.js';
import { LIBRARY, packagesImportedBy } from '../toolchains/node-packages.js';
import { namesWithin, pathsNamedBy } from './data.js';
import {
  copyFiles,
  FOLDER_FILES,
  FOLDER_MEGABYTES,
  isClutter,
  isDocument,
  isHidden,
  isOutputName,
  isPackageFolder,
} from './files.js';
import { isOutputPath, listFolder } from './listing.js';
import { isProgram } from './parts.js';

const PACKAGE_LIMITS = { maxFiles: 20_000, maxMegabytes: 256 };

/** A temporary folder that holds a bot, and what could not be put there. */
export interface Unpacked {
  readonly root: string;
  readonly notes: string[];
}

function writing<Value>(label: string, step: () => Value): Value {
  try {
    return step();
  } catch (error) {
    throw machineError(`${label} cannot be unpacked in ${os.tmpdir()}`, error);
  }
}

/** The folder that a project really starts in, past those that hold nothing but it and perhaps a report. */
export function innerFolderOf(folder: string): string {
  const names = namesIn(folder).filter((name) => !isClutter(name) && !isHidden(name) && !isDocument(name));
  const only = path.join(folder, names[0] ?? '');
  // A compiled class has to stay in its package's folder.
  const isWrapper =
    names.length === 1 &&
    names[0] !== 'src' &&
    fs.lstatSync(only).isDirectory() &&
    !namesIn(only).some((name) => name.endsWith('.class'));
  return isWrapper ? innerFolderOf(only) : folder;
}

/** Packages and build output are only unpacked if the bot turns out to need them. */
async function unpackInto(archive: string, folder: string, label: string): Promise<string[]> {
  const { unpackArchive } = await import('../../../repository/archives/unpack.js');
  const limits = { maxFiles: FOLDER_FILES, maxMegabytes: FOLDER_MEGABYTES, label };
  const isInstalled = (parts: readonly string[]): boolean =>
    parts.some((part) => isClutter(part) || isPackageFolder(part));
  const skipped = { output: [] as (readonly string[])[], packages: false };
  const skip = (parts: readonly string[]): boolean => {
    if (isOutputPath(parts)) skipped.output.push(parts);
    skipped.packages ||= parts.includes('node_modules');
    return isInstalled(parts) || isOutputPath(parts);
  };
  let skippedFiles = await unpackArchive(archive, folder, { ...limits, skip });
  const { files } = listFolder(folder);
  const unpackAgain = async (options: Partial<Parameters<typeof unpackArchive>[2]>): Promise<void> => {
    await platform.removeFolder(folder);
    skippedFiles = await unpackArchive(archive, folder, { ...limits, ...options });
  };
  const names = namesWithin(skipped.output.length > 0 ? pathsNamedBy(files) : []);
  const hasNamedOutput = skipped.output.some((parts) => parts.some((part) => isOutputName(part) && names.has(part)));
  const skipUnnamed = (parts: readonly string[]): boolean =>
    isInstalled(parts) || (isOutputPath(parts) && !(hasNamedOutput && names.has(parts.at(-1) as string)));
  if (skipped.packages && packagesImportedBy(files).some((name) => name !== LIBRARY))
    await unpackAgain({ ...PACKAGE_LIMITS, skip: (parts) => !parts.includes('node_modules') && skipUnnamed(parts) });
  else if (skipped.output.length > 0 && !files.some(isProgram)) await unpackAgain({ skip: isInstalled });
  else if (hasNamedOutput)
    await unpackAgain({ skip: isInstalled }).catch((error) =>
      error instanceof InputError ? unpackAgain({ skip: skipUnnamed }) : Promise.reject(error),
    );
  return skippedFiles.map(({ path: place, reason }) => `skipped ${place}: ${reason}`);
}

export async function unpack(archive: string): Promise<Unpacked> {
  const folder = path.join(
    writing(archive, platform.makeTemporaryFolder),
    archiveStem(path.basename(archive)).replace(/^\.+$/, '_'),
  );
  const notes = await unpackInto(archive, folder, archive);
  return { root: innerFolderOf(folder), notes };
}

/** A copy of a folder, with each of its archives opened in its place. */
export async function unpackAmong(folder: string, files: readonly string[]): Promise<Unpacked> {
  const root = path.resolve(folder);
  const copy = path.join(writing(folder, platform.makeTemporaryFolder), path.basename(root));
  const others = files.filter((file) => !isArchive(file));
  writing(folder, () => copyFiles(others, root, copy));
  const notes: string[] = [];
  const failures: InputError[] = [];
  for (const archive of files.filter(isArchive)) {
    const place = path.relative(root, archive);
    const target = path.join(copy, path.dirname(place), archiveStem(path.basename(place)).replace(/^\.+$/, '_'));
    try {
      notes.push(
        ...(await unpackInto(
          archive,
          fs.existsSync(target) ? path.join(copy, place) : target,
          path.join(folder, place),
        )),
      );
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      failures.push(error);
    }
  }
  if (failures.length === files.length - others.length) throw failures[0];
  return { root: innerFolderOf(copy), notes: [...notes, ...failures.map(({ message }) => `skipped ${message}`)] };
}
