import fs from 'node:fs';
import path from 'node:path';
import { JobError } from '../../../engine/errors.js';
import { exists, isFile, isWithin } from '../../../repository/files.js';
import { dataPath } from '../../../repository/places.js';
import type { Bot } from '../bot.js';

function stampOf(files: readonly string[]): string {
  const statuses = files.map((file) => fs.statSync(file, { throwIfNoEntry: false }));
  return statuses.map((status) => `${status?.size} ${status?.mtimeMs}`).join();
}

/** Gives a check that throws once what a contest could not copy has changed: a build, a tool, or a command line's files. */
export function watchForChanges({ source, program, shownName }: Bot): () => void {
  const builds = (program.readable ?? []).filter((place) => isWithin(place, dataPath('cache')));
  const [tools, files] = [(program.tools ?? []).filter(isFile), source.kind === 'command' ? source.files : []];
  const [toolStamp, fileStamp] = [stampOf(tools), stampOf(files)];
  const stop = (cause: string): JobError => new JobError(`${cause} during the run, which has stopped`);
  return () => {
    if (!builds.every(exists)) throw stop(`the build of ${shownName} was removed from the cache`);
    if (stampOf(tools) !== toolStamp) throw stop(`${path.basename(tools[0])}, which ${shownName} needs, was replaced`);
    if (stampOf(files) !== fileStamp) throw stop(`the bot ${shownName} was changed`);
  };
}
