import fs from 'node:fs';
import path from 'node:path';
import { escapeRegExp, printable } from '../../engine/text.js';
import { isFolder, MEGABYTE, readText, sizeOf } from '../../repository/files.js';
import type { SourceLines } from '../data.js';

/** A compiler often notices a mistake only on a later line. */
const LINES = { before: 4, after: 1 };
const MAX_LINE_LENGTH = 300;

/** The lines of a bot's own file around the place that a compiler's message names. */
export function sourceLinesFor(message: string, folder: string): SourceLines | undefined {
  const files = (isFolder(folder) ? fs.readdirSync(folder, { recursive: true, withFileTypes: true }) : [])
    .filter((entry) => entry.isFile() && message.includes(entry.name))
    .map(({ parentPath, name }) => path.relative(folder, path.join(parentPath, name)).replaceAll(path.sep, '/'))
    .sort((a, b) => b.length - a.length);
  const told = message.replaceAll('\\', '/').split('\n');
  // Warnings and "included from" can come before the error.
  for (const line of [...told.filter((each) => /error\b/i.test(each)), ...told]) {
    for (const spelled of [(file: string): string => file, path.posix.basename]) {
      for (const file of files) {
        const place = new RegExp(`(?<![\\w.-])${escapeRegExp(spelled(file))}(?::\\[?|\\(|", line )(\\d+)`).exec(line);
        if (place) return linesAround(folder, file, Number(place[1]));
      }
    }
  }
  return undefined;
}

function linesAround(folder: string, file: string, named: number): SourceLines | undefined {
  const place = path.join(folder, file);
  if (sizeOf(place) > MEGABYTE) return undefined;
  const all = readText(place, 1).split(/\r?\n/);
  // Blank lines do not count, or they could hide the line that matters.
  const written = [...all.slice(0, named - 1).keys()].filter((index) => all[index].trim() !== '');
  const start = written.slice(-LINES.before)[0] ?? Math.max(0, named - 1);
  const lines = all.slice(start, named + LINES.after).map((line) => printable(line.slice(0, MAX_LINE_LENGTH)));
  return lines.length > 0 ? { file, first: start + 1, named, lines } : undefined;
}
