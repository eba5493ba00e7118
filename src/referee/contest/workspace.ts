import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { JobError } from '../../engine/errors.js';
import { causeOf, namesIn } from '../../repository/files.js';
import type { Bot, Origin } from '../launch/bot.js';
import { contentsOf, movedTo } from '../launch/submission.js';
import { execa } from '../process/execa.js';
import type { Entrant } from './entrants.js';

const MAX_LINKS = 500;
// It blocks on a pipe that closes however the referee ends. After a SIGKILL the bots may take a moment to stop writing.
const SWEEPER = 'read -r line; rm -rf -- "$0" || { sleep 1; chmod -R u+rwx -- "$0"; rm -rf -- "$0"; }';

function copyFolder({ what, files }: Origin, copy: string): void {
  const inCopy = (place: string): string => path.join(copy, path.relative(what, place));
  for (const folder of contentsOf(what).folders) fs.mkdirSync(inCopy(folder), { recursive: true });
  for (const file of files) {
    const target = inCopy(file);
    fs.copyFileSync(file, target, fs.constants.COPYFILE_FICLONE);
    fs.chmodSync(target, fs.statSync(target).mode | 0o200);
  }
}

/** A file's bot can read what it could in a match, through links, and the files that it creates are its own. */
function linkWorkingFolder(folder: string): void {
  const names = namesIn('.');
  if (names.length <= MAX_LINKS) for (const name of names) fs.symlinkSync(path.resolve(name), path.join(folder, name));
}

function moveIn({ bot, needsWorkspace }: Entrant, cwd: string): Bot {
  if (!bot.origin || !needsWorkspace) return bot;
  fs.mkdirSync(cwd);
  if (bot.origin.kind === 'folder') copyFolder(bot.origin, cwd);
  else linkWorkingFolder(cwd);
  return { ...bot, cwd, argv: bot.origin.kind === 'folder' ? movedTo(cwd, bot.origin.what, bot.argv) : bot.argv };
}

function preparing<T>(step: () => T): T {
  try {
    return step();
  } catch (error) {
    throw new JobError(`${os.tmpdir()}: a bot's working folder cannot be made there: ${causeOf(error)}`);
  }
}

/** Gives each bot that needs it a new working folder for one game, so that no game sees another's files. */
export async function inWorkspace(
  seated: readonly Entrant[],
  play: (bots: readonly Bot[]) => Promise<void>,
): Promise<void> {
  if (!seated.some(({ needsWorkspace }) => needsWorkspace)) return play(seated.map(({ bot }) => bot));
  const folder = path.resolve(os.tmpdir(), `blastdeck-game-${crypto.randomUUID()}`);
  const sweeper = execa('/bin/sh', ['-c', SWEEPER, folder], {
    reject: false,
    detached: true,
    stdout: 'ignore',
    stderr: 'ignore',
  });
  try {
    preparing(() => fs.mkdirSync(folder, { mode: 0o700 }));
    await play(preparing(() => seated.map((entrant, seat) => moveIn(entrant, path.join(folder, `${seat}`)))));
  } finally {
    sweeper.stdin.end();
    await sweeper;
  }
}
