import fs from 'node:fs';
import { InputError } from '../../engine/errors.js';
import { placeIn } from '../../referee/launch/sources/files.js';
import { decodeText } from '../../repository/encoding.js';
import { readStart } from '../../repository/files.js';
import type { Arrival } from './arrivals.js';
import type { Decision } from './decide.js';

const PREVIEW_BYTES = 8192;

/** One of the programs that could be a submission's bot. */
export interface CandidateProgram {
  readonly entry: string;
  readonly bytes: number;
  readonly date: Date;
  /** How many other submissions hold the same file. */
  readonly sharedWith: number;
  firstLines(): string[];
}

/** An undecided submission, as it is put to the teacher. */
export interface Question {
  readonly name: string;
  readonly candidates: readonly CandidateProgram[];
}

export function questionsAbout(imports: readonly (Arrival & { readonly decision: Decision })[]): Question[] {
  const gatheredOf = ({ work }: Arrival): Exclude<Arrival['work'], InputError>['gathered'] =>
    work instanceof InputError ? undefined : work.gathered;
  const holders = new Map<string, number>();
  for (const one of imports)
    for (const hash of new Set(gatheredOf(one)?.files.files.values())) holders.set(hash, (holders.get(hash) ?? 0) + 1);
  return imports.flatMap((one) => {
    const [gathered, entries] = [gatheredOf(one), one.decision.failure?.candidates];
    if (!gathered || !entries) return [];
    const { root, files } = gathered.source;
    const hashes = new Map([...gathered.files.files].map(([place, hash]) => [place.normalize(), hash]));
    const candidates = entries.map((entry): CandidateProgram => {
      const file = files.find((other) => placeIn(root, other) === entry) as string;
      const { size, mtime } = fs.statSync(file);
      const firstLines = (): string[] => {
        const start = readStart(file, PREVIEW_BYTES);
        return start.includes(0) ? ['(a compiled program)'] : decodeText(start).split(/\r?\n/);
      };
      return {
        entry,
        bytes: size,
        date: mtime,
        sharedWith: (holders.get(hashes.get(entry) ?? '') ?? 1) - 1,
        firstLines,
      };
    });
    return { name: one.name, candidates };
  });
}
