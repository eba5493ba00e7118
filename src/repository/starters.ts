import fs from 'node:fs';
import { InputError, JobError } from '../engine/errors.js';
import { causeOf, errorCode, readText } from './files.js';
import { packagePath } from './places.js';

export const STARTER_NAME = 'MyBot';

export function readStarter(extension: string): string {
  return readText(packagePath('bots', 'starters', `${STARTER_NAME}.${extension}`), 1);
}

/** Never overwrites, and leaves nothing behind if it fails. */
export function createFile(file: string, text: string): void {
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(file, 'wx');
    fs.writeFileSync(descriptor, text);
    fs.fsyncSync(descriptor);
    fs.closeSync(descriptor);
  } catch (error) {
    if (descriptor !== undefined) fs.rmSync(file, { force: true });
    const advice = errorCode(error) === 'EEXIST' ? '; give the new bot another name' : '';
    const isFull = descriptor !== undefined || ['ENOSPC', 'EDQUOT'].includes(errorCode(error) ?? '');
    throw new (isFull ? JobError : InputError)(`${file}: cannot be created: ${causeOf(error)}${advice}`);
  }
}
