import { GENERATED } from '../../engine/bomber/generate.js';
import type { Flags } from '../../engine/contest/formats/format.js';
import { findSameBot, isSameName, isSameProgram } from './identity.js';
import { type ContestMap, type ContestSettings, currentBots, mapName, type Roster } from './manifest.js';

// What tells two contests apart, in words.

function flagsOf({ maps, seed, players, timeoutMs, turnLimit, stall, entry, shard }: ContestSettings): Flags {
  return {
    maps: maps.map(mapName).join(',').normalize(),
    seed,
    players,
    timeout: timeoutMs,
    turns: turnLimit,
    stall: stall ?? 'off',
    entry: entry?.normalize() ?? 'off',
    shard: shard ? `${shard.index}/${shard.count}` : 'off',
  };
}

/** Only the flags that `wanted` has are compared. */
export function flagDifferences(stored: Flags, wanted: Flags): string[] {
  return Object.entries(wanted).flatMap(([flag, value]) =>
    value === stored[flag] ? [] : `--${flag} was ${stored[flag] ?? 'off'}, not ${value}`,
  );
}

export function settingDifferences(stored: ContestSettings, wanted: ContestSettings): string[] {
  const layout = (map: ContestMap): string => (map === GENERATED ? '' : map.rows.join());
  const maps = stored.maps.flatMap((map, index) => {
    const other = wanted.maps[index];
    const hasChanged = other && isSameName(mapName(other), mapName(map)) && layout(other) !== layout(map);
    return hasChanged ? `the map ${mapName(map)} has changed` : [];
  });
  return [...maps, ...flagDifferences(flagsOf(stored), flagsOf(wanted))];
}

type Bots = Pick<Roster, 'bots' | 'leftOut'>;

export function botDifferences(stored: Bots, wanted: Bots): string[] {
  const [before, now] = [currentBots(stored), currentBots(wanted)];
  const known = before.flatMap((bot) => {
    const same = findSameBot(now, bot);
    if (same) return isSameProgram(bot, same) ? [] : `the bot ${bot.name} has changed`;
    return `the bot ${bot.name} ${findSameBot(wanted.leftOut, bot) ? 'no longer runs' : 'is missing'}`;
  });
  return [...known, ...now.filter((bot) => !findSameBot(before, bot)).map(({ name }) => `the bot ${name} is new`)];
}
