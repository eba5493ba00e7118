import os from 'node:os';
import { finished } from 'node:stream/promises';
import { MEGABYTE } from '../../repository/files.js';
import { platform } from '../platform/index.js';
import type { Command, Exit, ProcessTree } from '../platform/platform.js';
import { isMachineError, MachineError, machineError, requireRoomIn } from './machine.js';
import type { Program, ProgramExit, Runner, RunResult } from './program.js';

const DEFAULT_TIMEOUT_MS = 120_000;
const MAX_OUTPUT_LENGTH = 4000;
/** A daemon that a build leaves behind may hold its pipes for ever. */
const LAST_OUTPUT_MS = 1000;
const SIGNAL_STATUS_BASE = 128;

type Ending = Pick<RunResult, 'end' | 'status' | 'summary'>;

/** A shell, and the sandbox, pass on a death by a signal as a status. */
function withSignalNamed(exit: Exit): Exit {
  if (!('status' in exit) || platform.isWindows) return exit;
  const signals = Object.entries(os.constants.signals);
  const [signal] = signals.find(([, number]) => number === exit.status - SIGNAL_STATUS_BASE) ?? [];
  return signal ? { signal } : exit;
}

/** Starts a command, and throws where it is the machine that cannot. */
export async function startCommand(command: Command): Promise<ProcessTree> {
  const what = 'a program could not be started';
  const tree = await platform.start(command).catch((error) => Promise.reject(machineError(what, error)));
  const exit = tree.pid === undefined ? await tree.exited : undefined;
  const code = exit && 'startError' in exit ? exit.startError : undefined;
  const refusal = code && platform.refusalOf(code);
  if (refusal || isMachineError({ code })) {
    await tree.close();
    throw refusal
      ? new MachineError(`${command.argv[0]} could not be started: ${refusal}`)
      : machineError(what, { code });
  }
  return { ...tree, exited: tree.exited.then(withSignalNamed) };
}

function endingOf(exit: ProgramExit, timeoutMs: number): Ending {
  if ('timedOut' in exit)
    return { end: 'timeout', status: null, summary: `still running after ${timeoutMs / 1000} seconds` };
  if ('status' in exit) return { end: 'exited', status: exit.status, summary: `exit status ${exit.status}` };
  if ('signal' in exit) return { end: 'signal', status: null, summary: `ended by ${exit.signal}` };
  if ('startError' in exit)
    return { end: 'not-started', status: null, summary: `could not be started (${exit.startError})` };
  return { end: 'out-of-memory', status: null, summary: `used more than ${exit.overMegabytes} MB of memory` };
}

export async function runToEnd(runner: Runner, program: Program): Promise<RunResult> {
  const { timeoutMs = DEFAULT_TIMEOUT_MS, writable = [] } = program;
  const running = await runner.start({ ...program, timeoutMs });
  let [stdout, output] = ['', ''];
  // execa can only capture from sockets, and a build that writes to /dev/stderr fails on one.
  const pipes = [running.stdout, running.stderr];
  for (const pipe of pipes) {
    pipe.setEncoding('utf8').on('data', (text: string) => {
      if (pipe === running.stdout && stdout.length < MEGABYTE) stdout += text;
      if (output.length < MAX_OUTPUT_LENGTH) output = (output + text).slice(0, MAX_OUTPUT_LENGTH);
    });
    pipe.resume();
  }
  running.stdin.end();
  const ending = endingOf(await running.exited, timeoutMs);
  const signal = AbortSignal.timeout(LAST_OUTPUT_MS);
  await Promise.allSettled(pipes.map((pipe) => finished(pipe, { signal })));
  await running.close();
  const ok = ending.status === 0;
  // The disk is asked, since a program can print what it likes. In the sandbox, /tmp is not on the disk.
  if (!ok && writable.length > 0)
    for (const folder of [...writable, ...(runner.sandboxed ? [] : [os.tmpdir()])]) requireRoomIn(folder);
  return { ...ending, ok, stdout, output };
}
