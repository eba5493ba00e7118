import { isUtf8 } from 'node:buffer';
import path from 'node:path';
import { InputError } from '../../engine/errors.js';
import { isFile, namesIn, readBytes } from '../../repository/files.js';
import { build, SOURCE_MEGABYTES } from './build.js';
import { codeOf, extensionOf, wordsIn } from './code.js';
import { type Site, toolAt } from './site.js';

export async function javaCommand(file: string, site: Site, ...args: string[]): Promise<string[]> {
  // A killed JVM would leave its performance counters behind in the temporary folder.
  return [await toolAt(site, file, 'java'), '-XX:-UsePerfData', ...args];
}

/** `classes`, and the libraries in the bot's folder. */
function classpathOf(file: string, { files = [] }: Site, classes: string): string {
  const places = [classes, ...files.filter((other) => extensionOf(other) === '.jar')];
  const unusable = places.find((place) => place.includes(path.delimiter));
  if (unusable) {
    throw new InputError(`${file}: Java cannot load classes from a path with "${path.delimiter}" in it: ${unusable}`);
  }
  return places.join(path.delimiter);
}

function runClass(file: string, site: Site, classes: string, className: string): Promise<string[]> {
  return javaCommand(file, site, '-cp', classpathOf(file, site, classes), className);
}

/** The folder that a class's package starts in; its own folder when that is not laid out by package. */
function packageRoot(file: string, className: string): string {
  const folder = path.dirname(path.resolve(file));
  const packagePath = className
    .split('.')
    .slice(0, -1)
    .map((part) => path.sep + part)
    .join('');
  return folder.endsWith(packagePath) ? folder.slice(0, folder.length - packagePath.length) || path.sep : folder;
}

/** The file, and those that it names, directly or not: beside it, by package, or through an import. */
function sourcesOf(file: string, root: string): string[] {
  const sources = new Set([file]);
  for (const source of sources) {
    const code = codeOf(source);
    const words = wordsIn(code);
    const dotted = new Set(code.match(/(?<![\w.])(?:[a-z_]\w*\.)+(?=[A-Z*])/g));
    for (const folder of [path.dirname(source), ...[...dotted].map((name) => path.join(root, ...name.split('.')))]) {
      for (const name of namesIn(folder)) {
        if (name.endsWith('.java') && words.has(path.parse(name).name)) sources.add(path.join(folder, name));
      }
    }
  }
  return [...sources];
}

/** The file, and those of `files` that declare a type it needs. An old copy or a test in the folder is left out. */
function sourcesAmong(file: string, files: readonly string[]): string[] {
  const typesIn = (code: string): string[] =>
    [...code.matchAll(/\b(?:class|interface|enum|record)\s+([\p{L}\d_$]+)/gu)].map(([, name]) => name);
  const units = files
    .filter((other) => extensionOf(other) === '.java')
    .map((source) => ({ source, code: codeOf(source) }));
  const declarers = new Map(units.flatMap(({ source, code }) => typesIn(code).map((type) => [type, source] as const)));
  const isBeside = (source: string): boolean => path.dirname(source) === path.dirname(file);
  for (const { source } of [...units, ...units.filter((unit) => isBeside(unit.source))]) {
    declarers.set(path.parse(source).name, source);
  }
  const sources = new Set([file]);
  const declared = new Set<string>();
  for (const source of sources) {
    const code = codeOf(source);
    for (const type of typesIn(code)) declared.add(type);
    for (const word of wordsIn(code)) if (!declared.has(word)) sources.add(declarers.get(word) ?? file);
  }
  return [...sources];
}

export async function prepareJavaSource(file: string, site: Site): Promise<string[]> {
  const { files, sandbox } = site;
  const javac = await toolAt(site, file, 'javac');
  const packageName = /^\s*package\s+([\w.]+)\s*;/.exec(codeOf(file))?.[1];
  const className = (packageName ? `${packageName}.` : '') + path.parse(file).name;
  const root = packageRoot(file, className);
  const sources = files ? sourcesAmong(path.resolve(file), files) : sourcesOf(path.resolve(file), root);
  const encoding = sources.every((source) => isUtf8(readBytes(source, SOURCE_MEGABYTES))) ? 'UTF-8' : 'Cp1252';
  const options = ['-encoding', encoding, '-proc:none', '-nowarn', '-J-XX:-UsePerfData', '-sourcepath', '.'];
  // Beside a lone file there may be other people's, so javac is left to take only those that it needs.
  const named = files ? sources : [sources[0]];
  const command = (output: string): string[] => [
    ...[javac, ...options, '-cp', classpathOf(file, site, output)],
    ...['-d', output, ...named],
  ];
  const classes = await build({ label: file, sources, folder: root, sandbox, command });
  if (!isFile(`${path.join(classes, ...className.split('.'))}.class`)) {
    throw new InputError(`${file}: it has no class ${className}; name the file after the class that has main`);
  }
  sandbox?.show(classes);
  return runClass(file, site, classes, className);
}

/** Bytes after the tag, for each kind of constant but text. */
const CONSTANT_SIZES: Record<number, number> = {
  3: 4,
  4: 4,
  5: 8,
  6: 8,
  7: 2,
  8: 2,
  9: 4,
  10: 4,
  11: 4,
  12: 4,
  15: 3,
  16: 2,
  17: 4,
  18: 4,
  19: 2,
  20: 2,
};

/** A class file's own full name, which its constant pool holds. */
function classNameIn(bytes: Buffer): string | undefined {
  try {
    const starts = [0];
    let at = 10;
    while (starts.length < bytes.readUInt16BE(8)) {
      const size = bytes[at] === 1 ? 2 + bytes.readUInt16BE(at + 1) : CONSTANT_SIZES[bytes[at]];
      // Longs and doubles take two places.
      starts.push(...(bytes[at] === 5 || bytes[at] === 6 ? [at + 1, 0] : [at + 1]));
      at += 1 + size;
    }
    const text = starts[bytes.readUInt16BE(starts[bytes.readUInt16BE(at + 2)])];
    const name = bytes.toString('utf8', text + 2, text + 2 + bytes.readUInt16BE(text));
    return bytes.readUInt32BE(0) === 0xcafebabe ? name.replaceAll('/', '.') : undefined;
  } catch {
    return undefined;
  }
}

export function prepareJavaClass(file: string, site: Site): Promise<string[]> {
  const className = classNameIn(readBytes(file, SOURCE_MEGABYTES));
  if (!className) throw new InputError(`${file}: not a Java class file`);
  return runClass(file, site, packageRoot(file, className), className);
}

/** The 2017 server's form: a class, by its name, in a folder of classes. One that is only a source there will do. */
export function classFileIn(classpath: string, className: string): string {
  const stem = path.join(classpath, ...className.split('.'));
  const file = [`${stem}.class`, `${stem}.java`].find(isFile);
  if (!file) throw new InputError(`${className}: no such class in ${classpath}: there is no ${stem}.class`);
  return file;
}
