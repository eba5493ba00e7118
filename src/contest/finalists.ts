import path from 'node:path';
import { TOURNAMENT } from '../engine/contest/formats/fixed-schedule.js';
import { knockoutRequest, MAX_KNOCKOUT_BOTS, requireKnockoutSize } from '../engine/contest/formats/knockout.js';
import type { Standing } from '../engine/contest/standings.js';
import { InputError } from '../engine/errors.js';
import { listOf, plural } from '../engine/text.js';
import { readSnapshotNote, type Snapshot } from '../repository/snapshot.js';
import { snapshotOrigin } from '../repository/tournaments/bots-folder.js';
import { botDifferences, flagDifferences, settingDifferences } from '../repository/tournaments/differences.js';
import { TournamentFolder } from '../repository/tournaments/folder.js';
import { isTournamentFolder } from '../repository/tournaments/layout.js';
import { botNames, fieldOf, type Manifest, type StoredBot } from '../repository/tournaments/manifest.js';
import { openManifest } from '../repository/tournaments/open.js';
import { automaticFolder } from '../repository/tournaments/recent.js';
import { TournamentWriter } from '../repository/tournaments/writer.js';
import { enter } from './import/enter.js';
import type { ImportObserver } from './import/import.js';
import { type ContestPlan, seatsFor, settingsOf } from './plan.js';
import { EMPTY_ROSTER, type RosterDraft } from './roster.js';
import { storedWork } from './stored.js';

/** A knockout among the best bots of the tournament in `from`. A setting that is not given is the tournament's. */
export interface FinalPlan extends Omit<ContestPlan, 'bots' | 'format'> {
  readonly from: string;
  /** Without it, all that have played. */
  readonly top?: number;
  readonly games?: number;
}

export interface Final {
  /** Plays it, or resumes it. */
  readonly plan: ContestPlan;
  /** What the user should be told before the games. */
  readonly notes: readonly string[];
}

/** Best first. */
export function qualified(tournament: TournamentFolder): Standing[] {
  return tournament.standings().filter(({ games }) => games > 0);
}

function bestOf(tournament: TournamentFolder, top: number | undefined): { names: string[]; notes: string[] } {
  const { path: from, format, isFinished, played } = tournament;
  if (format.noun !== TOURNAMENT)
    throw new InputError(`${from}: it holds a ${format.noun}, and a knockout is seeded from a tournament`);
  const ranked = qualified(tournament);
  const count = top ?? ranked.length;
  const havePlayed = `${plural(ranked.length, 'bot has', 'bots have')} played in ${from}`;
  if (ranked.length < 2) throw new InputError(`a knockout needs 2 bots, and only ${havePlayed}`);
  if (count > ranked.length) throw new InputError(`--top ${top}: only ${havePlayed}`);
  if (top === undefined && count > MAX_KNOCKOUT_BOTS)
    throw new InputError(`${havePlayed}, and a knockout takes at most ${MAX_KNOCKOUT_BOTS}; choose fewer with --top`);
  requireKnockoutSize(count);
  const [last, next] = [ranked[count - 1], ranked.at(count)];
  const notes = [
    ...(isFinished ? [] : [`${from} is not finished, so the seeding comes from ${plural(played, 'game')}.`]),
    ...(next?.rating === last.rating
      ? [`${next.name} is level with ${last.name}, who has the last place in the knockout. A larger --top takes both.`]
      : []),
  ];
  return { names: ranked.slice(0, count).map(({ name }) => name), notes };
}

