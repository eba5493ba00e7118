import path from 'node:path';
import { defaultGames, defaultGauntletGames } from '../../engine/contest/schedule.js';
import { InputError } from '../../engine/errors.js';
import { didYouMean } from '../../engine/text.js';
import { firstManifest } from '../../repository/tournaments/batches.js';
import { botDifferences, settingDifferences } from '../../repository/tournaments/differences.js';
import { storedManifest } from '../../repository/tournaments/folder.js';
import { isSameName } from '../../repository/tournaments/identity.js';
import { type ContestSettings, currentBots, type Manifest } from '../../repository/tournaments/manifest.js';
import { freshSeed } from '../seed.js';
import { type ContestStart, gameSettingsOf, requestsWith, seatsFor, type TournamentPlan } from './contest-plan.js';
import type { Entrant, EntryOptions } from './entrants.js';
import { enteredBotOf, type FoundBots, findBots } from './find-bots.js';
import { readContestMaps } from './game.js';

export const DEFAULT_MAP = 'classic';
/** Shards that were given no seed still have to agree on one. */
const SHARDS_SEED = 1;
/** What release 1.0 took for notes in a folder of submissions, and did not list. */
const NOTES_IN_VERSION_1 =
  /^(readme|licen[cs]e|makefile|package(-lock)?\.json|node_modules)\b|\.(md|csv|log|h|hh|hpp)$/i;

export type Preparation = Pick<EntryOptions, 'signal' | 'progress'>;

export function tooFewBots(players: number, bots: number, leftOut: Manifest['leftOut']): InputError {
  const reasons = leftOut.map(({ reason }) => `\n${reason}`);
  return new InputError(`a game needs ${players} bots, and only ${bots} can run${reasons.join('')}`);
}

export function gauntletAmong(wanted: string, { entrants, leftOut }: FoundBots): string {
  const entrant = entrants.find(({ name }) => isSameName(name, wanted));
  if (entrant) return entrant.name;
  const failure = leftOut.find(({ name }) => isSameName(name, wanted));
  const names = entrants.map(({ name }) => name);
  const hint = didYouMean(wanted, names) || ` The bots are ${names.join(', ')}.`;
  throw new InputError(
    `--gauntlet ${wanted}: ${failure ? `it cannot play: ${failure.reason}` : `no bot has that name.${hint}`}`,
  );
}

/** Those that can play today and that release 1.0 did not let in. Its tournament resumes without them. */
function unknownToVersion1(before: Manifest | undefined, { entrants }: FoundBots): Entrant[] {
  if (!before?.fromVersion1) return [];
  return entrants.filter(
    ({ name, candidate }) =>
      !before.bots.some((bot) => bot.name === name) &&
      (before.leftOut.some((entry) => entry.name === name) ||
        (candidate.isSubmission && NOTES_IN_VERSION_1.test(path.basename(candidate.spec)))),
  );
}

/** For bots that go on with the program that release 1.0 picked, so that one rating does not mix two. */
export function oldChoiceNotes(entrants: readonly Entrant[]): string[] {
  return entrants.flatMap(({ name, entry, entryToday }) =>
    entryToday
      ? `${name} plays on with ${entry}, as release 1.0 chose. Name it with --amend to start again with ${entryToday}.`
      : [],
  );
}

function settingsOf(
  plan: TournamentPlan,
  maps: ContestSettings['maps'],
  found: FoundBots,
  before?: Manifest,
): ContestSettings {
  const { shard = null } = plan;
  // The defaults depend on the number of bots, which an amendment has changed.
  const amended = before && before.batches.length > 1 ? before : undefined;
  const bots = found.entrants.length;
  const gauntlet = plan.gauntlet === undefined ? null : gauntletAmong(plan.gauntlet, found);
  const players = seatsFor(plan.players ?? amended?.players, maps, bots);
  if (bots < players && !before) throw tooFewBots(players, bots, found.leftOut);
  const gamesByDefault = (gauntlet === null ? defaultGames : defaultGauntletGames)({
    bots,
    players,
    maps: maps.length,
  });
  return {
    ...gameSettingsOf(plan),
    ...{ players, gauntlet, shard, maps, duel: null },
    seed: plan.seed ?? before?.seed ?? (shard ? SHARDS_SEED : freshSeed()),
    gamesAsked: plan.games ?? amended?.gamesAsked ?? gamesByDefault,
  };
}

/** Starts a tournament, or resumes the one in `out` if it is the same. */
export async function startOrResume(
  plan: TournamentPlan,
  out: string,
  preparation: Preparation,
): Promise<ContestStart> {
  const before = storedManifest(out);
  if (before?.duel) throw new InputError(`${out}: it holds a duel, not a tournament; choose another --out`);
  const maps = readContestMaps(plan.maps ?? [DEFAULT_MAP]);
  const found = await findBots(plan.bots, out, before, {
    ...preparation,
    sandbox: plan.sandbox ?? false,
    entry: plan.entry,
    chooseAsVersion1: before?.fromVersion1,
  });
  const waiting = unknownToVersion1(before, found);
  const entrants = found.entrants.filter((one) => !waiting.includes(one)).sort((a, b) => (a.name < b.name ? -1 : 1));
  const settings = settingsOf(plan, maps, { ...found, entrants }, before);
  const [bots, { leftOut, passedOver }] = [entrants.map(enteredBotOf), found];
  const requests = requestsWith(plan.bots, settings.entry, out, before);
  if (!before)
    return { manifest: firstManifest(settings, bots, { leftOut, passedOver, requests }), before, entrants, notes: [] };

  const differences = [...botDifferences(currentBots(before), bots, leftOut), ...settingDifferences(before, settings)];
  if (differences.length > 0) {
    throw new InputError(
      `${out}: it holds another tournament: ${differences.join('; ')}.\n` +
        'Add --amend to take in new or changed bots or more games. Otherwise undo that to resume it, or choose another --out.',
    );
  }
  // One that is new and does not run changes no game, and must still be listed.
  const unlisted = leftOut.filter(({ name }) => !before.leftOut.some((entry) => entry.name === name));
  const notes = waiting.map(({ name }) => `${name} can play now, but is not in this tournament; --amend adds it.`);
  notes.push(...oldChoiceNotes(entrants));
  return { manifest: { ...before, leftOut: [...before.leftOut, ...unlisted], requests }, before, entrants, notes };
}
