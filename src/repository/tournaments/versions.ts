import { MAX_BOTS } from '../../engine/contest/schedule.js';
import { InputError } from '../../engine/errors.js';
import { isSameProgram } from './identity.js';
import {
  type Amendment,
  currentBots,
  type EnteredBot,
  type LeftOut,
  MAX_VERSIONS,
  type Manifest,
  type StoredBot,
} from './manifest.js';

export interface UpdatedBots extends Pick<Manifest, 'bots' | 'leftOut'> {
  readonly changes: Omit<Amendment, 'time'>;
}

function requireWithinLimits(bots: readonly StoredBot[]): void {
  const count = currentBots({ bots }).length;
  if (count > MAX_BOTS) throw new InputError(`a tournament has at most ${MAX_BOTS} bots, not ${count}`);
  if (bots.length > MAX_VERSIONS)
    throw new InputError(`a tournament keeps at most ${MAX_VERSIONS} versions of bots, not ${bots.length}`);
}

/**
 * A tournament's bots once these are given, under the names that it knows them by. Each version keeps its index,
 * which the games refer to. Whoever is not given stays as before.
 */
export function updateBots(stored: Manifest, given: readonly EnteredBot[], failed: readonly LeftOut[]): UpdatedBots {
  const bots = [...stored.bots];
  const leftOut = new Map(stored.leftOut.map((entry) => [entry.name, entry]));
  const changes = { added: [] as string[], changed: [] as string[], leftOut: [] as string[] };
  const currentOf = (name: string): number => bots.findIndex((bot) => bot.name === name && !bot.replaced);
  const replace = (index: number): void => {
    if (index >= 0) bots[index] = { ...bots[index], replaced: true };
  };
  const studentOf = ({ name, student }: EnteredBot | LeftOut): EnteredBot['student'] =>
    student ?? leftOut.get(name)?.student ?? bots.findLast((bot) => bot.name === name)?.student ?? null;

  for (const bot of given) {
    const versions = bots.filter(({ name }) => name === bot.name);
    const same = versions.find((version) => isSameProgram(version, bot));
    const current = currentOf(bot.name);
    const student = studentOf(bot);
    if (!same || same.replaced) {
      replace(current);
      changes[current < 0 ? 'added' : 'changed'].push(bot.name);
    }
    const version = same?.version ?? versions.length + 1;
    bots[same ? stored.bots.indexOf(same) : bots.length] = { ...bot, student, version, replaced: false };
    leftOut.delete(bot.name);
  }
  for (const entry of failed) {
    const student = studentOf(entry);
    replace(currentOf(entry.name));
    if (!leftOut.has(entry.name)) changes.leftOut.push(entry.name);
    leftOut.set(entry.name, { ...entry, ...(student && { student }) });
  }
  requireWithinLimits(bots);
  return { bots, leftOut: [...leftOut.values()], changes };
}
