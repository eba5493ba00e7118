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

const OWN_FOLDERS = ['HOME', 'USERPROFILE', 'APPDATA', 'LOCALAPPDATA', 'TMPDIR', 'TEMP', 'TMP'];

function sharedVariables(): NodeJS.ProcessEnv {
  const system = Object.keys(process.env).flatMap((name) =>
    SHARED_VARIABLES.test(name) ? [[name, process.env[name]]] : [],
  );
  const installed = Object.entries(INSTALLED_IN_HOME)
    .map(([name, folder]) => [name, process.env[name] ?? (folder && path.join(os.homedir(), folder))])
    .filter(([, folder]) => isFolder(folder));
  return Object.fromEntries([...system, ...installed]);
}

/** As in the sandbox, a bot's home is the new folder that it starts in. */
function start({ argv, cwd, env: added, scratch, timeoutMs }: Program): Promise<Running> {
  return withCopy(scratch ?? { root: '', files: [] }, (home) => {
    const env = { ...sharedVariables(), ...Object.fromEntries(OWN_FOLDERS.map((name) => [name, home])), ...added };
    return startCommand(
      scratch
        ? { argv: movedTo(home, scratch, argv), cwd: home, env, timeoutMs }
        : { argv, cwd: cwd ?? home, env, timeoutMs },
    );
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
