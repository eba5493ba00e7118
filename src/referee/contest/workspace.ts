import path from 'node:path';
import { isWithin, namesIn } from '../../repository/files.js';
import type { Bot } from '../launch/bot.js';
import { scratchOf } from '../launch/program.js';
import type { Program } from '../runner/program.js';

const MAX_LINKS = 500;

/** What the current folder holds, but for the submissions and the folders that lead to them. */
export function sharedPlaces(submissions: readonly string[]): string[] {
  const names = namesIn('.');
  const firstParts = new Set(submissions.map((place) => path.relative('.', place).split(path.sep)[0]));
  return names.length > MAX_LINKS
    ? []
    : names.filter((name) => !firstParts.has(name)).map((name) => path.resolve(name));
}

/**
 * Gives a bot a new working folder for each game, so that no game sees another's files. A single file can read what it
 * could in a match, through links to `shared`. A command line has to run where it was typed.
 */
export function withWorkspace(
  { source, program, runner }: Pick<Bot, 'source' | 'program' | 'runner'>,
  shared: readonly string[],
): Program {
  if (source.kind === 'folder') return { scratch: scratchOf(source), ...program };
  if (source.kind !== 'file' || runner.sandboxed) return program;
  const scratch = program.scratch ?? { root: process.cwd(), files: [] };
  const own = [...scratch.files, ...(scratch.links ?? [])];
  const taken = new Set(
    own.map((place) =>
      isWithin(place, scratch.root) ? path.relative(scratch.root, place).split(path.sep)[0] : path.basename(place),
    ),
  );
  const links = shared.filter((place) => !taken.has(path.basename(place)));
  return { ...program, scratch: { ...scratch, links: [...(scratch.links ?? []), ...links] } };
}
