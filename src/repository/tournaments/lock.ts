import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { InputError } from '../../engine/errors.js';
import { errorCode, exists, namesIn, removeFile } from '../files.js';

const LOCK_NAME = /^\.lock-(\d+)-(\d*)-\d+-([^@]*)(.*)$/;
const RENEW_SECONDS = 10;
/** A process on another machine or in another container cannot be looked up, so its lock expires unless it is renewed. */
export const EXPIRY_SECONDS = 60;
const ATTEMPTS = 4;
const HOST = encodeURIComponent(os.hostname());
const CONTAINER = containerMark();
let locksMade = 0;

/** Equal only for processes that see each other's ids. Containers and cloned machines often share a host name. */
function containerMark(): string {
  try {
    const place = fs.readFileSync('/proc/sys/kernel/random/boot_id', 'latin1') + fs.readlinkSync('/proc/self/ns/pid');
    return `@${createHash('sha256').update(place).digest('hex').slice(0, 12)}`;
  } catch {
    return '';
  }
}

/** When a live process started, which tells it from a later one with its id. Empty where there is no /proc. */
function startOf(pid: number): string | undefined {
  try {
    process.kill(pid, 0);
    if (!exists(`/proc/${pid}/stat`)) return '';
    const fields = fs.readFileSync(`/proc/${pid}/stat`, 'latin1').split(') ').at(-1)?.split(' ') ?? [];
    return fields[0] === 'Z' ? undefined : fields[19];
  } catch (error) {
    return errorCode(error) === 'EPERM' ? '' : undefined;
  }
}

/** Who holds a lock file, in words, unless that run is over. */
function holderOf(file: string): string | undefined {
  const [, pid, start, host, container] = LOCK_NAME.exec(path.basename(file)) ?? [];
  if (host === HOST && container === CONTAINER)
    return [start, ''].some((alive) => alive === startOf(Number(pid))) ? `process ${pid}` : undefined;
  const renewed = fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const seconds = Math.min(EXPIRY_SECONDS, EXPIRY_SECONDS - (Date.now() - renewed) / 1000);
  if (seconds < 0) return undefined;
  const place = host === HOST ? 'in another container' : `on ${host}`;
  return `process ${pid} ${place}; if that has ended, try again in ${Math.ceil(seconds)} seconds`;
}

/** The first other run that holds the folder. Locks of runs that are over are removed. */
function otherHolderOf(folder: string, own?: string): string | undefined {
  for (const name of namesIn(folder)) {
    if (!LOCK_NAME.test(name) || name === own) continue;
    const holder = holderOf(path.join(folder, name));
    if (holder) return holder;
    removeFile(path.join(folder, name));
  }
  return undefined;
}

export function isLocked(folder: string): boolean {
  return otherHolderOf(folder) !== undefined;
}

export interface Lock {
  /** False once a run on another machine has taken the folder over. */
  isHeld(): boolean;
  release(): void;
}

/** Each run writes its own lock file and then looks for others, so two can never both go ahead, even over a dead run's. */
export async function lockFolder(folder: string): Promise<Lock> {
  const name = `.lock-${process.pid}-${startOf(process.pid)}-${locksMade++}-${HOST}${CONTAINER}`;
  const file = path.join(folder, name);
  for (let attempt = 1; ; attempt++) {
    fs.writeFileSync(file, '');
    const other = otherHolderOf(folder, name);
    if (!other) break;
    removeFile(file);
    if (attempt === ATTEMPTS) throw new InputError(`${folder}: it is in use by another run (${other})`);
    // Two that started together have both stepped back.
    await delay(Math.random() * 100);
  }
  const renew = (): void => fs.utimes(file, new Date(), new Date(), () => {});
  const renewal = setInterval(renew, RENEW_SECONDS * 1000).unref();
  return {
    isHeld: () => exists(file),
    release(): void {
      clearInterval(renewal);
      removeFile(file);
    },
  };
}
