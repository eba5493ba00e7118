import fs from 'node:fs';
import path from 'node:path';

/** Copies a file, a link as it is, or a folder, with their dates. Early versions of Node 24 get `cpSync` wrong on Windows too. */
export function copyNow(from: string, to: string): void {
  const status = fs.lstatSync(from);
  fs.mkdirSync(status.isDirectory() ? to : path.dirname(to), { recursive: true });
  if (status.isDirectory())
    for (const name of fs.readdirSync(from)) copyNow(path.join(from, name), path.join(to, name));
  else if (status.isSymbolicLink()) fs.symlinkSync(fs.readlinkSync(from), to);
  else if (status.isFile()) {
    fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE);
    fs.utimesSync(to, status.mtime, status.mtime);
  }
}
