import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '../../engine/errors.js';
import { errorCode, isFile, isFolder, namesIn, readBytes, readText } from '../../repository/files.js';
import { platform } from '../platform/index.js';
import type { BotSource } from './bot.js';
import { SOURCE_MEGABYTES, wordsIn } from './code.js';
import { narrowed, usualNames } from './entries.js';
import { extensionOf, FOLDER_FILES, FOLDER_MEGABYTES, hashOf, isClutter, stemOf } from './files.js';
import { isProgram } from './parts.js';
import { isNativeProgram } from './toolchains/executable.js';
import { interpreterLineOf } from './toolchains/script.js';

// Release 1.0 hashed other lists of files, and picked a folder's program by its looks alone. Both are part of its
// tournament format, so nothing here may change.

const HEADERS = ['.h', '.hpp', '.hh'];

/** Undefined for one that was over the limit. */
function contentsOfFolder(root: string): { files: string[]; folders: string[] } | undefined {
  const [files, folders]: string[][] = [[], [root]];
  for (const folder of folders) {
    for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
      if (isClutter(entry.name) || !(entry.isFile() || entry.isDirectory())) continue;
      (entry.isFile() ? files : folders).push(path.join(folder, entry.name));
    }
    if (files.length + folders.length - 1 > FOLDER_FILES) return undefined;
  }
  return { files: files.sort(), folders };
}

function wasProgram(file: string): boolean {
  if (/^\.([cm]?js|py|jar)$/.test(extensionOf(file))) return true;
  if (/^\.(java|class|c|cc|cpp)$/.test(extensionOf(file))) return isProgram(file);
  return platform.isExecutable(file) && (isNativeProgram(file) || interpreterLineOf(file) !== undefined);
}

function wordsImportedBy(script: string): Set<string> {
  const lines = readText(script, SOURCE_MEGABYTES).match(/^.{0,200}?\b(import|require|from)\b.{0,200}/gm) ?? [];
  const imports = lines.filter((line) => /^\s*(import|from)\b|\b(require|import)\(|\bfrom\s*['"]/.test(line));
  return new Set(imports.join('\n').match(/[\p{L}\d_-]+/gu));
}

function programOfFolder(root: string, files: readonly string[]): string | undefined {
  const isOwn = (file: string): boolean => !/\/(node_modules|site-packages|venv)\/|\/__init__\.py$/.test(file);
  const programs = narrowed(files, [isOwn]).filter(wasProgram);
  const scripts = programs.filter((file) => /^\.(py|[mc]?js)$/.test(extensionOf(file)));
  const imports = scripts.map((script) => ({ script, words: wordsImportedBy(script) }));
  const picked = narrowed(programs, [
    (file) =>
      !scripts.includes(file) || !imports.some(({ script, words }) => script !== file && words.has(stemOf(file))),
    (file) => !['.class', '.jar', '', '.out'].includes(extensionOf(file)) || stemOf(file) === 'run',
    ...usualNames(path.basename(root)),
    (file) => readBytes(file, FOLDER_MEGABYTES).includes('>> '),
  ]);
  return picked.length === 1 ? picked[0] : undefined;
}

function filesOfFile(file: string): string[] {
  const extension = extensionOf(file);
  const kinds = /^\.(c|cc|cpp)$/.test(extension) ? HEADERS : [extension].filter((one) => /^\.(java|class)$/.test(one));
  const beside = namesIn(path.dirname(file)).filter((name) => kinds.includes(extensionOf(name)));
  const found = new Set([file]);
  for (const source of beside.length > 0 ? found : []) {
    const text = readBytes(source, SOURCE_MEGABYTES).toString();
    const words = wordsIn(text);
    for (const part of beside.map((name) => path.join(path.dirname(file), name))) {
      const isNamed = extension === '.java' ? words.has(stemOf(part)) : text.includes(stemOf(part));
      if (isNamed && isFile(part) && !isProgram(part)) found.add(part);
    }
  }
  return [...found];
}

function filesOfCommand(line: string): string[] {
  const words = (line.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? []).map((word) => word.replace(/["']/g, ''));
  const [program, ...args] = words.slice(words.findIndex((word) => !/^\w+=/.test(word)));
  return [program, ...args.filter((word) => /\.([cm]?js|py|java|class|jar|c|cc|cpp)$/i.test(word))].filter(isFile);
}

/** How release 1.0 took a bot. */
export interface Version1Bot {
  readonly fingerprint: string;
  /** For a folder: all that it held, and the program that was picked. */
  readonly folder?: { readonly source: BotSource; readonly entry: string };
}

function folderAsVersion1(source: BotSource, root: string): Version1Bot | undefined {
  const contents = isFolder(root) ? contentsOfFolder(root) : undefined;
  const entry = contents && programOfFolder(root, contents.files);
  if (!contents || !entry) return undefined;
  return {
    fingerprint: hashOf(contents.files, (file) => path.relative(root, file)),
    folder: { source: { ...source, ...contents, root, installed: [], needsCopy: false, notes: [] }, entry },
  };
}

/** Undefined for a bot that release 1.0 could not play. */
export function asVersion1(source: BotSource): Version1Bot | undefined {
  const { kind, typed, hash, args, env } = source;
  if (kind === 'bundled') return { fingerprint: hash };
  if (args.length + Object.keys(env).length > 0) return undefined;
  try {
    if (kind === 'command') return { fingerprint: hashOf(filesOfCommand(typed), path.basename, typed) };
    if (kind === 'file') return { fingerprint: hashOf(filesOfFile(path.resolve(typed)), path.basename) };
    return folderAsVersion1(source, path.resolve(typed));
  } catch (error) {
    if (error instanceof InputError || errorCode(error) === 'EACCES') return undefined;
    throw error;
  }
}
