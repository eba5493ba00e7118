import fs from 'node:fs';
import path from 'node:path';
import type { NamedBot } from '../../classroom/submissions/named-bot.js';
import { botsInClass, openFolder, withPackages } from '../../classroom/submissions/open.js';
import { InputError } from '../../engine/errors.js';
import { entriesIn } from '../../referee/launch/choice/entries.js';
import { cluesOf } from '../../referee/launch/choice/names.js';
import { placeIn } from '../../referee/launch/sources/files.js';
import { isProgram } from '../../referee/launch/sources/parts.js';
import { isArchive } from '../../repository/archives/names.js';
import { isFile, isFolder } from '../../repository/files.js';
import { TournamentFolder } from '../../repository/tournaments/folder.js';
import { findSameBot } from '../../repository/tournaments/identity.js';
import { currentBots, type Manifest, type StoredBot } from '../../repository/tournaments/manifest.js';
import { isOldVersionOf, oldEntryOf, type StoredManifest } from '../../repository/tournaments/open.js';
import type { RosterDraft } from '../roster.js';
import { asInputError } from '../stored.js';
import { type Arrival, type Work, WorkFinder } from './arrivals.js';
import { fingerprintOf } from './newest.js';

// A folder that kept no bots gets their snapshots, as far as the very same files can still be found. Nothing is run.

type Found = Pick<Arrival, 'givenName' | 'work'>;

function entryPlayedBy(
  bot: StoredBot,
  index: number,
  { gathered }: Work,
  folder: () => TournamentFolder,
): string | null | undefined {
  if (!gathered) return null;
  const entry = gathered.entry ?? bot.entry;
  if (entry !== null) return entry;
  const { root, files } = gathered.source;
  const programs = new Map(
    entriesIn(root, files).map(({ file, parts }) => [placeIn(root, file), cluesOf(parts).ownName]),
  );
  const game =
    programs.size > 1
      ? folder()
          .results()
          .find(({ bots }) => bots.includes(index))
      : undefined;
  return oldEntryOf(programs, game && { recording: folder().recordingOf(game.game), seat: game.bots.indexOf(index) });
}

/** Completes those of the draft's bots that were made of one of `found`. Gives their indexes. */
export function recognise(found: readonly Found[], draft: RosterDraft, out: string): number[] {
  const recognised: number[] = [];
  let opened: TournamentFolder | undefined;
  for (const one of draft.bots.some(({ origin }) => origin.kind === 'none') ? found : []) {
    if (one.work instanceof InputError) continue;
    const isMadeOf = isOldVersionOf(one.work.found, isProgram);
    for (const [index, bot] of draft.bots.entries()) {
      if (bot.origin.kind !== 'none' || !isMadeOf(bot)) continue;
      const entry = entryPlayedBy(bot, index, one.work, () => (opened ??= new TournamentFolder(out)));
      if (entry === undefined) continue;
      draft.complete(index, { ...one, name: bot.name, isSubmission: bot.alias !== null }, entry);
      recognised.push(index);
    }
  }
  return recognised;
}

/** Each reading of an argument: as one bot, and as a class. The files' hashes tell which it was. */
async function readingsOf(spec: string, cwd: string, out: string): Promise<NamedBot[]> {
  const place = path.resolve(cwd, spec);
  const inClass = async (): Promise<NamedBot[]> => {
    const folder = await withPackages(await openFolder(place));
    return [folder, ...(folder.outer ? [folder.outer] : [])].flatMap((one) => botsInClass(one, out).bots);
  };
  const members = isFolder(place) || isArchive(place) ? await inClass().catch(asInputError) : [];
  return [...(members instanceof InputError ? [] : members), { spec, isInClass: false }];
}

/** The bot whose work in `download` an amendment replaced. A file that is newer than that may be a new download. */
function replacedSince(
  download: string,
  { student }: NamedBot,
  { amendments }: Manifest,
  draft: RosterDraft,
): StoredBot | undefined {
  const bot =
    student && isFile(download) ? findSameBot(currentBots(draft), { name: student.name, student }) : undefined;
  const last = bot && amendments.findLast(({ added, changed }) => [...added, ...changed].includes(bot.name));
  const isReplaced = last && bot.origin.kind === 'snapshot' && fs.statSync(download).mtimeMs < Date.parse(last.time);
  return isReplaced ? bot : undefined;
}

/** Looks where the folder's earlier runs found their bots. */
export async function convert(
  { manifest, requests = [] }: StoredManifest,
  draft: RosterDraft,
  out: string,
): Promise<number[]> {
  const recognised: number[] = [];
  for (const { from, bots } of requests) {
    const cwd = path.resolve(out, from);
    for (const spec of bots) {
      const isWanted = manifest.amendments.length > 0 || draft.bots.some(({ origin }) => origin.kind === 'none');
      for (const reading of isWanted ? await readingsOf(spec, cwd, out) : []) {
        const found = await new WorkFinder(manifest.settings.sandbox, cwd).find(reading).catch(asInputError);
        if (found instanceof InputError) continue;
        recognised.push(...recognise([found], draft, out));
        // Work that was excluded left no hash, and would pass for a new version when its download is named again.
        const [bot, fingerprint] = [
          replacedSince(path.resolve(cwd, spec), reading, manifest, draft),
          fingerprintOf(found),
        ];
        if (bot && bot.fingerprint !== fingerprint) draft.supersede({ name: bot.name, fingerprint });
      }
    }
  }
  return recognised;
}