/** The finalists as the knockout stores them: with the names, aliases and programs that they have in the tournament. */
async function copiesOf(
  names: readonly string[],
  draft: RosterDraft,
  from: string,
  out: string,
): Promise<{ bots: StoredBot[]; snapshots: Map<string, Snapshot> }> {
  const [bots, snapshots, absent]: [StoredBot[], Map<string, Snapshot>, string[]] = [[], new Map(), []];
  for (const name of names) {
    const bot = draft.bots[botNames(draft).indexOf(name)] as StoredBot | undefined;
    const converted = bot?.origin.kind === 'snapshot' ? draft.snapshots.get(bot.origin.folder) : undefined;
    const work = bot && !converted ? await storedWork(bot, from) : undefined;
    if (!bot || work instanceof InputError) {
      const reason = work instanceof InputError ? work.message : draft.leftOut.find((one) => one.name === name)?.reason;
      absent.push(`${name} (${reason})`);
      continue;
    }
    let { origin } = bot;
    if (origin.kind === 'snapshot') {
      const folder = path.join(from, origin.folder);
      const snapshot = converted ?? (work?.gathered && { ...work.gathered.files, note: readSnapshotNote(folder) });
      const copy = snapshotOrigin({ bots, leftOut: [] }, name, '1');
      snapshots.set(copy.folder, snapshot as Snapshot);
      origin = copy;
    } else if (origin.kind === 'command' && work) {
      const { root } = work.found;
      origin = { ...origin, folders: [root, path.relative(out, root).replaceAll(path.sep, '/')] };
    }
    bots.push({ ...bot, name, origin, version: 1, replaced: false });
  }
  if (absent.length === 0) return { bots, snapshots };
  throw new InputError(
    `These bots of ${from} are in the knockout, and cannot play: ${listOf(absent, '; ')}.\nName them again with tournament --amend.`,
  );
}

function requireSame(out: string, wanted: Manifest, games: number | undefined): void {
  const { manifest: stored, format } = new TournamentFolder(out);
  if (format.noun !== 'knockout')
    throw new InputError(`${out}: it holds a ${format.noun}, not a knockout; choose another --out`);
  const [before, now] = [stored, wanted].map(({ bots }) => bots.map(({ name }) => name));
  const inField = botDifferences(stored, wanted);
  const differences = [
    ...(inField.length === 0 && before.join('\n') !== now.join('\n') ? [`the seeding was ${listOf(before)}`] : inField),
    ...flagDifferences({ games: format.gamesAsked }, { games: games ?? format.gamesAsked }),
    ...settingDifferences(stored.settings, wanted.settings),
  ];
  if (differences.length === 0) return;
  throw new InputError(
    `${out}: it holds another knockout: ${listOf(differences, '; ')}.\nTo resume that one, give only --out. Otherwise choose another --out.`,
  );
}

/** Copies the finalists into the knockout's own folder, unless they are there already. The tournament is only read. */
export async function seedFinal(
  { from, top, games, ...typed }: FinalPlan,
  observer: ImportObserver = {},
): Promise<Final> {
  const { out = automaticFolder('tournaments'), sandbox, jobs } = typed;
  const source = openManifest(from);
  const { names, notes } = bestOf(new TournamentFolder(from, source.manifest), top);
  // Finds the bots of an older folder, which kept none.
  const { draft } = await enter({ bots: [], sandbox }, from, source.manifest.settings, source, observer);
  const { bots, snapshots } = await copiesOf(names, draft, from, out);
  const format = knockoutRequest(games);
  const stored = isTournamentFolder(out) ? openManifest(out).manifest.settings : undefined;
  const wanted = settingsOf({ ...typed, bots: [], format, defaults: source.manifest.settings }, stored);
  const players = seatsFor(undefined, wanted.maps, format.mostSeats(bots.length));
  const settings = { ...wanted, players, shard: null };
  const rules = format.rulesFor(fieldOf({ settings, bots }));
  const manifest = { ...EMPTY_ROSTER, bots, handOut: draft.handOut, settings, format: rules, amendments: [] };
  if (stored) requireSame(out, manifest, games);
  else {
    const progress = (done: number, total: number): void => observer.progress?.('copied', done, total);
    (await TournamentWriter.open(out, { manifest, before: undefined, snapshots, kept: new Map(), progress })).release();
  }
  return { plan: { bots: [], out, sandbox, jobs }, notes };
}
