import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { JobError } from '../../../engine/errors.js';
import { causeOf } from '../../../repository/files.js';
import { platform } from '../../platform/index.js';

/** A new folder called `name`, which lasts until the program ends. */
export function temporaryFolder(name: string): string {
  try {
    const folder = path.join(platform.makeTemporaryFolder(), name);
    fs.mkdirSync(folder);
    return folder;
  } catch (error) {
    throw new JobError(`${os.tmpdir()}: no folder for the bots can be made there: ${causeOf(error)}`);
  }
}
