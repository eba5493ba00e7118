import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Drawing, formatDrawing, parseDrawing } from '../engine/bomber/drawing.js';
import { escapeRegExp, printable } from '../engine/text.js';
import { exists } from '../repository/files.js';
import { dataPath } from '../repository/places.js';

/** What is known to be private. Nothing is guessed from the look of a text. */
export interface Secrets {
  readonly folders?: readonly string[];
  /** Each with what the page calls that bot. One that stands for itself stays, and shields a shorter name inside it. */
  readonly names?: ReadonlyMap<string, string>;
  /** From a course site. */
  readonly ids?: readonly string[];
}

export type Hide = (text: string) => string;

const LETTER = '[\\p{L}\\p{N}]';
/** Alone, a shorter number is a turn or a score far more often than an id. */
const SHORT_NUMBER = /^\d{1,4}$/;

export function markFor(what: string): string {
  return `‹${what}›`;
}

/** Where this user's bots lie and run. */
function ownFolders(): string[] {
  return [os.homedir(), process.cwd(), dataPath()];
}

/** As a shell, a quoted string and an address have it, also behind a link. The root is no secret. */
function spellingsOf(folder: string): string[] {
  if (path.dirname(folder) === folder) return [];
  const places = exists(folder) ? [folder, fs.realpathSync(folder)] : [folder];
  return places.flatMap((place) => [
    printable(place),
    place.replaceAll('\\', '/'),
    place.replaceAll('\\', '\\\\'),
    ...(path.isAbsolute(place) ? [pathToFileURL(place).pathname] : []),
  ]);
}

function anyOf(texts: Iterable<string>): string {
  const longestFirst = [...new Set(texts)].filter(Boolean).sort((a, b) => b.length - a.length);
  return longestFirst.length > 0 ? `(?:${longestFirst.map(escapeRegExp).join('|')})` : '(?!)';
}

/** Of a drawing only the label is its author's text: a bot may be called "red", or "mark". */
function withLabel(drawing: Drawing, hide: Hide): Drawing {
  if (drawing.type === 'mark') return { ...drawing, text: hide(drawing.text ?? '') };
  return drawing.type === 'plot' ? { ...drawing, name: hide(drawing.name) } : drawing;
}

/** Gives what replaces each secret by a mark such as ‹folder›, and changes nothing else. */
export function hiderOf({ folders = [], names = new Map(), ids = [] }: Secrets): Hide {
  const temporary = `${anyOf(spellingsOf(os.tmpdir()))}[/\\\\]+blastdeck-[\\w-]+`;
  const known = anyOf([...ownFolders(), ...folders].flatMap(spellingsOf));
  const spelled = new Map(
    [...names].flatMap(([name, shown]) =>
      ['NFC', 'NFD'].map((form) => [name.normalize(form), name === shown ? undefined : shown]),
    ),
  );
  const [short, long] = [true, false].map((isShort) => anyOf(ids.filter((id) => SHORT_NUMBER.test(id) === isShort)));
  const pattern = new RegExp(
    `(?<!${LETTER})(?:(${temporary}|${known})|(${anyOf(spelled.keys())})|${long}|(?<=_)${short}(?=_))(?!${LETTER})`,
    'gu',
  );
  const hide: Hide = (text) =>
    text.replace(pattern, (found, folder, name) => {
      const mark = folder ? 'folder' : name ? spelled.get(name) : 'id';
      return mark ? markFor(mark) : found;
    });
  return (text) => {
    const drawing = parseDrawing(text);
    if (!drawing) return hide(text);
    const hidden = withLabel(drawing, hide);
    return formatDrawing(hidden) === formatDrawing(drawing) ? text : formatDrawing(hidden);
  };
}
