import * as v from 'valibot';
import { readText, replaceFile } from './files.js';
import { dataPath } from './places.js';

interface Lineup {
  readonly bots: readonly string[];
  readonly maps?: readonly string[];
}

/** What the screens offer again the next time. Nothing here is worth an error, so a bad or missing file is empty. */
export interface Remembered {
  /** The log's filters and searches, the newest first. */
  readonly filters?: readonly string[];
  /** The last line-ups, with full paths. */
  readonly match?: Lineup;
  readonly duel?: Lineup;
}

const TEXTS = v.array(v.string());
const LINEUP = v.optional(v.object({ bots: TEXTS, maps: v.optional(TEXTS) }));
const REMEMBERED = v.looseObject({ filters: v.optional(TEXTS), match: LINEUP, duel: LINEUP });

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
