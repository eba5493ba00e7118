import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { GENERATED } from '../../engine/bomber/generate.js';
import { DEFAULT_DUEL_GAMES, DEFAULT_MARGIN_ELO } from '../../engine/contest/duel.js';
import { InputError } from '../../engine/errors.js';
import { plural } from '../../engine/text.js';
import { causeOf } from '../../repository/files.js';
import { automaticDuelFolder } from '../../repository/tournaments/automatic-duels.js';
import { firstManifest, withBatch } from '../../repository/tournaments/batches.js';
import { botDifferences, settingDifferences } from '../../repository/tournaments/differences.js';
import { storedManifest } from '../../repository/tournaments/folder.js';
import { isSameName } from '../../repository/tournaments/identity.js';
import type { ContestSettings, EnteredBot, Manifest } from '../../repository/tournaments/manifest.js';
import { rememberFolder } from '../../repository/tournaments/recent.js';
import { freshSeed } from '../seed.js';
import { type ContestPlan, gameSettingsOf, requestsWith, seatsFor } from './contest-plan.js';
import { enter } from './entrants.js';
import { enteredBotOf } from './find-bots.js';
import { readContestMaps } from './game.js';
import { Tournament } from './tournament.js';

export interface DuelPlan extends ContestPlan {
  /** The two bots, then those of the field. */
  readonly bots: readonly string[];
  readonly marginElo?: number;
}

/** A duel is played even where the data folder cannot be written. */
function folderFor(notes: string[]): string {
  const folder = automaticDuelFolder(new Date());
  try {
    fs.mkdirSync(folder, { recursive: true });
    return folder;
  } catch (error) {
    notes.push(`Warning: ${path.dirname(folder)}: the duel cannot be kept there: ${causeOf(error)}`);
    return path.join(os.tmpdir(), `blastdeck-duel-${crypto.randomUUID()}`);
  }
}

/** The stored duel, if it is this one. Its test holds however long it runs, so a larger `--games` lets it go on. */
function resumed(before: Manifest, settings: ContestSettings, bots: readonly EnteredBot[], out: string): Manifest {
  if (!before.duel) throw new InputError(`${out}: it holds a tournament, not a duel; choose another --out`);
  const hasGrown = settings.gamesAsked > before.gamesAsked;
  const differences = [
    ...botDifferences(before.bots, bots, []),
    ...settingDifferences(before, settings, hasGrown ? ['games'] : []),
  ];
  if (differences.length === 0 && before.bots.some(({ name }, index) => !isSameName(name, bots[index].name)))
    differences.push(`the order of the bots was ${before.bots.map(({ name }) => name).join(', ')}`);
  if (differences.length > 0)
    throw new InputError(
      `${out}: it holds another duel: ${differences.join('; ')}.\nUndo that to resume it, or choose another --out.`,
    );
  if (!hasGrown) return before;
  const amendment = { time: new Date().toISOString(), added: [], changed: [], leftOut: [] };
  return withBatch(before, amendment, [...bots.keys()], settings.gamesAsked);
}

/** Builds the bots and opens the duel's folder. Everything that can be refused is refused here. */
export async function prepareDuel(plan: DuelPlan): Promise<Tournament> {
  const { games = DEFAULT_DUEL_GAMES, marginElo = DEFAULT_MARGIN_ELO } = plan;
  const before = plan.out === undefined ? undefined : storedManifest(plan.out);
  const maps = readContestMaps(plan.maps ?? [GENERATED]);
  const field = plan.bots.length - 2;
  if (plan.players !== undefined && plan.players > field + 1)
    throw new InputError(`--players ${plan.players} needs ${plural(plan.players - 1, 'bot')} in --field, not ${field}`);
  const settings: ContestSettings = {
    ...gameSettingsOf(plan),
    ...{ maps, duel: { marginElo }, gauntlet: null, shard: null },
    players: seatsFor(plan.players, maps, field + 1),
    seed: plan.seed ?? before?.seed ?? freshSeed(),
    gamesAsked: games - (games % 2),
  };
  const candidates = plan.bots.map((spec) => ({ spec, isSubmission: false }));
  const { entrants, leftOut } = await enter(candidates, { sandbox: settings.sandbox, entry: plan.entry });
  if (leftOut.length > 0) throw new InputError(leftOut.map(({ reason }) => reason).join('\n'));
  const notes: string[] = [];
  const out = plan.out ?? folderFor(notes);
  const bots = entrants.map(enteredBotOf);
  const requests = requestsWith(plan.bots, settings.entry, out, before);
  const manifest = before
    ? { ...resumed(before, settings, bots, out), requests }
    : firstManifest(settings, bots, { leftOut: [], passedOver: [], requests });
  const duel = await Tournament.open(out, { manifest, before, entrants, notes }, plan.jobs);
  if (plan.out !== undefined) rememberFolder(out);
  return duel;
}
