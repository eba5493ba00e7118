import path from 'node:path';
import { InputError } from '../../engine/errors.js';
import { exists } from '../../repository/files.js';
import { findByOldName, findSameBot, isSameProgram, type Named } from '../../repository/tournaments/identity.js';
import type { BotArguments, EnteredBot, LeftOut, Manifest, StoredBot } from '../../repository/tournaments/manifest.js';
import { isBundledBot } from '../launch/bundled.js';
import { splitBotSpec } from '../launch/spec.js';
import { findCandidates } from './candidates.js';
import { type Entrant, type EntryOptions, enter } from './entrants.js';

/** Who was found among the arguments, under the names that the contest knows them by. */
export interface FoundBots {
  readonly entrants: Entrant[];
  readonly leftOut: LeftOut[];
  readonly passedOver: Manifest['passedOver'];
}

export function enteredBotOf({ name, entry, fingerprint, oldFingerprint, candidate }: Entrant): EnteredBot {
  return { name, student: candidate.student ?? null, entry, fingerprint, oldFingerprint };
}

/** One who is known keeps the stored name, and a newcomer gets one that is free. */
function namesAmong(stored: Manifest | undefined, arrivals: readonly Named[]): string[] {
  const unmatched: Named[] = [
    ...new Map([...(stored?.bots ?? []), ...(stored?.leftOut ?? [])].map((one) => [one.name, one])).values(),
  ];
  const taken = new Set(unmatched.map(({ name }) => name.normalize()));
  const studentNames = new Set(unmatched.map(({ student }) => student?.name.normalize()));
  const names: (string | undefined)[] = arrivals.map(() => undefined);
  for (const find of [findSameBot, findByOldName]) {
    for (const [index, arrival] of arrivals.entries()) {
      const known = names[index] === undefined && find(unmatched, arrival);
      if (known) names[index] = unmatched.splice(unmatched.indexOf(known), 1)[0].name;
    }
  }
  return arrivals.map(({ name, student }, index) => {
    if (names[index] !== undefined) return names[index];
    let free = name.normalize();
    const isShared = student && (taken.has(free) || studentNames.has(student.name.normalize()));
    if (isShared && !free.endsWith(`(${student.id})`)) free = `${free} (${student.id})`;
    for (let number = 2; taken.has(free); number++) free = `${name.normalize()}-${number}`;
    taken.add(free);
    return free;
  });
}

/** Finds and builds the bots that `specs` name. */
export async function findBots(
  specs: readonly string[],
  out: string,
  stored: Manifest | undefined,
  options: EntryOptions,
): Promise<FoundBots> {
  const { candidates, passedOver } = await findCandidates(specs, out);
  const { entrants, leftOut } = await enter(candidates, options);
  const failed = leftOut.map(({ name, reason, candidate: { student } }) => ({
    name,
    reason,
    ...(student && { student }),
  }));
  const names = namesAmong(stored, [...entrants.map(enteredBotOf), ...failed]);
  return {
    entrants: entrants.map((entrant, index) => ({ ...entrant, name: names[index] })),
    leftOut: failed.map((entry, index) => ({ ...entry, name: names[entrants.length + index] })),
    passedOver,
  };
}

/** A request's bots, as they have to be named from the folder that the user is in now. */
function specsOf({ from, bots }: BotArguments, out: string): string[] {
  const origin = path.resolve(out, from);
  return bots.map((spec) => {
    const { name, what } = splitBotSpec(spec);
    const isMoved = origin !== process.cwd() && !isBundledBot(what) && exists(path.resolve(origin, what));
    return (name === undefined ? '' : `${name}=`) + (isMoved ? path.resolve(origin, what) : what);
  });
}

/** Looks for `wanted` where earlier runs found their bots. One whose files have changed or gone is not among those given back. */
export async function findEarlierBots(
  wanted: readonly StoredBot[],
  out: string,
  stored: Manifest,
  options: Omit<EntryOptions, 'entry'>,
): Promise<Entrant[]> {
  const found = new Map<StoredBot, Entrant>();
  const lookIn = async (
    specs: readonly string[],
    choice: Pick<EntryOptions, 'entry' | 'chooseAsVersion1'>,
  ): Promise<void> => {
    if (found.size === wanted.length) return;
    try {
      const { entrants } = await findBots(specs, out, stored, { ...options, ...choice });
      for (const bot of wanted.filter((one) => !found.has(one))) {
        const alike = entrants.filter((entrant) => isSameProgram(bot, enteredBotOf(entrant)));
        const entrant = alike.find(({ name }) => name === bot.name) ?? alike[0];
        if (entrant) found.set(bot, { ...entrant, name: bot.name });
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      // One argument that is gone must not hide the others.
      if (specs.length > 1) for (const spec of specs) await lookIn([spec], choice);
    }
  };
  const hasVersion1Bots = wanted.some(({ entry, oldFingerprint }) => entry === null && oldFingerprint === null);
  for (const chooseAsVersion1 of hasVersion1Bots ? [true, false] : [false]) {
    for (const request of stored.requests)
      await lookIn(specsOf(request, out), { entry: request.entry ?? undefined, chooseAsVersion1 });
  }
  return [...found.values()];
}
