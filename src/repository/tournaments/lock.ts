import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { InputError } from '../../engine/errors.js';
import { errorCode, exists, namesIn } from '../files.js';

const LOCK_NAME = /^\.lock-(\d+)-(\d*)-\d+-([^@]*)(.*)$/;
const RENEW_SECONDS = 10;
/** A process on another machine or in another container cannot be looked up, so its lock expires unless it is renewed. */
export const EXPIRY_SECONDS = 60;
/** Release 1.0's locks do not name their container. Waiting for one renewal tells whether such a run is alive. */
const OLD_EXPIRY_SECONDS = RENEW_SECONDS + 2;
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

interface Holder {
  readonly description: string;
  /** How long it takes to know for sure, when that is worth waiting for. */
  readonly waitMs?: number;
}

/** Who holds a lock file, unless that run is over. */
function holderOf(file: string): Holder | undefined {
  const [, pid, start, host, container] = LOCK_NAME.exec(path.basename(file)) ?? [];
  const mayBeHere = host === HOST && (container === CONTAINER || container === '');
  if (mayBeHere && [start, ''].some((alive) => alive === startOf(Number(pid))))
    return { description: `process ${pid}` };
  if (mayBeHere && container === CONTAINER) return undefined;
  const renewed = fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const expiryMs = (mayBeHere ? OLD_EXPIRY_SECONDS : EXPIRY_SECONDS) * 1000;
  const msLeft = Math.min(expiryMs, renewed + expiryMs - Date.now());
  if (msLeft < 0) return undefined;
  const place = host === HOST ? 'in another container' : `on ${host}`;
  const description = `process ${pid} ${place}; if that has ended, try again in ${Math.ceil(msLeft / 1000)} seconds`;
  return { description, waitMs: mayBeHere ? msLeft : undefined };
}

/** The first other run that holds the folder. Locks of runs that are over are removed. */
function otherHolderOf(folder: string, own?: string): Holder | undefined {
  for (const name of namesIn(folder)) {
    if (!LOCK_NAME.test(name) || name === own) continue;
    const holder = holderOf(path.join(folder, name));
    if (holder) return holder;
    fs.rmSync(path.join(folder, name), { force: true });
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
    fs.rmSync(file, { force: true });
    if (attempt === ATTEMPTS) throw new InputError(`${folder}: it is in use by another run (${other.description})`);
    // Two that started together have both stepped back.
    await delay(Math.random() * 100 + (attempt === 1 ? (other.waitMs ?? 0) : 0));
  }
  const renew = (): void => fs.utimes(file, new Date(), new Date(), () => {});
  const renewal = setInterval(renew, RENEW_SECONDS * 1000).unref();
  return {
    isHeld: () => exists(file),
    release(): void {
      clearInterval(renewal);
      fs.rmSync(file, { force: true });
    },
  };
}
