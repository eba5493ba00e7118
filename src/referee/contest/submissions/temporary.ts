import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { JobError } from '../../../engine/errors.js';
import { causeOf } from '../../../repository/files.js';
import { onShutdown } from '../../shutdown.js';

let root: string | undefined;
let made = 0;

/** A new folder called `name`, which lasts until the program ends. */
export function temporaryFolder(name: string): string {
  try {
    if (root === undefined) {
      const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'blastdeck-class-'));
      onShutdown(() => fs.rmSync(folder, { recursive: true, force: true }));
      root = folder;
    }
    const folder = path.resolve(root, `${++made}`, name);
    fs.mkdirSync(folder, { recursive: true });
    return folder;
  } catch (error) {
    throw new JobError(`${os.tmpdir()}: no folder for the submissions can be made there: ${causeOf(error)}`);
  }
}
