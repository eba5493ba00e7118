import fs from 'node:fs';
import path from 'node:path';
import { parse, quote } from 'shell-quote';
import which from 'which';
import { isFile } from '../../repository/files.js';
import type { Platform } from './platform.js';
import { startGroup, watchdog } from './posix-processes.js';
import { helperSucceeds } from './spawn.js';

function isExecutable(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return isFile(file);
  } catch {
    return false;
  }
}

function findProgram(name: string, cwd: string = '.'): string | undefined {
  const found = name.includes('/') ? path.resolve(cwd, name) : which.sync(name, { nothrow: true });
  return found && isExecutable(found) ? path.resolve(found) : undefined;
}

function splitCommandLine(line: string): string[] {
  // shell-quote would expand variables, and start a comment inside a word. No argument holds a zero byte.
  const masked = line.replaceAll('$', '\0D').replace(/(?<=\S)#/g, '\0H');
  return parse(masked).flatMap((word) => {
    if (typeof word !== 'string' && 'comment' in word) return [];
    const text = typeof word === 'string' ? word : 'pattern' in word ? word.pattern : word.op;
    return text.replaceAll('\0D', '$').replaceAll('\0H', '#');
  });
}

async function removeFolder(folder: string): Promise<void> {
  const remove = (): Promise<void> => fs.promises.rm(folder, { recursive: true, force: true });
  await remove().catch(async () => {
    await helperSucceeds(['chmod', '-R', 'u+rwx', folder]);
    await remove();
  });
  watchdog.forgetFolder(folder);
}

export const posix: Platform = {
  isWindows: false,
  scansNewPrograms: process.platform === 'darwin',
  refusalOf: (): undefined => undefined,
  findProgram,
  isExecutable,
  executableName: (stem: string): string => stem,
  shellCommand: (line: string): string[] => ['/bin/sh', '-c', line],
  quote: (word: string): string => quote([word]),
  splitCommandLine,
  start: startGroup,
  link: fs.symlinkSync,
  makeTemporaryFolder: (): string => watchdog.makeFolder(),
  removeFolder,
};
