import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '../../../engine/errors.js';
import { platform } from '../../platform/index.js';
import type { Scratch } from '../../runner/program.js';
import { copyFiles, extensionOf, walkFolder } from '../sources/files.js';
import { isNativeProgram, startOf } from './executable.js';

// A copy of a project in which its own scripts and tools can work, wherever its files were saved or packed.

const FIRST_LINE_BYTES = 256;

/** The interpreter, and the one argument that may follow it. */
export function interpreterLineOf(file: string): string[] | undefined {
  const [, interpreter, argument] =
    /^\ufeff?#![ \t]*(\S+)[ \t]*(.*)/.exec(startOf(file, FIRST_LINE_BYTES).toString()) ?? [];
  return interpreter ? [interpreter, ...(argument ? [argument.trimEnd()] : [])] : undefined;
}

export function isShellScript(file: string): boolean {
  return extensionOf(file) === '.sh' || interpreterLineOf(file) !== undefined;
}

export function isScriptOrMakefile(file: string): boolean {
  return /^(GNUmakefile|[Mm]akefile)$|\.mk$/.test(path.basename(file)) || isShellScript(file);
}

/** With the line ends or the byte order mark of a Windows editor, which a shell takes for part of a word. */
export function isSavedForWindows(file: string): boolean {
  return !platform.isWindows && isScriptOrMakefile(file) && /^(\ufeff|[^\n]*\r\n)/.test(startOf(file, 4096).toString());
}

/** A zip loses run bits. */
function lacksRunBit(file: string): boolean {
  return !platform.isExecutable(file) && (isShellScript(file) || isNativeProgram(file));
}

export function needsMending(file: string): boolean {
  return isSavedForWindows(file) || lacksRunBit(file);
}

export function copyProject(files: readonly string[], folder: string, target: string): void {
  fs.mkdirSync(target);
  for (const copy of copyFiles(files, folder, target)) {
    if (isSavedForWindows(copy)) {
      const text = fs.readFileSync(copy, 'latin1');
      fs.writeFileSync(copy, text.replace(/^\xef\xbb\xbf/, '').replaceAll('\r\n', '\n'), 'latin1');
    }
    if (lacksRunBit(copy)) fs.chmodSync(copy, 0o755);
    // A build tool must take nothing that came with the folder for up to date.
    if (isNativeProgram(copy) || /^\.(o|obj|class|exe)$/.test(extensionOf(copy))) fs.utimesSync(copy, 1, 1);
  }
}

/** What a bot starts with, from a copy in the cache. Its own code may have run there, so only `links` may lead out. */
export function scratchFrom(root: string, links: readonly string[], label: string): Scratch {
  if (!fs.lstatSync(root, { throwIfNoEntry: false })?.isDirectory())
    throw new InputError(`${label}: its build removed its own folder`);
  const made = walkFolder(root, { withoutLimits: true });
  const linked = links.filter((place) => made.outwardLinks.includes(path.join(root, path.basename(place))));
  return { root, files: made.files, folders: made.folders, links: [...made.installed, ...linked] };
}
