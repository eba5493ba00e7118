import * as v from 'valibot';
import { readText, replaceFile } from './files.js';
import { dataPath } from './places.js';

/** What the screens offer again the next time. Nothing here is worth an error, so a bad or missing file is empty. */
export interface Remembered {
  /** The log's filters and searches, the newest first. */
  readonly filters?: readonly string[];
}

const REMEMBERED = v.looseObject({ filters: v.optional(v.array(v.string())) });

const file = (): string => dataPath('remembered.json');

export function recall(): Remembered {
  try {
    return v.parse(REMEMBERED, JSON.parse(readText(file(), 1)));
  } catch {
    return {};
  }
}

export function remember(changes: Remembered): void {
  try {
    replaceFile(file(), `${JSON.stringify({ ...recall(), ...changes })}\n`);
  } catch {
    // A data folder that cannot be written is reported where it matters, with the recording.
  }
}
