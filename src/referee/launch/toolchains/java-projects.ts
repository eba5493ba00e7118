import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { InputError } from '../../../engine/errors.js';
import { readText } from '../../../repository/files.js';
import { platform } from '../../platform/index.js';
import { build } from '../builds/build.js';
import { markersAbove } from '../builds/project-file.js';
import type { BuildJob, Project } from '../builds/toolchain.js';
import { requireProgram, toolFromFile } from '../builds/tools.js';
import { captures, SOURCE_MEGABYTES } from '../sources/code.js';
import { copyFiles } from '../sources/files.js';
import { jarsOf, javaEnvironment } from './java-runtime.js';
import { isJava, JAVA_MAIN, readUnit } from './java-source.js';

// Maven and Gradle. Their sources are compiled like any others; the tools are only needed to fetch libraries.

const MAVEN_FILE = 'pom.xml';
const MARKERS = [MAVEN_FILE, 'build.gradle', 'build.gradle.kts'];
const SOURCE_FOLDER = path.join('src', 'main', 'java');
const JAVA_ITSELF = /^(java|javax|jdk|sun|com\.sun|org\.w3c|org\.xml)\./;
const GRADLE_TASK = `allprojects { project ->
  project.afterEvaluate {
    def libraries = project.configurations.findByName('runtimeClasspath')
    if (libraries != null) project.task('blastdeckLibraries', type: Copy) {
      from libraries
      into System.getProperty('blastdeck.libraries')
    }
  }
}`;

export const javaProject: Project = {
  markers: MARKERS,
  programsOf: (_: string, files: readonly string[]): string[] =>
    files.filter(
      (file) =>
        isJava(file) && file.includes(path.sep + SOURCE_FOLDER + path.sep) && JAVA_MAIN.test(readUnit(file).code.bare),
    ),
};

function importsLibrary({ parts }: BuildJob): boolean {
  const units = parts.filter(isJava).map(readUnit);
  const isOwn = (name: string): boolean => units.some(({ packageName }) => name.startsWith(`${packageName}.`));
  const imports = units.flatMap(({ code }) => captures(code.bare, /\bimport\s+(?:static\s+|module\s+)?([\w.]+)/g));
  return imports.some((name) => !JAVA_ITSELF.test(name) && !isOwn(name));
}

/** The sandbox has no network, but can use the libraries that Maven has fetched on this machine. */
function mavenArguments(output: string, offlineFrom: string | undefined): string[] {
  return [
    ...[
      '--quiet',
      '--batch-mode',
      'dependency:copy-dependencies',
      '-DincludeScope=runtime',
      `-DoutputDirectory=${output}`,
    ],
    ...(offlineFrom ? ['--offline', `-Dmaven.repo.local=${offlineFrom}`] : []),
  ];
}

function gradleArguments(output: string, work: string): string[] {
  const task = path.join(work, '.libraries.gradle');
  fs.writeFileSync(task, GRADLE_TASK);
  return ['--quiet', '--no-daemon', '--init-script', task, `-Dblastdeck.libraries=${output}`, 'blastdeckLibraries'];
}

/** A folder in the cache with the jars that a project needs and does not hold; undefined if there are none. */
export async function fetchLibraries(job: BuildJob): Promise<string | undefined> {
  const { source, entry, label, runner } = job;
  const markers = markersAbove(entry, MARKERS, source.files);
  const holdsLibraries = jarsOf(job).some((jar) => path.basename(jar) !== 'gradle-wrapper.jar');
  const isDeclared = (marker: string): boolean => /\bdependencies\b/.test(readText(marker, SOURCE_MEGABYTES));
  if (holdsLibraries || !markers.some(isDeclared) || !importsLibrary(job)) return undefined;
  const isMaven = path.basename(markers[0]) === MAVEN_FILE;
  const name = isMaven ? 'mvn' : 'gradle';
  const program = platform.findProgram(name);
  if (!program)
    throw new InputError(
      `${label}: needs libraries, and ${name} is not installed or not on the PATH; install it, or put the jars in the bot's folder`,
    );
  const inputs = source.files.filter((file) => /(^|[\\/])pom\.xml$|\.(gradle|kts|properties|toml)$/.test(file));
  return build(
    job,
    { tools: [toolFromFile(program)], inputs, settings: path.relative(source.root, markers[0]) },
    ({ output, work, fetch }) => {
      copyFiles(inputs, source.root, work);
      const fetched = runner.sandboxed ? path.join(os.homedir(), '.m2', 'repository') : undefined;
      return fetch([program, ...(isMaven ? mavenArguments(output, fetched) : gradleArguments(output, work))], {
        cwd: path.join(work, path.relative(source.root, path.dirname(markers[0]))),
        env: javaEnvironment(runner),
        readable: fetched && isMaven ? [fetched] : [],
        tools: [requireProgram(label, ['java'])],
      });
    },
  );
}
