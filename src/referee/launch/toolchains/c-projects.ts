import fs from 'node:fs';
import path from 'node:path';
import { array, looseObject, optional, string } from 'valibot';
import { isFile, pathsIn } from '../../../repository/files.js';
import { platform } from '../../platform/index.js';
import { BuildError, type BuildFolders, type BuildStep, PROJECT_SECONDS } from '../builds/build.js';
import { executableIn } from '../builds/native.js';
import { readProjectFile } from '../builds/project-file.js';
import type { BuildJob } from '../builds/toolchain.js';
import { extensionOf, stemOf, walkFolder } from '../sources/files.js';
import { isNativeProgram } from './executable.js';
import { copyProject } from './project-copy.js';

// C and C++ by the project's own tool: CMake or make. Both work in a copy.

export const CMAKE_FILES: string[] = ['CMakeLists.txt'];
export const MAKE_FILES: string[] = ['GNUmakefile', 'makefile', 'Makefile'];
const CMAKE_OPTIONS = [
  ...['-Wno-dev', '--log-level=ERROR', '-DCMAKE_BUILD_TYPE=Release'],
  // The project's own shared libraries are kept beside the program.
  `-DCMAKE_BUILD_RPATH=${process.platform === 'darwin' ? '@loader_path' : '$ORIGIN'}`,
];
const PLACES = optional(array(looseObject({ path: string() })), []);
const TARGET = looseObject({ name: string(), type: string(), sources: PLACES, artifacts: PLACES });

/** A project's tool, the file that it reads, and what its compilers need. */
export interface ProjectBuild {
  readonly tool: string;
  readonly marker: string;
  readonly step: BuildStep;
}

/** Gives where a file of the bot is in the copy. */
function copyInto(folder: string, { source }: BuildJob): (file: string) => string {
  copyProject(source.files, source.root, folder);
  return (file) => path.join(folder, path.relative(source.root, file));
}

/** Builds the target that has the entry among its sources, which CMake tells through its file API. */
export async function buildWithCmake(job: BuildJob, folders: BuildFolders, project: ProjectBuild): Promise<void> {
  const { output, work, run, keep } = folders;
  const inCopy = copyInto(path.join(work, 'cmake'), job);
  const [cwd, made] = [path.dirname(inCopy(project.marker)), path.join(work, 'made')];
  const step = { ...project.step, cwd, isOwnCode: true, seconds: PROJECT_SECONDS };
  const api = path.join(made, '.cmake', 'api', 'v1');
  fs.mkdirSync(path.join(api, 'query'), { recursive: true });
  fs.writeFileSync(path.join(api, 'query', 'codemodel-v2'), '');
  await run([project.tool, ...CMAKE_OPTIONS, '-S', cwd, '-B', made], step);
  const targets = pathsIn(path.join(api, 'reply'))
    .filter((file) => /^target-.*-Release-/.test(path.basename(file)))
    .map((file) => readProjectFile(file, TARGET));
  const programs = targets.filter(
    ({ type, sources }) =>
      type === 'EXECUTABLE' && sources.some((source) => path.resolve(cwd, source.path) === inCopy(job.entry)),
  );
  const [program] = programs.sort((a, b) => a.name.length - b.name.length);
  if (!program) throw new BuildError(job.label, 'no add_executable in CMakeLists.txt has this file');
  await run([project.tool, '--build', made, '--config', 'Release', '--target', program.name], step);
  const fileOf = ({ artifacts }: typeof program): string => path.resolve(made, artifacts[0]?.path ?? '');
  for (const library of targets.filter(({ type }) => type === 'SHARED_LIBRARY').map(fileOf))
    for (const file of pathsIn(path.dirname(library)).filter(
      (one) => isFile(one) && one.startsWith(library.replace(/\.\w+$/, '')),
    ))
      keep(file, path.join(output, path.basename(file)));
  keep(fileOf(program), executableIn(output));
}

/** Runs make, and takes the one program that it made, or the one that is named after the entry. */
export async function buildWithMake(job: BuildJob, folders: BuildFolders, project: ProjectBuild): Promise<void> {
  const copy = path.join(folders.work, 'make');
  const cwd = path.dirname(copyInto(copy, job)(project.marker));
  const startedAt = Date.now() - 2000;
  await folders.run([project.tool], { ...project.step, cwd, isOwnCode: true });
  const made = walkFolder(copy, { withOutput: true, withoutLimits: true }).files.filter(
    (file) => isNativeProgram(file) && platform.isExecutable(file) && fs.statSync(file).mtimeMs > startedAt,
  );
  const programs = made.filter((file) => ['', '.out', '.exe', '.bin'].includes(extensionOf(file)));
  const program = programs.length === 1 ? programs[0] : programs.find((file) => stemOf(file) === stemOf(job.entry));
  if (!program) throw new BuildError(job.label, 'make did not leave exactly one program');
  folders.keep(program, executableIn(folders.output));
}
