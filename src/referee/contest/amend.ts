import { InputError } from '../../engine/errors.js';
import { withBatch } from '../../repository/tournaments/batches.js';
import { settingDifferences } from '../../repository/tournaments/differences.js';
import { readManifest, TournamentFolder } from '../../repository/tournaments/folder.js';
import {
  amendmentLines,
  type ContestSettings,
  currentBots,
  type Manifest,
} from '../../repository/tournaments/manifest.js';
import { updateBots } from '../../repository/tournaments/versions.js';
import { type ContestStart, gameSettingsOf, requestsWith, type TournamentPlan } from './contest-plan.js';
import { enteredBotOf, type FoundBots, findBots, findEarlierBots } from './find-bots.js';
import { readContestMaps } from './game.js';
import { gauntletAmong, oldChoiceNotes, type Preparation, tooFewBots } from './start.js';

/** These change no game that a bot plays. */
const FREE_FLAGS = ['shard', 'sandbox', 'entry'];

function requireSameRules(plan: TournamentPlan, out: string, before: Manifest): void {
  if (before.duel && (plan.bots.length > 0 || plan.games !== undefined))
    throw new InputError(`${out}: it holds a duel, and only a tournament can be amended`);
  const wanted: ContestSettings = {
    ...before,
    ...gameSettingsOf(plan, before),
    seed: plan.seed ?? before.seed,
    players: plan.players ?? before.players,
    gauntlet: plan.gauntlet ?? before.gauntlet,
    maps: plan.maps ? readContestMaps(plan.maps) : before.maps,
    gamesAsked: Math.min(plan.games ?? Infinity, before.gamesAsked),
  };
  const differences = settingDifferences(before, wanted, FREE_FLAGS);
  if (differences.length === 0) return;
  throw new InputError(
    `${out}: --amend adds bots and games, and cannot change how they are played or take games away: ${differences.join('; ')}.\n` +
      'Leave that out to keep it as it was, or start again with another --out.',
  );
}

function unavailableBots(names: readonly string[], purpose: string): InputError {
  return new InputError(
    `${names.join(', ')}: needed ${purpose}, but the files have changed or are gone.\n` +
      'Name them again with --amend: as they were, or changed to start again.',
  );
}

/** The stored games that are not played yet have to be played by the very bots that they were scheduled for. */
function requirePlayable(out: string, manifest: Manifest, absent: readonly string[]): void {
  if (absent.length === 0) return;
  const needed = new Set(
    new TournamentFolder(out, manifest).unplayed().flatMap(({ bots }) => bots.map((bot) => manifest.bots[bot].name)),
  );
  const missing = absent.filter((name) => needed.has(name));
  if (missing.length > 0) throw unavailableBots(missing, 'for games that are not played yet');
}

function requireNewGamesPlayable(
  { gauntlet, players, leftOut }: Manifest,
  found: FoundBots,
  absent: readonly string[],
): void {
  if (gauntlet !== null && absent.includes(gauntlet)) throw unavailableBots([gauntlet], 'for every game');
  if (gauntlet !== null) gauntletAmong(gauntlet, found);
  if (found.entrants.length >= players) return;
  throw absent.length > 0
    ? unavailableBots(absent, 'to fill a game')
    : tooFewBots(players, found.entrants.length, leftOut);
}

/** Takes the given bots as they are now into the tournament in `out`. Given nothing new, it only resumes. */
export async function amend(plan: TournamentPlan, out: string, preparation: Preparation): Promise<ContestStart> {
  const before = readManifest(out);
  requireSameRules(plan, out, before);
  const { sandbox, entry } = gameSettingsOf(plan, before);
  const found: FoundBots = await findBots(plan.bots, out, before, {
    ...preparation,
    sandbox,
    entry: entry ?? undefined,
  });
  const { bots, leftOut, changes } = updateBots(before, found.entrants.map(enteredBotOf), found.leftOut);
  const notGiven = currentBots({ bots }).filter(({ name }) => !found.entrants.some((given) => given.name === name));
  const entrants = [...found.entrants, ...(await findEarlierBots(notGiven, out, before, { ...preparation, sandbox }))];
  const names = new Set(entrants.map(({ name }) => name));
  const absent = notGiven.map(({ name }) => name).filter((name) => !names.has(name));
  let manifest: Manifest = {
    ...before,
    ...{ bots, leftOut, sandbox, entry },
    shard: plan.shard ?? before.shard,
    passedOver: plan.bots.length > 0 ? found.passedOver : before.passedOver,
    requests: requestsWith(plan.bots, entry, out, before),
  };
  const { games = 0 } = plan;
  const notes = oldChoiceNotes(entrants);
  if (games > before.gamesAsked && games <= before.games)
    notes.push(`--games ${games} adds none: with those of late bots there are ${before.games} already.`);
  if (games > before.games || Object.values(changes).some((list) => list.length > 0)) {
    requireNewGamesPlayable(manifest, { ...found, entrants }, absent);
    const available = [...bots.keys()].filter((bot) => !bots[bot].replaced && names.has(bots[bot].name));
    manifest = withBatch(
      { ...manifest, fromVersion1: false },
      { time: new Date().toISOString(), ...changes },
      available,
      games,
    );
    notes.push(`Amended ${amendmentLines(manifest).at(-1)}`);
    if (absent.length > 0)
      notes.push(
        `Their files have changed or are gone, so these keep their results and get no new games: ${absent.join(', ')}`,
      );
  }
  requirePlayable(out, manifest, absent);
  return { manifest, before, entrants, notes };
}
