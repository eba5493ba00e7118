import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { InputError } from '../../engine/errors.js';
import { errorCode, exists, namesIn } from '../files.js';

const CLAIM = /^\.lock-(\d+)-(\d*)-\d+-(.*)$/;
const HEARTBEAT_SECONDS = 10;
/** A process on another machine cannot be looked up, so its claim lapses when it stops being renewed. */
export const LAPSE_SECONDS = 60;
const ATTEMPTS = 4;
const HOST = encodeURIComponent(os.hostname());
let claimsMade = 0;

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

/** Who holds a claim, unless that run is over. */
function holderOf(claim: string): string | undefined {
  const [, pid, start, host] = CLAIM.exec(path.basename(claim)) ?? [];
  if (host === HOST) return [start, ''].some((alive) => alive === startOf(Number(pid))) ? `process ${pid}` : undefined;
  const renewed = fs.statSync(claim, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (Date.now() - renewed > LAPSE_SECONDS * 1000) return undefined;
  return `process ${pid} on ${host}; if that has ended, try again in ${LAPSE_SECONDS} seconds`;
}

function rivalOf(own: string): string | undefined {
  const folder = path.dirname(own);
  for (const name of namesIn(folder)) {
    if (!CLAIM.test(name) || name === path.basename(own)) continue;
    const holder = holderOf(path.join(folder, name));
    if (holder) return holder;
    fs.rmSync(path.join(folder, name), { force: true });
  }
  return undefined;
}

export interface Lock {
  /** False once a run on another machine has taken the folder over. */
  isHeld(): boolean;
  release(): void;
}

/** Each run files its own claim and then looks for others, so two can never both go ahead, even over a dead run's claim. */
export async function lockFolder(folder: string): Promise<Lock> {
  const claim = path.join(folder, `.lock-${process.pid}-${startOf(process.pid)}-${claimsMade++}-${HOST}`);
  for (let attempt = 1; ; attempt++) {
    fs.writeFileSync(claim, '');
    const rival = rivalOf(claim);
    if (!rival) break;
    fs.rmSync(claim, { force: true });
    if (attempt === ATTEMPTS) throw new InputError(`${folder}: it is in use by another run (${rival})`);
    // Two that started together have both stepped back.
    await delay(Math.random() * 100);
  }
  const renew = (): void => fs.utimes(claim, new Date(), new Date(), () => {});
  const heartbeat = setInterval(renew, HEARTBEAT_SECONDS * 1000).unref();
  return {
    isHeld: () => exists(claim),
    release(): void {
      clearInterval(heartbeat);
      fs.rmSync(claim, { force: true });
    },
  };
}
