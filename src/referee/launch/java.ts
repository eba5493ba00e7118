import { isUtf8 } from 'node:buffer';
import path from 'node:path';
import { InputError } from '../../engine/errors.js';
import { isFile, namesIn, readBytes, readText } from '../../repository/files.js';
import { build, SOURCE_MEGABYTES } from './build.js';
import { requireProgram } from './programs.js';

export function javaCommand(neededBy: string, ...args: string[]): string[] {
  // A killed JVM would leave its performance counters behind in the temporary folder.
  return [requireProgram(neededBy, 'java'), '-XX:-UsePerfData', ...args];
}

function runClass(neededBy: string, classpath: string, className: string): string[] {
  if (classpath.includes(path.delimiter)) {
    throw new InputError(
      `${neededBy}: Java cannot load classes from a path with "${path.delimiter}" in it: ${classpath}`,
    );
  }
  return javaCommand(neededBy, '-cp', classpath, className);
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

function codeOf(file: string): string {
  return readText(file, SOURCE_MEGABYTES).replace(/"(?:[^"\\\n]|\\.){0,2000}"|\/\/.*|\/\*[\s\S]*?\*\//g, ' ');
}

/** The file, and those that it names, directly or not: beside it, by package, or through an import. */
function sourcesOf(file: string, root: string): string[] {
  const sources = new Set([file]);
  for (const source of sources) {
    const code = codeOf(source);
    const words = new Set(code.match(/[\p{L}\d_$]+/gu));
    const dotted = new Set(code.match(/(?<![\w.])(?:[a-z_]\w*\.)+(?=[A-Z*])/g));
    for (const folder of [path.dirname(source), ...[...dotted].map((name) => path.join(root, ...name.split('.')))]) {
      for (const name of namesIn(folder)) {
        if (name.endsWith('.java') && words.has(path.parse(name).name)) sources.add(path.join(folder, name));
      }
    }
  }
  return [...sources];
}

export async function prepareJavaSource(file: string): Promise<string[]> {
  const javac = requireProgram(file, 'javac');
  const packageName = /^\s*package\s+([\w.]+)\s*;/.exec(codeOf(file))?.[1];
  const className = (packageName ? `${packageName}.` : '') + path.parse(file).name;
  const root = packageRoot(file, className);
  const sources = sourcesOf(path.resolve(file), root);
  const encoding = sources.every((source) => isUtf8(readBytes(source, SOURCE_MEGABYTES))) ? 'UTF-8' : 'Cp1252';
  const options = ['-encoding', encoding, '-proc:none', '-nowarn', '-J-XX:-UsePerfData', '-sourcepath', '.'];
  const command = (output: string): string[] => [javac, ...options, '-cp', output, '-d', output, sources[0]];
  const classes = await build({ label: file, sources, folder: root, command });
  if (!isFile(`${path.join(classes, ...className.split('.'))}.class`)) {
    throw new InputError(`${file}: it has no class ${className}; name the file after the class that has main`);
  }
  return runClass(file, classes, className);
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

export function prepareJavaClass(file: string): string[] {
  const className = classNameIn(readBytes(file, SOURCE_MEGABYTES));
  if (!className) throw new InputError(`${file}: not a Java class file`);
  return runClass(file, packageRoot(file, className), className);
}

/** The 2017 server's form: a class, by its name, in a folder of classes. One that is only a source there is compiled. */
export async function prepareClassIn(classpath: string, className: string): Promise<string[]> {
  const stem = path.join(classpath, ...className.split('.'));
  if (isFile(`${stem}.class`)) return runClass(className, path.resolve(classpath), className);
  if (isFile(`${stem}.java`)) return prepareJavaSource(`${stem}.java`);
  throw new InputError(`${className}: no such class in ${classpath}: there is no ${stem}.class`);
}
