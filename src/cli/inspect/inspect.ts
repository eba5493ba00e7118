import path from 'node:path';
import { type Command, Option } from 'commander';
import { GENERATED } from '../../engine/bomber/generate.js';
import { InputError } from '../../engine/errors.js';
import { didYouMean } from '../../engine/text.js';
import { exists, isFolder, pathsIn } from '../../repository/files.js';
import { bundledMapNames } from '../../repository/maps.js';
import { findMatchFile } from '../../repository/recordings/reader.js';
import { addExamples, jsonOption, seedOption } from '../options.js';
import { inspectMap } from './inspect-map.js';

const RECORDINGS = 'recordings';

/** A path, or else the name of a bundled map or of a save in the data folder. */
async function find(typed: string): Promise<string> {
  const maps = [...bundledMapNames(), GENERATED];
  if (exists(typed) || maps.includes(typed)) return typed;
  const saves = (await import('../../repository/saves/library.js')).listSaves();
  const save = saves.find(({ name }) => name === typed);
  if (save) return save.folder;
  const nearby = pathsIn(path.dirname(typed));
  const hint = didYouMean(typed, [...maps, ...saves.map(({ name }) => name), ...nearby]);
  throw new InputError(`${typed}: no such file, folder, bundled map or save.${hint}`);
}

/** The folder of a tournament or a duel, named itself, or by its manifest or its folder of recordings. */
async function contestAt(place: string): Promise<string | undefined> {
  if (!isFolder(place) && path.extname(place) !== '.json') return undefined;
  const { FILES, isTournamentFolder } = await import('../../repository/tournaments/layout.js');
  const parent = path.dirname(place);
  if ([FILES.manifest, RECORDINGS].includes(path.basename(place)) && isTournamentFolder(parent)) return parent;
  // One that has lost its manifest is told so, rather than that it is no save.
  const looksLikeOne = [FILES.games, RECORDINGS].every((name) => exists(path.join(place, name)));
  return isTournamentFolder(place) || looksLikeOne ? place : undefined;
}

async function run(
  typed: string,
  { json = false, bot, seed }: { json?: boolean; bot?: string; seed?: number },
): Promise<void> {
  const place = await find(typed);
  if (seed !== undefined && place !== GENERATED)
    throw new InputError(`${place}: --seed is only for the map ${GENERATED}`);
  const contest = await contestAt(place);
  if (contest !== undefined) return (await import('./inspect-contest.js')).inspectContest(contest, bot, json);
  if (bot !== undefined) throw new InputError(`${place}: --bot needs the folder of a tournament or a duel`);
  if (isFolder(place)) return (await import('./inspect-save.js')).inspectSave(place, json);
  const file = exists(place) ? findMatchFile(place) : undefined;
  if (file) (await import('./inspect-match.js')).inspectMatch(file, json);
  else inspectMap(place, json, seed);
}

export function define(command: Command): void {
  command
    .summary('report on results, a recording, a map or a save folder')
    .description(
      'Tells why the bots of a tournament or a duel lose, or what a recording, a transcript, a map or a save folder ' +
        'holds, and its problems. Never writes.',
    )
    .argument('<path>')
    .addOption(new Option('--bot <name>', "in a tournament or a duel: this bot's whole report"))
    .addOption(
      Object.assign(seedOption(), { description: 'for the map generated: the seed of the match (default: 1)' }),
    )
    .addOption(jsonOption())
    .action(run);
  addExamples(
    command,
    'blastdeck inspect results --bot MyBot',
    'blastdeck inspect game.jsonl --json',
    'blastdeck inspect classic',
  );
}
