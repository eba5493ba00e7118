import { platform } from '../../referee/platform/index.js';

/** A path as an argument, which must not look like a flag. */
export function pathArgument(place: string): string {
  return place.startsWith('-') ? `./${place}` : place;
}

/** A command for the user to copy into a shell. */
export function commandLine(...words: readonly (string | number)[]): string {
  return ['blastdeck', ...words.map((word) => platform.quote(`${word}`))].join(' ');
}
