import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { InputError, JobError } from '../../engine/errors.js';
import { isFolder, pathsIn, readBytes } from '../../repository/files.js';
import { dataPath } from '../../repository/places.js';
import { ProcessGroups } from '../process/groups.js';
import type { Sandbox } from '../sandbox/sandbox.js';
import { onShutdown } from '../shutdown.js';

export const SOURCE_MEGABYTES = 16;
const COMPILE_SECONDS = 120;
const MAX_MESSAGE_LENGTH = 4000;
const CACHED_BUILDS = 500;

export interface BuildStep {
  /** The bot's file, for messages. */
  readonly label: string;
  /** Every file whose change calls for a new build. */
  readonly sources: readonly string[];
  readonly folder: string;
  /** The compiler runs inside it. */
  readonly sandbox?: Sandbox;
  command(output: string): string[];
}

const underWay = new Map<string, Promise<string>>();
let temporaryCache: string | undefined;

function keyOf({ sources, sandbox, command }: BuildStep): string {
  const hash = createHash('sha256').update(JSON.stringify([command(''), sources, sandbox !== undefined]));
  for (const source of sources) hash.update(readBytes(source, SOURCE_MEGABYTES)).update('\0');
  return hash.digest('hex').slice(0, 24);
}

/** A folder to build in. An unwritable data folder costs the cache, not the match. */
function newDraft(): string {
  try {
    fs.mkdirSync(dataPath('cache'), { recursive: true });
    return fs.mkdtempSync(dataPath('cache', 'draft-'));
  } catch {
    if (!temporaryCache) {
      const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'blastdeck-'));
      onShutdown(() => fs.rmSync(folder, { recursive: true, force: true }));
      temporaryCache = folder;
    }
    return fs.mkdtempSync(path.join(temporaryCache, 'draft-'));
  }
}

async function runCompiler(step: BuildStep, output: string): Promise<void> {
  const groups = new ProcessGroups();
  const { folder: cwd, sandbox } = step;
  const argv = step.command(output);
  const compiler = groups.start(sandbox?.confine(argv, { cwd, writable: output }) ?? argv, { cwd });
  let message = '';
  for (const stream of [compiler.stdout, compiler.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      if (message.length < MAX_MESSAGE_LENGTH) message = (message + text).slice(0, MAX_MESSAGE_LENGTH);
    });
  }
  compiler.stdin.end();
  const timer = setTimeout(() => {
    message = `it was still compiling after ${COMPILE_SECONDS} seconds`;
    groups.end(compiler);
  }, COMPILE_SECONDS * 1000);
  const { failed, shortMessage } = await compiler;
  clearTimeout(timer);
  await groups.close();
  // Node follows a syntax error with its own stack, which is not about the bot.
  const text = message.replace(/\n+ +at .*node:[\s\S]*/, '').trimEnd();
  if (failed && !sandbox && /No space left on device|Disk quota exceeded/.test(text)) {
    throw new JobError(`${step.label} could not be compiled: the disk is full`);
  }
  if (failed) throw new InputError(`${step.label} does not compile:\n${text || shortMessage}`);
}

function forgetOldBuilds(cache: string): void {
  const builds = pathsIn(cache);
  if (builds.length <= CACHED_BUILDS) return;
  const age = new Map(builds.map((folder) => [folder, fs.statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? 0]));
  builds.sort((a, b) => (age.get(b) ?? 0) - (age.get(a) ?? 0));
  for (const folder of builds.slice(CACHED_BUILDS)) fs.rmSync(folder, { recursive: true, force: true });
}

async function buildAfresh(step: BuildStep, key: string): Promise<string> {
  const draft = newDraft();
  const built = path.join(path.dirname(draft), key);
  const removeDraft = (): void => fs.rmSync(draft, { recursive: true, force: true });
  const cancel = onShutdown(removeDraft);
  try {
    await runCompiler(step, draft);
    fs.renameSync(draft, built);
    forgetOldBuilds(path.dirname(draft));
  } catch (error) {
    // Another copy of the program may have finished the same build first.
    if (!isFolder(built)) throw error;
  } finally {
    removeDraft();
    cancel();
  }
  return built;
}

/** The folder with a step's output, from the cache unless a source has changed. */
export async function build(step: BuildStep): Promise<string> {
  const key = keyOf(step);
  const cached = dataPath('cache', key);
  if (isFolder(cached)) {
    // Marks it as in use, where the cache is writable.
    fs.utimes(cached, new Date(), new Date(), () => {});
    return cached;
  }
  const building = underWay.get(key) ?? buildAfresh(step, key).finally(() => underWay.delete(key));
  underWay.set(key, building);
  return building;
}
