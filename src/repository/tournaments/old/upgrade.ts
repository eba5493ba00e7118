import path from 'node:path';
import * as v from 'valibot';
import { MAX_PLAYERS, MIN_PLAYERS } from '../../../engine/bomber/map.js';
import { formatLineup } from '../../../engine/contest/formats/fixed-schedule.js';
import { MAX_BOTS, MAX_GAMES, MAX_MAPS, makeSchedule } from '../../../engine/contest/schedule.js';
import { InputError } from '../../../engine/errors.js';
import { MAX_SEED } from '../../../engine/random.js';
import { archiveStem } from '../../archives/names.js';
import { checkJson, wholeNumberSchema as whole } from '../../json.js';
import { STUDENT } from '../../student.js';
import { newAliases } from '../identity.js';
import type { Origin } from '../manifest.js';

// Turns tournament.json of versions 1 and 2 into today's. What they have in common with it is checked afterwards.

/** The bots as they were typed, in the folder `from`, which is relative to the contest's. */
export interface OldRequest {
  readonly from: string;
  readonly bots: readonly string[];
  readonly entry: string | null;
}

const texts = v.array(v.string());
const textOrNull = v.nullable(v.string());

const BOTH = {
  seed: whole(0, MAX_SEED),
  games: whole(0, MAX_GAMES),
  players: whole(MIN_PLAYERS, MAX_PLAYERS),
  maps: v.pipe(v.array(v.unknown()), v.minLength(1), v.maxLength(MAX_MAPS)),
  leftOut: v.array(v.object({ name: v.string(), reason: v.string(), student: v.optional(STUDENT) })),
};

const VERSION_1 = v.looseObject({
  ...BOTH,
  bots: v.pipe(v.array(v.object({ name: v.string(), fingerprint: v.string() })), v.maxLength(MAX_BOTS)),
  request: v.object({ from: v.string(), bots: texts }),
});

const VERSION_2 = v.looseObject({
  ...BOTH,
  gauntlet: textOrNull,
  duel: v.nullable(v.object({ marginElo: v.number() })),
  fromVersion1: v.boolean(),
  bots: v.array(v.looseObject({ name: v.string(), fingerprint: v.string(), oldFingerprint: textOrNull })),
  requests: v.array(v.object({ from: v.string(), bots: texts, entry: textOrNull })),
  batches: v.pipe(v.array(v.object({ amendment: v.nullable(v.looseObject({})), lineups: texts })), v.minLength(1)),
});
type Version2 = v.InferOutput<typeof VERSION_2>;

/** Version 1 is one batch, whose games are made again from the seed. */
function fromVersion1({ request, ...stored }: v.InferOutput<typeof VERSION_1>): Version2 {
  const { seed, games, players, bots, maps } = stored;
  if (players > bots.length) throw new InputError('"players" is missing or not valid');
  const lineups = makeSchedule({ bots: bots.length, players, maps: maps.length }, games, seed).map(formatLineup);
  return {
    ...stored,
    stall: null,
    entry: null,
    gauntlet: null,
    duel: null,
    fromVersion1: true,
    passedOver: [],
    gamesAsked: games,
    gamesEach: Math.ceil((games * players) / bots.length),
    bots: bots.map((bot) => ({
      ...bot,
      version: 1,
      replaced: false,
      student: null,
      entry: null,
      oldFingerprint: null,
    })),
    requests: [{ ...request, entry: null }],
    batches: [{ amendment: null, lineups }],
  };
}

function originOf(fingerprint: string, isOfVersion1: boolean): Origin {
  const [, name] = /^bundled (.*)/.exec(fingerprint) ?? [];
  if (name === undefined) return { kind: 'none' };
  return { kind: 'bundled', name, number: name === 'champion' && !isOfVersion1 ? 2 : 1 };
}

