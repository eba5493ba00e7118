import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import type { NamedBot } from '../../classroom/submissions/named-bot.js';
import { CLASS_LIMITS } from '../../classroom/submissions/open.js';
import { InputError } from '../../engine/errors.js';
import type { BotSource } from '../../referee/launch/bot.js';
import { isBundledBot } from '../../referee/launch/sources/bundled.js';
import { type GatheredBot, gather } from '../../referee/launch/sources/gather.js';
import { findSource } from '../../referee/launch/sources/source.js';
import { splitBotSpec } from '../../referee/launch/sources/spec.js';
import { exists, isFile, MEGABYTE, sizeOf } from '../../repository/files.js';
import { hashOfFile } from '../../repository/snapshot.js';

/** All that a bot is made of, before anything is decided about it. */
export interface Work {
  /** As it was found. */
  readonly found: BotSource;
  /** Undefined for what cannot be copied: a bundled bot or a command line. */
  readonly gathered: GatheredBot | undefined;
  readonly fingerprint: string;
  readonly date: string | null;
}

/** A bot that was named, with its files or the reason why it has none. */
export interface Arrival extends NamedBot {
  /** In the contest. */
  readonly name: string;
  /** From `name=`. */
  readonly givenName: string | undefined;
  readonly isSubmission: boolean;
  readonly work: Work | InputError;
}

export function digestOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 32);
}

export function invocationOf({ args, env }: BotSource): unknown {
  return [args, Object.entries(env).sort()];
}

/** `cwd` is where the bot was named, and undefined for one that was found in a class. */
export function workOf(found: BotSource, cwd: string | undefined, sandbox?: boolean): Work {
  if (found.kind === 'bundled') return { found, gathered: undefined, fingerprint: found.hash, date: null };
  if (found.kind === 'command') {
    const data = found.data.filter((file) => isFile(file) && !file.endsWith('.log')).map(hashOfFile);
    return { found, gathered: undefined, fingerprint: digestOf([found.hash, data]), date: null };
  }
  const gathered = gather(found, cwd, Boolean(sandbox) || cwd === undefined);
  const files = [...gathered.files.files].map(([place, hash]) => [place.normalize(), hash]).sort();
  const newest = gathered.source.files.reduce((latest, file) => Math.max(latest, fs.statSync(file).mtimeMs), 0);
  const date = new Date(1000 * Math.floor(newest / 1000)).toISOString();
  return { found, gathered, date, fingerprint: digestOf([files, invocationOf(gathered.source)]) };
}

/** Finds each bot's files, one at a time, and keeps count of a class's size. */
export class WorkFinder {
  private files = 0;
  private bytes = 0;

  constructor(
    private readonly sandbox: boolean | undefined,
    private readonly cwd?: string,
  ) {}

  /** One that exists and cannot be read gets its error. A name that stands for nothing is refused. */
  async find({
    spec,
    isInClass,
    problem,
  }: NamedBot): Promise<{ givenName: string | undefined; work: Work | InputError }> {
    const { sandbox, cwd } = this;
    const { name: givenName, what } = isInClass ? { name: undefined, what: spec } : splitBotSpec(spec, cwd);
    let work: Work;
    try {
      if (problem) throw new InputError(problem);
      const found = await findSource(what, { sandbox, isSubmission: isInClass, cwd });
      work = workOf(found, isInClass ? undefined : path.resolve(cwd ?? '.'), sandbox);
    } catch (error) {
      if (error instanceof InputError && (isInClass || (exists(what) && !isBundledBot(what))))
        return { givenName, work: error };
      throw error;
    }
    this.count(work.gathered?.source.files ?? []);
    return { givenName, work };
  }

  private count(files: readonly string[]): void {
    const { maxFiles, maxMegabytes } = CLASS_LIMITS;
    this.files += files.length;
    for (const file of files) this.bytes += sizeOf(file);
    if (this.files > maxFiles || this.bytes > maxMegabytes * MEGABYTE)
      throw new InputError(`a contest's bots hold at most ${maxFiles} files and ${maxMegabytes} MB together`);
  }
}
