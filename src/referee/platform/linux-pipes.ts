// Node's "pipes" are sockets, which Linux does not let a program open as /dev/stdin or /dev/stderr. Node cannot make a
// real pipe, so a shell makes some, and they are taken over through /proc.
import fs from 'node:fs';
import net from 'node:net';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { JobError } from '../../engine/errors.js';
import { type Pipes, spawnHelper } from './spawn.js';

const { O_RDONLY, O_WRONLY, O_NONBLOCK } = fs.constants;
/** Enough for four programs. */
const PIPES_AT_A_TIME = 12;
const MAKE_PIPES = `exec 3>&1 4<&0
hold() { exec 5<&0 >&-; read -r pid rest </proc/self/stat; echo "$pid" >&3; exec 3>&-; read -r rest <&4; }
: ${'| hold '.repeat(PIPES_AT_A_TIME)}`;

/** The reading ends of unused pipes. */
const spare: number[] = [];
let making: Promise<void> | undefined;

export interface RealPipes extends Pipes {
  /** Standard input, output and error for the program. The caller closes them once it has started. */
  readonly programEnds: [number, number, number];
  hasUnreadInput(): boolean;
}

async function makeSparePipes(): Promise<void> {
  const { child } = await spawnHelper(['/bin/sh', '-c', MAKE_PIPES], { env: {} });
  try {
    let made = 0;
    for await (const pid of createInterface(child.stdout as Readable)) {
      spare.push(fs.openSync(`/proc/${pid}/fd/5`, O_RDONLY | O_NONBLOCK));
      if (++made === PIPES_AT_A_TIME) return;
    }
    throw new JobError('no more processes can be started: the machine is at a limit');
  } finally {
    child.stdin?.destroy();
    child.stdout?.destroy();
  }
}

function reopen(descriptor: number, flags: number): number {
  return fs.openSync(`/proc/self/fd/${descriptor}`, flags);
}

function holdsData(writingEnd: number): boolean {
  let readingEnd: number | undefined;
  try {
    readingEnd = reopen(writingEnd, O_RDONLY | O_NONBLOCK);
    return fs.readSync(readingEnd, Buffer.alloc(1)) > 0;
  } catch {
    return false;
  } finally {
    if (readingEnd !== undefined) fs.closeSync(readingEnd);
  }
}

export async function openRealPipes(): Promise<RealPipes> {
  while (spare.length < 3) {
    making ??= makeSparePipes().finally(() => (making = undefined));
    await making;
  }
  const ends = spare.splice(0, 3);
  try {
    for (const readingEnd of [...ends]) ends.push(reopen(readingEnd, O_WRONLY));
  } catch (error) {
    for (const end of ends) fs.closeSync(end);
    throw error;
  }
  const [readIn, readOut, readError, writeIn, writeOut, writeError] = ends;
  const stdin = new net.Socket({ fd: writeIn, readable: false });
  return {
    stdin,
    stdout: new net.Socket({ fd: readOut, writable: false }),
    stderr: new net.Socket({ fd: readError, writable: false }),
    programEnds: [readIn, writeOut, writeError],
    hasUnreadInput: () => stdin.destroyed || holdsData(writeIn),
  };
}
