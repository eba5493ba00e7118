import path from 'node:path';
import { HUMAN } from '../../referee/launch/bot.js';
import { isBundledBot } from '../../referee/launch/sources/bundled.js';
import { splitBotSpec } from '../../referee/launch/sources/spec.js';
import { DEMO, isHuman } from '../../referee/plan.js';
import { exists, isWithin } from '../../repository/files.js';
import { recall, remember } from '../../repository/remembered.js';
import type { Draft, Kind } from './draft.js';

type Lineup = Pick<Draft, 'bots' | 'maps'>;

function withPlace(spec: string, change: (what: string) => string): string {
  const { name, what } = splitBotSpec(spec);
  return `${name === undefined ? '' : `${name}=`}${change(what)}`;
}

/** So that it names the same file from any folder. */
function absolute(what: string): string {
  return exists(what) && !isBundledBot(what) && what !== HUMAN ? path.resolve(what) : what;
}

function short(what: string): string {
  if (!path.isAbsolute(what) || !isWithin(what, process.cwd())) return what;
  const relative = path.relative('.', what) || '.';
  return isBundledBot(relative) || relative === HUMAN ? `./${relative}` : relative;
}

function isGone(spec: string): boolean {
  const { what } = splitBotSpec(spec);
  return path.isAbsolute(what) && !exists(what) && !exists(what.split(' ')[0]);
}

/** A tournament's is not kept: last term's class must not wait in the next one's list. */
export function keepLineup(kind: Kind, { bots, maps }: Lineup): void {
  if (kind !== 'tournament')
    remember({ [kind]: { bots: bots.map((bot) => withPlace(bot, absolute)), maps: maps?.map(absolute) } });
}

/** Those of `bots` that can take part in another kind. */
export function carriedOver(bots: readonly string[], kind: Kind): string[] {
  return kind === 'match' ? [...bots] : bots.filter((bot) => !isHuman(bot)).slice(0, kind === 'duel' ? 2 : undefined);
}

export function lastLineup(kind: Kind): Lineup {
  if (kind === 'tournament') return { bots: [] };
  const last = recall()[kind];
  if (!last) return { bots: carriedOver(kind === 'duel' ? lastLineup('match').bots : DEMO.bots, kind) };
  return {
    bots: last.bots.filter((bot) => !isGone(bot)).map((bot) => withPlace(bot, short)),
    maps: last.maps?.some(isGone) ? undefined : last.maps?.map(short),
  };
}
