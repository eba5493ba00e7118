import fs from 'node:fs';
import path from 'node:path';
import { InputError, JobError } from '../engine/errors.js';
import { causeOf, errorCode, pathsIn, readText, removeFile } from './files.js';
import { packagePath } from './places.js';

export const STARTER_NAME = 'MyBot';

/** `file` is its path within bots/starters. */
export function readStarter(file: string): string {
  return readText(packagePath('bots', 'starters', file), 1);
}

function notCreated(place: string, error: unknown): Error {
  const advice = errorCode(error) === 'EEXIST' ? '; give the new bot another name' : '';
  const isFull = ['ENOSPC', 'EDQUOT', 'EFBIG'].includes(errorCode(error) ?? '');
  return new (isFull ? JobError : InputError)(`${place}: cannot be created: ${causeOf(error)}${advice}`);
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
    if (descriptor !== undefined) removeFile(file);
    throw notCreated(file, error);
  }
}

/** As `createFile`, for a folder and the texts of its files. */
export function createFolder(folder: string, files: ReadonlyMap<string, string>): void {
  try {
    fs.mkdirSync(folder);
  } catch (error) {
    throw notCreated(folder, error);
  }
  try {
    for (const [name, text] of files) createFile(path.join(folder, name), text);
  } catch (error) {
    for (const file of pathsIn(folder)) removeFile(file);
    fs.rmdirSync(folder);
    throw error;
  }
}
