import fs from 'node:fs';
import { InputError } from '../engine/errors.js';
import { didYouMean, quoted } from '../engine/text.js';
import { causeOf, errorCode } from './files.js';
import { packagePath } from './places.js';

export const STARTER_NAME = 'MyBot';

// .mjs, because what .js means depends on any package.json above the user's folder.
const EXTENSIONS: Record<string, string> = {
  javascript: 'mjs',
  js: 'mjs',
  node: 'mjs',
  python: 'py',
  py: 'py',
  java: 'java',
  cpp: 'cpp',
  'c++': 'cpp',
};

// A class by such a name would not compile: Java's reserved words, and the types that the starter uses.
const JAVA_WORDS =
  `abstract assert boolean break byte case catch char class const continue default do double else enum extends
  false final finally float for goto if implements import instanceof int interface long native new null package permits private
  protected public record return sealed short static strictfp super switch synchronized this throw throws transient true try var
  void volatile while yield java`.split(/\s+/);

function checkName(name: string, extension: string, starter: string): void {
  const isJava = extension === 'java';
  if (!(isJava ? /^[A-Za-z]\w{0,63}$/ : /^\w[\w-]{0,63}$/).test(name)) {
    const rule = isJava ? 'a letter, then up to 63 letters, digits or _' : 'up to 64 letters, digits, _ or -';
    throw new InputError(`${quoted(name)} cannot name this bot: use ${rule}`);
  }
  const types: string[] = starter.replace(/"[^"\n]*"|\/\*[\s\S]*?\*\/|\/\/.*/g, '').match(/\b[A-Z]\w+/g) ?? [];
  if (isJava && name !== STARTER_NAME && [...JAVA_WORDS, ...types].includes(name)) {
    throw new InputError(`${quoted(name)} cannot name this bot: the word is already taken in its Java code`);
  }
}

/** Copies a starter bot into the current folder under `name`, and gives its file. Never overwrites. */
export function createBot(language: string, wantedName: string): string {
  if (!Object.hasOwn(EXTENSIONS, language.toLowerCase())) {
    const hint = didYouMean(language, Object.keys(EXTENSIONS)) || ' There are javascript, python, java and cpp.';
    throw new InputError(`there is no starter in ${quoted(language)}.${hint}`);
  }
  const extension = EXTENSIONS[language.toLowerCase()];
  const name = wantedName.replace(new RegExp(`\\.${extension}$`), '');
  const starter = fs.readFileSync(packagePath('bots', 'starters', `${STARTER_NAME}.${extension}`), 'utf8');
  checkName(name, extension, starter);
  const file = `${name}.${extension}`;
  try {
    fs.writeFileSync(file, starter.replaceAll(STARTER_NAME, name), { flag: 'wx' });
  } catch (error) {
    const advice = errorCode(error) === 'EEXIST' ? '; give the new bot another name' : '';
    throw new InputError(`${file}: cannot be created: ${causeOf(error)}${advice}`);
  }
  return file;
}
