import { InputError } from '../../engine/errors.js';
import { didYouMean, quoted } from '../../engine/text.js';
import { allowedOnWindows } from '../../repository/archives/paths.js';
import { createFile, readStarter, STARTER_NAME } from '../../repository/starters.js';
import type { Starter } from './toolchain.js';
import { TOOLCHAINS } from './toolchains/index.js';

const STARTERS: readonly Starter[] = TOOLCHAINS.flatMap(({ starter }) => starter ?? []);

export const STARTER_LANGUAGES: string = STARTERS.map(({ languages }) => languages[0])
  .sort()
  .join(', ');

function problemWith(name: string, { problemWithName }: Starter, text: string): string | undefined {
  if (!/^\w[\w-]{0,63}$/.test(name)) return 'use up to 64 letters, digits, _ or -';
  return allowedOnWindows(name) === name ? problemWithName?.(name, text) : 'Windows cannot have a file of that name';
}

/** Copies a starter bot into the current folder under a name of its own, and gives its file. */
export function createBot(language: string, wantedName: string): string {
  const starter = STARTERS.find(({ languages }) => languages.includes(language.toLowerCase()));
  if (!starter) {
    const hint =
      didYouMean(
        language,
        STARTERS.flatMap(({ languages }) => languages),
      ) || ` There are ${STARTER_LANGUAGES}.`;
    throw new InputError(`there is no starter in ${quoted(language)}.${hint}`);
  }
  const name = wantedName.replace(new RegExp(`\\.${starter.extension}$`), '');
  const text = readStarter(starter.extension);
  const problem = name === STARTER_NAME ? undefined : problemWith(name, starter, text);
  if (problem) throw new InputError(`${quoted(name)} cannot name this bot: ${problem}`);
  const file = `${name}.${starter.extension}`;
  createFile(file, text.replaceAll(STARTER_NAME, name));
  return file;
}
