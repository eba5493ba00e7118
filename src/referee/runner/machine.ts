import fs from 'node:fs';
import path from 'node:path';
import { JobError } from '../../engine/errors.js';
import { causeOf, errorCode, exists, MEGABYTE, removeFile } from '../../repository/files.js';

/** A compiler that runs out of room removes what it wrote, so the disk is not quite full afterwards. */
const ROOM_FOR_A_BUILD = 16 * MEGABYTE;
const FEWER_JOBS = 'in a contest, use fewer --jobs';
const TROUBLES: Readonly<Record<string, string>> = {
  EMFILE: `too many files are open; raise the limit (ulimit -n) or, ${FEWER_JOBS}`,
  ENFILE: `the machine has too many files open; ${FEWER_JOBS}`,
  EAGAIN: `no more processes can be started; raise the limit (ulimit -u) or, ${FEWER_JOBS}`,
  ENOMEM: `the machine is out of memory; ${FEWER_JOBS}`,
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'a file is over the size limit (ulimit -f)',
  EIO: 'the disk cannot be read or written',
};

/** Trouble that is the machine's, and must never count against a bot. */
export class MachineError extends JobError {}

export function isMachineError(error: unknown): boolean {
  return error instanceof MachineError || Object.hasOwn(TROUBLES, errorCode(error) ?? '');
}

/** Says what could not be done, and why. */
export function machineError(what: string, error: unknown): MachineError {
  if (error instanceof MachineError) return error;
  return new MachineError(`${what}: ${TROUBLES[errorCode(error) ?? ''] ?? causeOf(error)}`);
}

/** Throws if a build could not have written to `folder`. Only writing tells, since a quota does not show as used space. */
export function requireRoomIn(folder: string): void {
  const probe = path.join(folder, `.blastdeck-room-${process.pid}`);
  try {
    fs.writeFileSync(probe, Buffer.alloc(ROOM_FOR_A_BUILD), { flag: 'wx' });
  } catch (error) {
    if (isMachineError(error)) throw machineError(`${folder} cannot be written`, error);
  } finally {
    if (exists(probe)) removeFile(probe);
  }
}