/** Nothing says who came in a class. A bot that no argument names must have, and so has what joined it later. */
function aliasesIn({ bots, leftOut, requests, duel, batches }: Version2): Map<string, string> {
  const words = requests.flatMap((request) => request.bots).flatMap((typed) => [typed, ...typed.split(/[=\s]/)]);
  const typedNames = new Set(words.flatMap((word) => [path.parse(word).name, archiveStem(path.basename(word))]));
  const all = duel ? [] : [...bots.filter(({ fingerprint }) => !fingerprint.startsWith('bundled ')), ...leftOut];
  const inClass = all.filter(
    ({ name, student }) => student || (!typedNames.has(name.replace(/-\d+$/, '')) && !typedNames.has(name)),
  );
  const amended = new Set(batches.flatMap(({ amendment }) => Object.values(amendment ?? {}).flat()));
  const isLate = (one: (typeof all)[number]): boolean => amended.has(one.name) && !('entry' in one && !one.entry);
  const members = inClass.length > 0 ? [...inClass, ...all.filter(isLate)] : [];
  const secret = bots.map(({ fingerprint }) => fingerprint).join();
  return newAliases([...new Set(members.map(({ name }) => name))], [], secret);
}

/** Only the stored reason tells that a bot was excluded over an open question, and so must not get 0. */
function openQuestionIn(reason: string): { candidates?: string[] } {
  const [, listed] = /: this is a folder with several programs[^(\n]* \((.*)\); /.exec(reason) ?? [];
  return listed === undefined ? {} : { candidates: listed.split(', ').filter((one) => !/^\d+ more$/.test(one)) };
}

function scheduleOf({ duel, gauntlet, games, gamesAsked, gamesEach, batches }: Version2): object {
  const lineups = batches.map((batch) => batch.lineups);
  if (lineups.flat().length !== games) throw new InputError('"games" is missing or not valid');
  if (duel) return { kind: 'duel', games, marginElo: duel.marginElo };
  const kind = gauntlet === null ? { kind: 'round-robin' } : { kind: 'gauntlet', bot: gauntlet };
  return { ...kind, gamesAsked, gamesEach, batches: lineups };
}

export function upgrade(json: unknown, version: number): { manifest: unknown; requests: OldRequest[] } {
  const stored = version === 1 ? fromVersion1(checkJson(VERSION_1, json)) : checkJson(VERSION_2, json);
  const aliases = aliasesIn(stored);
  const work = ({ name }: { name: string }): object => ({ alias: aliases.get(name) ?? null, choice: null });
  const bots = stored.bots.map(({ oldFingerprint, ...bot }) => {
    const origin = originOf(bot.fingerprint, stored.fromVersion1);
    const fingerprint = origin.kind === 'bundled' ? `${bot.fingerprint} ${origin.number}` : `old ${bot.fingerprint}`;
    const oldFingerprints =
      origin.kind === 'bundled' ? [] : [...new Set([bot.fingerprint, oldFingerprint ?? bot.fingerprint])];
    const unknown = { isNamed: false, args: [], env: {}, date: null, isHandOut: false };
    return {
      ...bot,
      ...work(bot),
      ...unknown,
      origin,
      fingerprint,
      contentHash: `${fingerprint} ${bot.entry}`,
      oldFingerprints,
    };
  });
  const nothingKept = { student: null, origin: { kind: 'none' }, fingerprint: 'old', entry: null };
  const manifest = {
    settings: stored,
    bots,
    leftOut: stored.leftOut.map((excluded) => ({
      ...nothingKept,
      ...work(excluded),
      ...excluded,
      ...openQuestionIn(excluded.reason),
    })),
    superseded: [],
    handOut: [],
    passedOver: stored.passedOver,
    amendments: stored.batches.flatMap(({ amendment, lineups }) =>
      amendment ? { ...amendment, games: lineups.length } : [],
    ),
    schedule: scheduleOf(stored),
  };
  return { manifest, requests: stored.requests };
}
