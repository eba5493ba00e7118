// Node's "pipes" are sockets, which Linux does not let a program open as /dev/stdin or /dev/stderr. Node cannot make a
// real pipe, so a shell makes some, and they are taken over through /proc.
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import type { Readable } from 'node:stream';
import { type Pipes, spawnHelper } from './spawn.js';

const { O_RDONLY, O_WRONLY, O_NONBLOCK } = fs.constants;
/** Enough for four programs at first. A contest's later batches are larger, since starting the shell costs the most. */
const [FIRST_BATCH, LARGEST_BATCH] = [12, 48];

function scriptFor(pipes: number): string {
  return `exec 3>&1 4<&0 >/dev/null
hold() { exec 5<&0 >&-; read -r pid rest </proc/self/stat; echo "$pid" >&3; exec 3>&-; read -r rest <&4; }
: ${'| hold '.repeat(pipes)} &
exec 3>&-; wait`;
}

/** The reading ends of unused pipes. */
const spare: number[] = [];
let batch = FIRST_BATCH;
let making: Promise<void> | undefined;

export interface RealPipes extends Pipes {
  /** Standard input, output and error for the program. The caller closes them once it has started. */
  readonly programEnds: [number, number, number];
  hasUnreadInput(): boolean;
}

async function makeSparePipes(): Promise<void> {
  const child = await spawnHelper(['/bin/sh', '-c', scriptFor(batch)], { env: {}, stdio: ['pipe', 'pipe', 'ignore'] });
  batch = Math.min(LARGEST_BATCH, batch + 12);
  let told = '';
  try {
    // The output ends when all have told their ids.
    await once(
      (child.stdout as Readable).on('data', (piece) => (told += piece)),
      'end',
    );
    const holders = told.match(/\d+/g) ?? [];
    if (holders.length === 0) throw Object.assign(new Error('no pipes were made'), { code: 'EAGAIN' });
    for (const pid of holders) spare.push(fs.openSync(`/proc/${pid}/fd/5`, O_RDONLY | O_NONBLOCK));
  } finally {
    child.stdin?.destroy();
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

function makeMorePipes(): Promise<void> {
  making ??= makeSparePipes().finally(() => (making = undefined));
  return making;
}

/** Makes more pipes, if a program could not have its three. */
export async function preparePipes(): Promise<void> {
  if (spare.length < 3) await makeMorePipes();
}

export async function openRealPipes(): Promise<RealPipes> {
  while (spare.length < 3) await preparePipes();
  const ends = spare.splice(0, 3);
  // Once it is clear that many are needed, they are made ahead. A failure is met again when they have run out.
  if (batch === LARGEST_BATCH && spare.length < batch / 2) makeMorePipes().catch(() => {});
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
