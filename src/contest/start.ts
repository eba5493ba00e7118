import type { Format, FormatRequest } from '../engine/contest/formats/format.js';
import { startFormat } from '../engine/contest/formats/index.js';
import { InputError } from '../engine/errors.js';
import { listOf } from '../engine/text.js';
import { botDifferences, flagDifferences, settingDifferences } from '../repository/tournaments/differences.js';
import { TournamentFolder } from '../repository/tournaments/folder.js';
import { isTournamentFolder } from '../repository/tournaments/layout.js';
import {
  amendmentLines,
  botNames,
  type ContestSettings,
  currentBots,
  fieldOf,
  isRetired,
  type Manifest,
  type Roster,
} from '../repository/tournaments/manifest.js';
import { openManifest } from '../repository/tournaments/open.js';
import type { ContestToStore } from '../repository/tournaments/writer.js';
import type { Work } from './import/arrivals.js';
import { type Entry, enter } from './import/enter.js';
import type { ImportObserver } from './import/import.js';
import { type ContestPlan, seatsFor, settingsOf } from './plan.js';
import { storedWork } from './stored.js';

// What a run makes of its plan and of the folder that it was given. Everything that can be refused is refused here.

export interface ContestStart extends ContestToStore {
  /** By bot: those that were in the folder before, and can still play. */
  readonly works: ReadonlyMap<number, Work>;
  /** What the user should be told before the games. */
  readonly notes: readonly string[];
}

function tooFewBots(players: number, bots: number, { leftOut }: Roster): InputError {
  const reasons = leftOut.map(({ reason }) => `\n${reason}`);
  return new InputError(`a game needs ${players} bots, and only ${bots} can run${reasons.join('')}`);
}

function firstManifest(plan: ContestPlan, request: FormatRequest, wanted: ContestSettings, roster: Roster): Manifest {
  const settings = { ...wanted, players: seatsFor(plan.players, wanted.maps, request.mostSeats(roster.bots.length)) };
  if (roster.bots.length < settings.players) throw tooFewBots(settings.players, roster.bots.length, roster);
  const field = fieldOf({ ...roster, settings });
  const format = request.rulesFor(field);
  if (settings.shard && startFormat(format, field).add)
    throw new InputError(`a ${request.noun}'s games depend on its results, so it has no shards`);
  return { ...roster, settings, format, amendments: [] };
}

/** What the plan would change about how the stored contest is played. */
function ruleDifferences(
  plan: ContestPlan,
  stored: ContestSettings,
  wanted: ContestSettings,
  format: Format,
): string[] {
  const { flags = {}, games = format.gamesAsked } = plan.format ?? {};
  const typed = Object.fromEntries(Object.entries(flags).filter(([, value]) => !plan.amend || value !== 'off'));
  const mayGrow = games > format.gamesAsked && (plan.amend || format.extend);
  return [
    ...(mayGrow ? [] : flagDifferences({ games: format.gamesAsked }, { games })),
    // These two change no game that a bot plays.
    ...settingDifferences(stored, plan.amend ? { ...wanted, shard: stored.shard, entry: stored.entry } : wanted),
    ...flagDifferences(format.flags, typed),
  ];
}

/** How the bots that were given differ from the stored ones. */
function fieldDifferences(plan: ContestPlan, stored: Manifest, { draft, given, renewed }: Entry): string[] {
  const isCompared = ({ name }: { name: string }): boolean => !renewed.includes(name);
  const isGiven = ({ name }: { name: string }): boolean => given.includes(name);
  // The draft's copies of the stored bots may have been given their files since.
  const before = stored.bots.map(({ replaced }, bot) => ({ ...draft.bots[bot], replaced })).filter(isCompared);
  const now = { bots: draft.bots.filter(isCompared).filter(isGiven), leftOut: draft.leftOut };
  const differences = botDifferences({ bots: before, leftOut: [] }, now);
  const order = currentBots(stored).map(({ name }) => name);
  const isReordered = !plan.format?.isOpenToAll && differences.length === 0 && order.join('\n') !== given.join('\n');
  return isReordered ? [`the order of the bots was ${order.join(', ')}`] : differences;
}

function refuseOther(
  out: string,
  { noun, amend }: Format,
  differences: readonly string[],
  isAmendment?: boolean,
): void {
  if (differences.length === 0) return;
  const hint = amend ? 'Add --amend to take in new or changed bots or more games. Otherwise undo' : 'Undo';
  throw new InputError(
    isAmendment
      ? `${out}: --amend adds bots and games, and cannot change how they are played or take games away: ${differences.join('; ')}.\n` +
          'Do not give that, to keep it as it was, or start again with another --out.'
      : `${out}: it holds another ${noun}: ${differences.join('; ')}.\n${hint} that to resume it, or choose another --out.`,
  );
}

function unavailable(absent: ReadonlyMap<number, string>, purpose: string, canAmend: boolean): InputError {
  const remedy = canAmend
    ? 'Name them again with --amend: as they were, or changed to start again.'
    : 'Start again with another --out.';
  return new InputError(
    `These bots are needed ${purpose}, and cannot play: ${listOf([...absent.values()], '; ')}.\n${remedy}`,
  );
}

