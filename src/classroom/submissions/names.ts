import path from 'node:path';
import { freeName } from '../../engine/text.js';
import { isBundledBot } from '../../referee/launch/sources/bundled.js';
import { nameFrom, splitBotSpec } from '../../referee/launch/sources/spec.js';
import { archiveStem, isArchive } from '../../repository/archives/names.js';
import { exists, isFolder } from '../../repository/files.js';
import { isSnapshot } from '../../repository/snapshot.js';
import type { NamedBot } from './named-bot.js';

/** A folder's name, or a file's without its ending. */
export function plainNameOf(place: string): string {
  const { base, name } = path.parse(path.resolve(place));
  return nameFrom(isFolder(place) ? base : isArchive(base) ? archiveStem(base) : name).normalize('NFC');
}

/** What a bot could be called in the standings, from the plainest to the fullest. */
export function namesFor({ spec, isInClass, student }: NamedBot, botName: string | undefined): string[] {
  if (student) return [student.name, `${student.name} (${student.id})`];
  const { name, what } = isInClass ? { name: undefined, what: spec } : splitBotSpec(spec);
  if (name !== undefined) return [name];
  if (!isInClass && (isBundledBot(what) || !exists(what))) return [botName ?? nameFrom(what)];
  if (!isInClass && isSnapshot(what)) return [botName ?? plainNameOf(what), `${botName}@${plainNameOf(what)}`];
  const { dir, base } = path.parse(path.resolve(what));
  const plain = plainNameOf(what);
  return [plain, base, `${path.basename(dir)}/${plain}`].map((name) => nameFrom(name).normalize());
}

/**
 * A distinct name for each. Those that clash take their site's id, their extension or their folder, and failing that
 * a number. `botNames` has the names of those that are command lines.
 */
export function shownNames(bots: readonly NamedBot[], botNames: readonly (string | undefined)[]): string[] {
  const choices = bots.map((bot, index) => namesFor(bot, botNames[index]).map((name) => name.normalize('NFC')));
  const taken = new Set<string>();
  return choices.map((own) => {
    const rivals = choices.filter((other) => other !== own && other[0] === own[0]);
    const name = own.find((choice) => !rivals.some((other) => other.includes(choice))) ?? own[0];
    const isOwned = (text: string): boolean => text !== name && choices.some(([plain]) => plain === text);
    const numbered = freeName(name, (text) => taken.has(text) || isOwned(text));
    taken.add(numbered);
    return numbered;
  });
}
