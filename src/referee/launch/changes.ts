import fs from 'node:fs';
import path from 'node:path';
import { JobError } from '../../engine/errors.js';
import { exists, isFile, isWithin } from '../../repository/files.js';
import { dataPath } from '../../repository/places.js';
import type { Bot } from './bot.js';
import { hashOf, isDocument } from './files.js';

/** Gives a check that throws once a bot is no longer what it was: its files have changed, or its build or tool has gone. */
export function watchForChanges({ source, program, shownName }: Bot): () => void {
  const files = source.files.filter((file) => !isDocument(file));
  const stampOf = (places: readonly string[]): string =>
    places.map((place) => fs.statSync(place, { throwIfNoEntry: false })?.ctimeMs).join();
  const builds = (program.readable ?? []).filter((place) => isWithin(place, dataPath('cache')));
  const tools = (program.tools ?? []).filter(isFile);
  const [hash, toolStamp] = [hashOf(files, String), tools.map(versionOf).join()];
  let stamp = stampOf(files);
  return () => {
    if (!builds.every(exists))
      throw new JobError(
        `the build of ${shownName} was removed from the cache during the run; the same command goes on`,
      );
    if (tools.map(versionOf).join() !== toolStamp)
      throw new JobError(
        `${path.basename(tools[0])}, which ${shownName} needs, was replaced during the run; the same command goes on`,
      );
    if (stamp === stampOf(files)) return;
    stamp = stampOf(files);
    if (files.every(isFile) && hashOf(files, String) === hash) return;
    throw new JobError(
      `the bot ${shownName} was changed during the run, which has stopped so as not to mix two versions`,
    );
  };
}

function versionOf(tool: string): string {
  const status = fs.statSync(tool, { throwIfNoEntry: false });
  return `${status?.size} ${status?.mtimeMs}`;
}
