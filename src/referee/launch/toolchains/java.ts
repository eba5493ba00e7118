import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '../../../engine/errors.js';
import { isFile, isWithin, pathsIn, readBytes } from '../../../repository/files.js';
import type { Program, Runner } from '../../runner/program.js';
import { argumentFor, build, orElseBuild, startsInRoot } from '../builds/build.js';
import type { BuildJob, Toolchain } from '../builds/toolchain.js';
import { MissingToolError } from '../builds/tools.js';
import { type Code, parseCode, readCode, SOURCE_MEGABYTES } from '../sources/code.js';
import { extensionOf } from '../sources/files.js';
import { fetchLibraries, javaProject } from './java-projects.js';
import {
  classpathOf,
  findJdk,
  JAVA_FINDS_OWN_NAME,
  JAVA_FLUSH,
  jarsOf,
  javaEnvironment,
  javaLocale,
  javaOptions,
  javaProgram,
  packageRoot,
  releaseOf,
} from './java-runtime.js';
import { isJava, JAVA_MAIN, javaPartsOf, RESERVED_WORDS, readUnit, resourcesOf } from './java-source.js';

const OPTIONS = ['-encoding', 'UTF-8', '-proc:none', '-nowarn'];
const FIRST_WITH_COMPACT_SOURCES = 25;

/** Copies that javac accepts: in UTF-8 with no BOM, and named after their public class. */
async function writeCopies({ source, parts }: BuildJob, work: string): Promise<string[]> {
  const { decodeWestern } = await import('../../../repository/code-pages.js');
  return parts.filter(isJava).map((file, index) => {
    const place = isWithin(file, source.root) ? path.relative(source.root, path.dirname(file)) : `${index}`;
    const name = `${readUnit(file).publicType ?? path.parse(file).name}.java`;
    const copy = [place, `${index}`]
      .map((folder) => path.join(work, folder, name))
      .find((one) => !isFile(one)) as string;
    fs.mkdirSync(path.dirname(copy), { recursive: true });
    fs.writeFileSync(copy, decodeWestern(readBytes(file, SOURCE_MEGABYTES)));
    return copy;
  });
}

/** A resource is looked for in its class's package, wherever the source was. */
function copyResources({ parts }: BuildJob, classes: string): void {
  for (const { name, file } of parts.filter(isJava).flatMap((part) => resourcesOf(part, readUnit(part)))) {
    const copy = path.join(classes, name);
    if (!parts.includes(file) || !isWithin(copy, classes) || isFile(copy)) continue;
    fs.mkdirSync(path.dirname(copy), { recursive: true });
    fs.copyFileSync(file, copy);
  }
}

/** Where resources, and classes that have no source, may be. */
function ownFolders(job: BuildJob, packageName: string): string[] {
  const { source, entry } = job;
  const root = packageRoot(entry, packageName);
  if (source.kind === 'file')
    return startsInRoot(job) ? [source.root] : [root].filter((one) => !one.includes(path.delimiter));
  const resources = source.folders.filter(
    (folder) => /^res(ources)?$/.test(path.basename(folder)) && path.basename(path.dirname(folder)) !== 'test',
  );
  return [root, ...resources, source.root].filter((folder) => isWithin(folder, source.root));
}

async function compile(job: BuildJob): Promise<Program> {
  const { source, entry, parts, label, runner } = job;
  const { javac, java } = await findJdk(label);
  const { packageName, mainType, isCompact } = readUnit(entry);
  if (isCompact && releaseOf(javac.path) < FIRST_WITH_COMPACT_SOURCES)
    throw new MissingToolError(label, `Java ${FIRST_WITH_COMPACT_SOURCES} or later (its main is in no class)`);
  const className = packageName ? `${packageName}.${mainType}` : mainType;
  const fetched = await fetchLibraries(job);
  const libraries = [...jarsOf(job), ...(fetched ? pathsIn(fetched) : [])];
  const folders = ownFolders(job, packageName);
  const inputs = [...parts, ...source.files.filter((file) => ['.jar', '.class'].includes(extensionOf(file)))];
  const readable = fetched ? [fetched] : [];
  const classes = await build(
    job,
    { tools: [javac], inputs, settings: [OPTIONS, fetched, className] },
    async ({ output, work, run }) => {
      const classpath = classpathOf(job, [output, ...libraries, ...(source.kind === 'folder' ? folders : [])], true);
      const forJava = javaOptions(runner).map((option) => `-J${option}`);
      const copies = await writeCopies(job, work);
      const compileOnly = (files: readonly string[], sourcepath: string): Promise<void> =>
        run([javac.path, ...forJava, ...OPTIONS, '-sourcepath', sourcepath, '-cp', classpath, '-d', output, ...files], {
          env: javaLocale(),
          readable,
        });
      // A word may be a neighbour's name by chance. Left to itself, javac takes only the files that it needs.
      const sourcepath = source.needsCopy ? work : argumentFor(job, packageRoot(entry, packageName));
      const compileAll = (): Promise<void> => compileOnly(copies, work);
      const mayHoldSpare = source.kind === 'file' && copies.length > 1;
      await (mayHoldSpare ? orElseBuild(compileAll, () => compileOnly([copies[0]], sourcepath)) : compileAll());
      if (!isFile(`${path.join(output, ...className.split('.'))}.class`))
        throw new InputError(`${label}: it has no class ${className}`);
      copyResources(job, output);
    },
  );
  const classpath = classpathOf(job, [classes, ...libraries, ...folders], startsInRoot(job));
  return { ...javaProgram(job, java, ['-cp', classpath, className]), readable: [classes, ...readable] };
}

function problemWithName(name: string, starter: string): string | undefined {
  if (!/^[A-Za-z]\w*$/.test(name)) return 'use a letter, then up to 63 letters, digits or _';
  const types: string[] = parseCode(starter, 'c').bare.match(/\b[A-Z]\w+/g) ?? [];
  return [...RESERVED_WORDS, ...types].includes(name) ? 'the word is already taken in its Java code' : undefined;
}

export const java: Toolchain = {
  kind: 'source',
  endings: { programs: ['.java'], sources: ['.java'], modules: ['.java'] },
  isProgram: (_: string, code: () => Code): boolean => JAVA_MAIN.test(code().bare),
  read: (file: string): Code => readCode(file, 'c'),
  partsOf: javaPartsOf,
  project: javaProject,
  nameOf: (entry: string): string => readUnit(entry).mainType,
  findsOwnName: JAVA_FINDS_OWN_NAME,
  build: compile,
  emptyProgram: { name: 'Empty.java', text: 'class Empty {}\n' },
  // Java announces the variable on standard error, so where it is started directly it gets arguments instead.
  environment: (runner: Runner, { argv }: Program): Record<string, string> =>
    path.basename(argv[0]) === 'java' ? {} : javaEnvironment(runner),
  starter: { languages: ['java'], extension: 'java', problemWithName },
  advice: { flush: JAVA_FLUSH },
};
