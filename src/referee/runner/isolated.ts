import os from 'node:os';
import path from 'node:path';
import { isFolder } from '../../repository/files.js';
import type { Program, Runner, Running, RunResult } from './program.js';
import { runToEnd, startCommand } from './run.js';
import { movedTo, withCopy } from './scratch.js';

/** Where tools are installed and how the system works, which holds no secret. */
const SHARED_VARIABLES =
  /^(PATH|PATHEXT|LANG|LC_\w+|TZ|SystemRoot|SystemDrive|ComSpec|windir|ProgramFiles.*|JAVA_HOME|GOROOT|RUSTUP_TOOLCHAIN|PYENV_VERSION|SDKROOT|DEVELOPER_DIR)$/i;
/** Tools that look for themselves in the home folder, unless told. */
const INSTALLED_IN_HOME = {
  RUSTUP_HOME: '.rustup',
  CARGO_HOME: '.cargo',
  GOPATH: 'go',
  PYENV_ROOT: '.pyenv',
  ASDF_DATA_DIR: '.asdf',
  PYTHONUSERBASE: process.platform === 'linux' ? '.local' : '',
};

function environmentWith(home: string): NodeJS.ProcessEnv {
  const shared = Object.entries(process.env).filter(([name]) => SHARED_VARIABLES.test(name));
  const installed = Object.entries(INSTALLED_IN_HOME)
    .map(([name, folder]) => [name, process.env[name] ?? (folder && path.join(os.homedir(), folder))])
    .filter(([, folder]) => isFolder(folder));
  const own = ['HOME', 'USERPROFILE', 'APPDATA', 'LOCALAPPDATA', 'TMPDIR', 'TEMP', 'TMP'].map((name) => [name, home]);
  return Object.fromEntries([...shared, ...installed, ...own]);
}

function start({ argv, cwd, env: added, scratch, timeoutMs }: Program): Promise<Running> {
  return withCopy({ root: '', files: [] }, (home) => {
    const env = { ...environmentWith(home), ...added };
    if (!scratch) return startCommand({ argv, cwd: cwd ?? home, env, timeoutMs });
    return withCopy(scratch, (copy) => startCommand({ argv: movedTo(copy, scratch, argv), cwd: copy, env, timeoutMs }));
  });
}

/**
 * Runs a submission where there is no sandbox: with a home of its own and none of the user's variables. That guards
 * against a careless program, and not against a hostile one.
 */
export const isolatedRunner: Runner = {
  sandboxed: false,
  start,
  run: (program: Program): Promise<RunResult> => runToEnd(isolatedRunner, program),
};
