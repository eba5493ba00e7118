import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { InputError } from '../../../engine/errors.js';
import { isFile, readBytes } from '../../../repository/files.js';
import type { Program } from '../../runner/program.js';
import { startsInRoot } from '../builds/build.js';
import type { BuildJob, Toolchain } from '../builds/toolchain.js';
import { type Code, captures, type FileSet, parseCode, SOURCE_MEGABYTES } from '../sources/code.js';
import { extensionOf } from '../sources/files.js';
import { type ClassFile, parseClassFile } from './class-file.js';
import { classpathOf, findJava, JAVA_FLUSH, jarsOf, javaProgram, packageRoot } from './java-runtime.js';

// Java that is already compiled: a class or a jar.

const MAX_READ_BYTES = 1_000_000;

function classIn(file: string): ClassFile | undefined {
  return parseClassFile(readBytes(file, SOURCE_MEGABYTES));
}

function rootOf(file: string, { name }: ClassFile): string {
  return packageRoot(file, name.split('.').slice(0, -1).join('.'));
}

function classesUsedBy(file: string, files: FileSet): string[] {
  const own = classIn(file);
  if (!own) return [];
  const inSignatures = own.texts.flatMap((text) => captures(text, /L([\w$/]+)[;<]/g));
  return [...own.classes, ...inSignatures]
    .map((name) => path.join(rootOf(file, own), `${name}.class`))
    .filter(files.has);
}

export const javaClass: Toolchain = {
  kind: 'built',
  endings: { programs: ['.class'], built: ['.class'], modules: ['.class'] },
  isProgram: (file: string): boolean => classIn(file)?.texts.includes('main') ?? false,
  read(file: string): Code {
    const { texts = [], strings = [] } = classIn(file) ?? {};
    return { text: texts.join(' '), bare: '', strings };
  },
  partsOf: (entry: string, files: FileSet): string[] => files.reachable(entry, classesUsedBy),
  findsOwnName: /\bgetSimpleName\b/,
  async build(job: BuildJob): Promise<Program> {
    const own = classIn(job.entry);
    if (!own) throw new InputError(`${job.label}: not a Java class file`);
    const classpath = classpathOf(job, [rootOf(job.entry, own), ...jarsOf(job)], startsInRoot(job));
    return javaProgram(job, await findJava(job.label, own.release), ['-cp', classpath, own.name]);
  },
  advice: { flush: JAVA_FLUSH },
};

/** Empty for a damaged jar, of which Java itself then tells. */
async function fileInJar(jar: string, name: string): Promise<Buffer> {
  const { zipEntries } = await import('../../../repository/archives/zip.js');
  try {
    for await (const entry of zipEntries(jar))
      if (entry.name === name && entry.size <= MAX_READ_BYTES)
        return await buffer(entry.content() as AsyncIterable<Uint8Array>);
  } catch {}
  return Buffer.alloc(0);
}

async function manifestOf(jar: string): Promise<string> {
  // A long line goes on after a line end and a space.
  return (await fileInJar(jar, 'META-INF/MANIFEST.MF')).toString().replace(/\r?\n /g, '');
}

async function startJar(job: BuildJob): Promise<Program> {
  const [name = ''] = captures(await manifestOf(job.entry), /^Main-Class: *(\S+)/gim);
  const main = parseClassFile(await fileInJar(job.entry, `${name.replaceAll('.', '/')}.class`));
  return javaProgram(job, await findJava(job.label, main?.release ?? 0), ['-jar', job.entry]);
}

async function classPathOf(jar: string): Promise<string[]> {
  const [line = ''] = captures(await manifestOf(jar), /^Class-Path:(.*)/gim);
  return (line.match(/\S+/g) ?? []).flatMap((place) => {
    try {
      return fileURLToPath(new URL(place, pathToFileURL(jar)));
    } catch {
      return [];
    }
  });
}

async function librariesOf(jar: string, onlyLibraries: boolean): Promise<string[]> {
  const libraries: string[] = [];
  for (const file of (await classPathOf(jar)).filter((place) => extensionOf(place) === '.jar' && isFile(place)))
    if (!onlyLibraries || !/^Main-Class:/im.test(await manifestOf(file))) libraries.push(file);
  return libraries;
}

export const jar: Toolchain = {
  kind: 'built',
  endings: { programs: ['.jar'], built: ['.jar'], modules: ['.jar'] },
  // Those come with Gradle and Maven.
  isProgram: (file: string): boolean => !/^(gradle|maven)-wrapper\.jar$/.test(path.basename(file)),
  read: (): Code => parseCode('', 'c'),
  librariesOf,
  build: startJar,
  advice: { flush: JAVA_FLUSH },
};
