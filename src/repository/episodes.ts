import fs from 'node:fs';
import path from 'node:path';
import type { Match } from '../engine/bomber/match.js';
import { InputError, JobError, messageOf } from '../engine/errors.js';
import { causeOf, errorCode, makePrivateFolder } from './files.js';
import { Recorder } from './recordings/writer.js';

/** A folder of numbered recordings. Earlier runs and other environments may share it, and none loses a file. */
export class EpisodeFolder {
  private readonly folder: string;
  private number = 0;

  constructor(folder: string) {
    this.folder = folder;
    try {
      makePrivateFolder(folder);
      fs.accessSync(folder, fs.constants.W_OK);
    } catch (error) {
      const cause = errorCode(error) === 'EEXIST' ? 'it is a file, not a folder' : causeOf(error);
      throw new InputError(`${folder}: cannot be recorded to: ${cause}`, { cause: error });
    }
  }

  record(match: Match): Recorder {
    try {
      return new Recorder(this.reserveFile(), match);
    } catch (error) {
      // The folder was good at the start, so this is no fault of a request.
      throw new JobError(messageOf(error), { cause: error });
    }
  }

  private reserveFile(): string {
    for (;;) {
      const file = path.join(this.folder, `episode-${String(++this.number).padStart(6, '0')}.jsonl`);
      try {
        fs.writeFileSync(file, '', { flag: 'wx', mode: 0o600 });
        return file;
      } catch (error) {
        if (errorCode(error) !== 'EEXIST') throw new JobError(`${file}: cannot be recorded to: ${causeOf(error)}`);
      }
    }
  }
}
