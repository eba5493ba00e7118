import fs from 'node:fs';
import path from 'node:path';
import which from 'which';
import { errorCode, isFile, isFolder, MEGABYTE, namesIn, sizeOf } from '../../repository/files.js';
import type { Platform } from './platform.js';
import { SHELL, startTree, watchdog } from './windows-processes.js';

/** PATHEXT also names scripts such as .js, which only a shell can open, and not with Node. */
const PROGRAM_EXTENSION = /\.(com|exe|bat|cmd)$/i;
/** What a script's #! line calls python3. Python's own installer puts only the `py` launcher on the PATH. */
const PYTHON_NAMES = ['py', 'python', 'python3'];
/** Holds app aliases. One may only open the Microsoft Store, so any other program goes first. */
const ALIAS_FOLDER = /[\\/]WindowsApps[\\/]/i;
/** A file that cannot be linked to is copied for every game, so a large one is skipped. */
const MAX_COPIED_BYTES = 16 * MEGABYTE;
const BLOCKED =
  'Windows refused it, as Smart App Control does with a program that is not signed. Run blastdeck inside WSL 2, or turn that off in Windows Security';

/** `stat`, and so `which`, fails on an alias. Python from the Store or from its install manager is one. */
function isAlias(file: string): boolean {
  return (
    ALIAS_FOLDER.test(file) &&
    namesIn(path.dirname(file)).some((name) => name.toLowerCase() === path.basename(file).toLowerCase())
  );
}

function aliasesOf(name: string): string[] {
  const folders = (process.env.PATH ?? '').split(path.delimiter).map((folder) => folder.replaceAll('"', ''));
  return folders.map((folder) => path.resolve(folder, name.replace(/(\.exe)?$/i, '.exe'))).filter(isAlias);
}

function findProgram(name: string, cwd: string = '.'): string | undefined {
  const extensions = (process.env.PATHEXT ?? '.COM;.EXE;.BAT;.CMD').toLowerCase().split(';');
  const pathExt = extensions.filter((extension) => PROGRAM_EXTENSION.test(extension)).join(';');
  const names = name === 'python3' ? PYTHON_NAMES : [/[\\/]/.test(name) ? path.resolve(cwd, name) : name];
  const found = names.flatMap((other) => which.sync(other, { all: true, nothrow: true, pathExt }) ?? []);
  const program = found.find((file) => !ALIAS_FOLDER.test(file)) ?? names.flatMap(aliasesOf).at(0) ?? found.at(0);
  return program && path.resolve(program);
}

/** By the rules of Microsoft's C library, by which backslashes are special only before a quote. */
function quote(word: string): string {
  if (/^[\w.:\\/+@-]+$/.test(word)) return word;
  const escaped = word.replace(/(\\*)("|$)/g, (_, slashes, end) => slashes + slashes + end + end);
  // The shell expands %NAME% even inside quotes.
  return `"${escaped.replace(/(\\*)%/g, '$1$1"^%"')}"`;
}

function splitCommandLine(line: string): string[] {
  return (line.match(/(?:"[^"]*"|[^\s"])+/g) ?? []).map((word) => word.replaceAll('"', ''));
}

/** A symbolic link needs an administrator's rights. A junction and a hard link do not. */
function link(target: string, place: string): void {
  try {
    if (isFolder(target)) fs.symlinkSync(target, place, 'junction');
    else if (isFile(target)) fs.linkSync(target, place);
  } catch (error) {
    // A hard link cannot reach another drive, and Wine has no junctions.
    if (!isFile(target) && errorCode(error) !== 'ENOTSUP') throw error;
    if (isFile(target) && sizeOf(target) <= MAX_COPIED_BYTES) fs.copyFileSync(target, place);
  }
}

async function removeFolder(folder: string): Promise<void> {
  // A process that has ended, or a virus scanner, keeps its files locked for a moment.
  await fs.promises.rm(folder, { recursive: true, force: true, maxRetries: 5 });
  watchdog.forgetFolder(folder);
}

export const windows: Platform = {
  isWindows: true,
  scansNewPrograms: true,
  refusalOf: (code: string): string | undefined => (code === 'UNKNOWN' ? BLOCKED : undefined),
  findProgram,
  isExecutable: (file: string): boolean => PROGRAM_EXTENSION.test(file) && (isFile(file) || isAlias(file)),
  executableName: (stem: string): string => `${stem}.exe`,
  shellCommand: (line: string): string[] => [...SHELL, `"${line}"`],
  quote,
  splitCommandLine,
  start: startTree,
  link,
  makeTemporaryFolder: (): string => watchdog.makeFolder(),
  removeFolder,
};
