import path from 'node:path';
import { InputError } from '../engine/errors.js';
import type { Bot } from '../referee/launch/bot.js';
import { protocolNameOf } from '../referee/launch/choice/names.js';
import { type BuiltBot, buildBot } from '../referee/launch/prepare.js';
import { isBundledBot } from '../referee/launch/sources/bundled.js';
import { snapshotSource } from '../referee/launch/sources/folder-source.js';
import { bundledSource, findSource } from '../referee/launch/sources/source.js';
import { runnerFor } from '../referee/runner/runner.js';
import { isFolder } from '../repository/files.js';
import { isSnapshot } from '../repository/snapshot.js';
import type { StoredBot, StoredWork } from '../repository/tournaments/manifest.js';
import { type Work, workOf } from './import/arrivals.js';

// From what a contest has stored about a bot to the program that plays.

export function asInputError(error: unknown): InputError {
  if (error instanceof InputError) return error;
  throw error;
}

/** A snapshot, if it is still what was stored. */
export function snapshotWork(folder: string, fingerprint: string): Work | InputError {
  if (!isSnapshot(folder)) return new InputError(`${folder} is gone`);
  try {
    const work = workOf(snapshotSource(folder), path.resolve(folder));
    return work.fingerprint === fingerprint ? work : new InputError(`${folder} has been changed`);
  } catch (error) {
    return asInputError(error);
  }
}

/** A bot of the contest in `out`, or the reason why it can play no more. */
export async function storedWork(
  { origin, fingerprint, env }: StoredWork & Partial<Pick<StoredBot, 'env'>>,
  out: string,
): Promise<Work | InputError> {
  if (origin.kind === 'snapshot') return snapshotWork(path.join(out, origin.folder), fingerprint);
  if (origin.kind === 'bundled') {
    const work = isBundledBot(origin.name) ? workOf(bundledSource(origin.name, env), undefined) : undefined;
    return work?.fingerprint === fingerprint ? work : new InputError('this release has another version of it');
  }
  if (origin.kind === 'none') return new InputError('its files were not kept, and have changed or are gone');
  for (const cwd of origin.folders.map((folder) => path.resolve(out, folder)).filter(isFolder)) {
    const work = await findSource(origin.line, { cwd }).then((found) => workOf(found, cwd), asInputError);
    if (!(work instanceof InputError) && work.fingerprint === fingerprint) return work;
  }
  return new InputError('its files have changed or are gone');
}

export function named({ clues, ...built }: BuiltBot, name: string, isNamed: boolean): Bot {
  return { ...built, name: protocolNameOf(clues, isNamed ? name : undefined, name), shownName: name };
}

export async function buildStored(
  bot: StoredBot,
  { found, gathered }: Work,
  sandbox: boolean | undefined,
): Promise<Bot> {
  const runner = await runnerFor(sandbox, bot.alias !== null);
  return named(await buildBot(gathered?.source ?? found, runner, {}), bot.name, bot.isNamed);
}
