import path from 'node:path';
import { InputError } from '../../engine/errors.js';
import { didYouMean, quoted } from '../../engine/text.js';
import { allowedOnWindows } from '../../repository/archives/paths.js';
import { createFile, createFolder, readStarter, STARTER_NAME } from '../../repository/starters.js';
import { HUMAN } from './bot.js';
import type { Starter } from './builds/toolchain.js';
import { isBundledBot } from './sources/bundled.js';
import { TOOLCHAINS } from './toolchains/index.js';

/** A folder in bots/starters. */
export type Template = 'search' | 'learn';

/** By the extension of the bot's file: the files that come with it. */
const COMPANIONS: Record<Template, Readonly<Record<string, readonly string[]>>> = {
  search: { java: ['search/Kit.java'], py: ['search/kit.py'], cpp: ['search/kit.hpp'], mjs: [], ts: [] },
  learn: { py: ['search/kit.py', 'learn/arena.py', 'learn/planes.py', 'learn/network.py', 'learn/train.py'] },
};

const STARTERS: readonly Starter[] = TOOLCHAINS.flatMap(({ starter }) => starter ?? []);

export function starterLanguages(template?: Template): string {
  return STARTERS.filter(({ extension }) => !template || COMPANIONS[template][extension])
    .map(({ languages }) => languages[0])
    .sort()
    .join(', ');
}

function findStarter(language: string, template?: Template): Starter {
  const starter = STARTERS.find(({ languages }) => languages.includes(language.toLowerCase()));
  if (!starter) {
    const known = STARTERS.flatMap(({ languages }) => languages);
    const hint = didYouMean(language, known) || ` There are ${starterLanguages(template)}.`;
    throw new InputError(`there is no starter in ${quoted(language)}.${hint}`);
  }
  if (template && !COMPANIONS[template][starter.extension])
    throw new InputError(`--${template} is for ${starterLanguages(template)}, not for ${starter.languages[0]}`);
  return starter;
}

function problemWith(name: string, { problemWithName }: Starter, code: string): string | undefined {
  if (!/^\w[\w-]{0,63}$/.test(name)) return 'use up to 64 letters, digits, _ or -';
  if (allowedOnWindows(name) !== name) return 'Windows cannot have a file of that name';
  // Python would import the bot in place of the module.
  if (new RegExp(`^(import ${name}( as \\w+)?$|from ${name} import )`, 'm').test(code))
    return 'its code imports a module of that name';
  return problemWithName?.(name, code);
}

function problemWithFolder(name: string, companions: readonly string[]): string | undefined {
  if (isBundledBot(name) || name === HUMAN) return 'a match would take it for the player of that name that is built in';
  const twin = companions.find((file) => path.parse(file).name.toLowerCase() === name.toLowerCase());
  return twin && `${path.basename(twin)} comes with it`;
}

/** Copies a starter bot into the current folder under a name of its own, and gives its file or folder. */
export function createBot(language: string, wantedName: string, template?: Template): string {
  const starter = findStarter(language, template);
  const { extension } = starter;
  const name = wantedName.replace(new RegExp(`\\.${extension}$`), '');
  const companions = template ? COMPANIONS[template][extension] : [];
  const sources = [path.join(template ?? '', `${STARTER_NAME}.${extension}`), ...companions];
  const texts = sources.map(readStarter);
  const problem =
    name !== STARTER_NAME &&
    (problemWith(name, starter, texts.join('\n')) || (template && problemWithFolder(name, companions)));
  if (problem) throw new InputError(`${quoted(name)} cannot name this bot: ${problem}`);

  const renamed = (text: string): string => text.replaceAll(STARTER_NAME, name);
  if (!template) {
    createFile(renamed(sources[0]), renamed(texts[0]));
    return renamed(sources[0]);
  }
  createFolder(name, new Map(sources.map((file, index) => [renamed(path.basename(file)), renamed(texts[index])])));
  return name;
}
