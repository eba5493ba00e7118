import { GENERATED } from '../../engine/bomber/generate.js';
import { findSameBot, isSameName, isSameProgram } from './identity.js';
import { type ContestMap, type ContestSettings, type EnteredBot, type LeftOut, mapName } from './manifest.js';

/** By flag, as a user would type them. */
function flagsOf(settings: ContestSettings): Record<string, string | number> {
  const { seed, players, gamesAsked, timeoutMs, turnLimit, stall, sandbox, entry, gauntlet, duel, shard } = settings;
  return {
    maps: settings.maps.map(mapName).join(',').normalize(),
    seed,
    players,
    games: gamesAsked,
    timeout: timeoutMs,
    turns: turnLimit,
    stall: stall ?? 'off',
    sandbox: sandbox ? 'on' : 'off',
    entry: entry?.normalize() ?? 'off',
    gauntlet: gauntlet?.normalize() ?? 'off',
    margin: duel?.marginElo ?? 'off',
    shard: shard ? `${shard.index}/${shard.count}` : 'off',
  };
}

function changedMaps(stored: ContestSettings, wanted: ContestSettings): string[] {
  const layout = (map: ContestMap): string => (map === GENERATED ? '' : map.rows.join());
  return stored.maps.flatMap((map, index) => {
    const other = wanted.maps[index];
    const hasChanged = other && isSameName(mapName(other), mapName(map)) && layout(other) !== layout(map);
    return hasChanged ? `the map ${mapName(map)} has changed` : [];
  });
}

/** `ignored` are flags, without their dashes. */
export function settingDifferences(
  stored: ContestSettings,
  wanted: ContestSettings,
  ignored: readonly string[] = [],
): string[] {
  const now = flagsOf(wanted);
  const flags = Object.entries(flagsOf(stored)).flatMap(([flag, value]) =>
    value === now[flag] || ignored.includes(flag) ? [] : `--${flag} was ${value}, not ${now[flag]}`,
  );
  return [...changedMaps(stored, wanted), ...flags];
}

export function botDifferences(
  stored: readonly EnteredBot[],
  wanted: readonly EnteredBot[],
  leftOut: readonly LeftOut[],
): string[] {
  const known = stored.flatMap((bot) => {
    const now = findSameBot(wanted, bot);
    if (now) return isSameProgram(bot, now) ? [] : `the bot ${bot.name} has changed`;
    return `the bot ${bot.name} ${findSameBot(leftOut, bot) ? 'no longer runs' : 'is missing'}`;
  });
  return [...known, ...wanted.filter((bot) => !findSameBot(stored, bot)).map(({ name }) => `the bot ${name} is new`)];
}
