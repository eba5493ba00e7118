import fs from 'node:fs';
import path from 'node:path';
import type { Match } from '../engine/bomber/match.js';
import { InputError, JobError } from '../engine/errors.js';
import { causeOf, errorCode } from './files.js';
import { Recorder } from './recordings/writer.js';

/** A folder of numbered recordings. Earlier runs and other environments may share it, and none loses a file. */
export class EpisodeFolder {
  private readonly folder: string;
  private number = 0;

  constructor(folder: string) {
    this.folder = folder;
    try {
      fs.mkdirSync(folder, { recursive: true });
      fs.accessSync(folder, fs.constants.W_OK);
    } catch (error) {
      const cause = errorCode(error) === 'EEXIST' ? 'it is a file, not a folder' : causeOf(error);
      throw new InputError(`${folder}: cannot be recorded to: ${cause}`, { cause: error });
    }
  }

  record(match: Match): Recorder {
    return new Recorder(this.reserveFile(), match);
  }

  private reserveFile(): string {
    for (;;) {
      const file = path.join(this.folder, `episode-${String(++this.number).padStart(6, '0')}.jsonl`);
      try {
        fs.writeFileSync(file, '', { flag: 'wx' });
        return file;
      } catch (error) {
        if (errorCode(error) !== 'EEXIST') throw new JobError(`${file}: cannot be recorded to: ${causeOf(error)}`);
      }
    }
  }
}
