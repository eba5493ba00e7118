import type { Standing } from '../../engine/contest/standings.js';
import type { Roster, StoredBot } from './manifest.js';

/** Such as `RISK=3 Bot.cpp weights.txt`. Nothing for a bot that is only its file. */
function programOf({ env, args, entry, origin }: StoredBot): string | undefined {
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  if (origin.kind === 'command' || variables.length + args.length === 0) return undefined;
  return [...variables, origin.kind === 'bundled' ? origin.name : entry, ...args].filter(Boolean).join(' ');
}

/** Adds what tells a bot's variants and versions apart. It is for the folder's owner: arguments may hold secrets. */
export function withVersions(standings: readonly Standing[], { bots }: Pick<Roster, 'bots'>): Standing[] {
  const withKept = new Set(bots.filter(({ isKept }) => isKept).map(({ name }) => name));
  return standings.map((standing) => {
    const bot = bots[standing.bot];
    const { name, version, date } = bot;
    return { ...standing, program: programOf(bot), ...(withKept.has(name) && { versionOf: name, version, date }) };
  });
}
