import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '../../engine/errors.js';
import { errorCode, isFile, isFolder, namesIn, readBytes } from '../../repository/files.js';
import type { BotSource } from './bot.js';
import { SOURCE_MEGABYTES, wordsIn } from './code.js';
import { extensionOf, FOLDER_FILES, hashOf, isClutter, stemOf } from './files.js';
import { isProgram } from './parts.js';

// Release 1.0 hashed other lists of files. They are part of its tournament format, so nothing here may change.

const HEADERS = ['.h', '.hpp', '.hh'];

function filesOfFolder(root: string): string[] | undefined {
  const [files, folders]: string[][] = [[], [root]];
  for (const folder of folders) {
    for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
      if (isClutter(entry.name) || !(entry.isFile() || entry.isDirectory())) continue;
      (entry.isFile() ? files : folders).push(path.join(folder, entry.name));
    }
    if (files.length + folders.length - 1 > FOLDER_FILES) return undefined;
  }
  return files.sort();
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

/** What release 1.0 stored for this bot; null if it could not play it. */
export function oldFingerprintOf({ kind, typed, hash, args, env }: BotSource): string | null {
  if (kind === 'bundled') return hash;
  if (args.length + Object.keys(env).length > 0) return null;
  const place = path.resolve(typed);
  try {
    if (kind === 'command') return hashOf(filesOfCommand(typed), path.basename, typed);
    if (kind === 'file') return hashOf(filesOfFile(place), path.basename);
    const files = isFolder(place) ? filesOfFolder(place) : undefined;
    return files ? hashOf(files, (file) => path.relative(place, file)) : null;
  } catch (error) {
    if (error instanceof InputError || errorCode(error) === 'EACCES') return null;
    throw error;
  }
}
