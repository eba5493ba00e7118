import path from 'node:path';
import { InputError } from '../../engine/errors.js';
import { printable } from '../../engine/text.js';
import { exists, readText } from '../files.js';
import { FILES, isTournamentFolder } from './layout.js';
import type { Manifest } from './manifest.js';
import { manifestFrom, VERSION, versionOf } from './manifest-format.js';
import { type OldRequest, upgrade } from './old/upgrade.js';

export { type FoundFiles, isOldVersionOf, oldEntryOf } from './old/recognise.js';

const MANIFEST_MEGABYTES = 32;

/** A manifest as it is on the disk. */
export interface StoredManifest {
  readonly content: string;
  readonly manifest: Manifest;
  /** Only where the folder is of an earlier version, which kept no bots: where they were, newest first. */
  readonly requests?: readonly OldRequest[];
}

/** Says which file is at fault. */
export function inManifest<Value>(folder: string, read: () => Value): Value {
  const file = path.join(folder, FILES.manifest);
  try {
    return read();
  } catch (error) {
    if (error instanceof SyntaxError) throw new InputError(`${file}: not valid JSON: ${printable(error.message)}`);
    throw error instanceof InputError ? new InputError(`${file}: ${error.message}`) : error;
  }
}

export function manifestText(folder: string): string | undefined {
  return isTournamentFolder(folder) ? readText(path.join(folder, FILES.manifest), MANIFEST_MEGABYTES) : undefined;
}

/** Of any version. Reading never writes. */
export function openManifest(folder: string): StoredManifest {
  const content = manifestText(folder);
  if (content === undefined) {
    const cause = exists(folder) ? `not a tournament's folder: it has no ${FILES.manifest}` : 'no such folder';
    throw new InputError(`${folder}: ${cause}`);
  }
  return inManifest(folder, () => {
    const json: unknown = JSON.parse(content);
    const version = versionOf(json);
    if (version === VERSION) return { content, manifest: manifestFrom(json) };
    const { manifest, requests } = upgrade(json, version);
    return { content, manifest: manifestFrom(manifest), requests };
  });
}