/** Adds the games that the changed field is owed, if any. */
function amended(
  plan: ContestPlan,
  stored: TournamentFolder,
  manifest: Manifest,
  entry: Entry,
  absent: ReadonlyMap<number, string>,
): Manifest {
  const { changes } = entry.draft;
  const format = startFormat(manifest.format, fieldOf(manifest));
  const { games = 0 } = plan.format ?? {};
  if (!format.amend)
    return games > format.gamesAsked && format.extend ? { ...manifest, format: format.extend(games) } : manifest;
  const asksForMore = games > format.mostGames;
  if (games > format.gamesAsked && !asksForMore)
    entry.notes.push(`--games ${games} adds none: with those of late bots there are ${format.mostGames} already.`);
  const hasChanges =
    [changes.added, changes.changed].some((names) => names.length > 0) ||
    (plan.amend && changes.leftOut.length > 0) ||
    entry.renewed.length > 0;
  const mayConnect = plan.amend && stored.isFinished && stored.unconnected().length > 0;
  if (!asksForMore && !hasChanges && !mayConnect) return manifest;
  const { bots, settings } = manifest;
  const available = [...bots.keys()].filter((bot) => !isRetired(bots[bot]) && !absent.has(bot));
  if (available.length < settings.players) {
    if (!asksForMore && !hasChanges) return manifest;
    throw absent.size > 0
      ? unavailable(absent, 'to fill a game', true)
      : tooFewBots(settings.players, available.length, manifest);
  }
  const arrived = available.filter(
    (bot) => !bots[bot].replaced && [...changes.added, ...changes.changed].includes(bots[bot].name),
  );
  const rules = format.amend({ arrived, available, games });
  const added = startFormat(rules, fieldOf(manifest)).mostGames - format.mostGames;
  if (added === 0 && !hasChanges) return manifest;
  const amendment = { time: new Date().toISOString(), ...changes, games: added };
  const result = { ...manifest, format: rules, amendments: [...manifest.amendments, amendment] };
  entry.notes.push(`Amended ${amendmentLines(result).at(-1)}`);
  if (absent.size > 0)
    entry.notes.push(`These keep their results, and get no new games: ${listOf([...absent.values()], '; ')}`);
  return result;
}

export async function startContest(plan: ContestPlan, out: string, observer: ImportObserver): Promise<ContestStart> {
  const { format: request, amend } = plan;
  const before = amend || !request || isTournamentFolder(out) ? openManifest(out) : undefined;
  const stored = before && new TournamentFolder(out, before.manifest);
  const settings = settingsOf(plan, before?.manifest.settings);
  if (stored && request && request.noun !== stored.format.noun) {
    const isResumption = amend && plan.bots.length === 0 && request.games === undefined;
    if (isResumption) return startContest({ ...plan, format: undefined }, out, observer);
    const rest = amend ? 'and only a tournament can be amended' : `not a ${request.noun}; choose another --out`;
    throw new InputError(`${out}: it holds a ${stored.format.noun}, ${rest}`);
  }
  const differences = stored ? ruleDifferences(plan, stored.manifest.settings, settings, stored.format) : [];
  if (stored && amend) refuseOther(out, stored.format, differences, true);

  const entry = await enter(plan, out, settings, before, observer);
  const { draft, imports, notes } = entry;
  const failures = imports.flatMap(({ decision }) => decision.failure?.reason ?? []);
  if (request && !request.isOpenToAll && failures.length > 0) throw new InputError(failures.join('\n'));
  const toStore = {
    before,
    snapshots: draft.snapshots,
    progress: (done: number, total: number): void => observer.progress?.('copied', done, total),
  };
  if (!stored) {
    const manifest = firstManifest(plan, request as FormatRequest, settings, draft.roster);
    return { ...toStore, manifest, kept: new Map(), works: new Map(), notes };
  }
  if (request && !amend)
    refuseOther(out, stored.format, [...fieldDifferences(plan, stored.manifest, entry), ...differences]);
  // A contest that takes no amendment keeps the bots that it started with, though one of them can play no more.
  const keepsField = !stored.format.amend && draft.bots.length > stored.manifest.bots.length;
  const bots = keepsField
    ? stored.manifest.bots.map(({ replaced }, bot) => ({ ...draft.bots[bot], replaced }))
    : draft.bots;

  const [works, absent] = [new Map<number, Work>(), new Map<number, string>()];
  for (const [index, bot] of bots.entries()) {
    if (isRetired(bot) || (bot.origin.kind === 'snapshot' && draft.snapshots.has(bot.origin.folder))) continue;
    const work = await storedWork(bot, out);
    if (work instanceof InputError) absent.set(index, `${botNames({ bots })[index]} (${work.message})`);
    else works.set(index, work);
  }
  const manifest = amended(plan, stored, { ...stored.manifest, ...draft.roster, bots, settings }, entry, absent);
  const needed = new Set(
    absent.size > 0 ? new TournamentFolder(out, manifest).unplayed().flatMap((game) => game.bots) : [],
  );
  const missing = new Map([...absent].filter(([bot]) => needed.has(bot)));
  if (missing.size > 0) throw unavailable(missing, 'for games that are not played yet', Boolean(stored.format.amend));
  const kept = [...works].flatMap(([bot, { gathered }]) => {
    const { origin } = bots[bot];
    return gathered && origin.kind === 'snapshot' ? [[origin.folder, gathered.files] as const] : [];
  });
  return { ...toStore, manifest, kept: new Map(kept), works, notes: keepsField ? [] : notes };
}
