import { GENERATED } from '../../engine/bomber/generate.js';
import { type ContestMap, type Manifest, mapName } from './manifest.js';

const DIFFERENCES_SHOWN = 6;

function settingsOf({ seed, games, players, timeoutMs, turnLimit, sandbox, shard, maps }: Manifest): object {
  return {
    maps: maps.map(mapName).join(','),
    seed,
    players,
    games,
    timeout: timeoutMs,
    turns: turnLimit,
    sandbox: sandbox ? 'on' : 'off',
    shard: shard ? `${shard.index}/${shard.count}` : 'off',
  };
}

function botDifferences(stored: Manifest, wanted: Manifest): string[] {
  const [before, now] = [stored, wanted].map(({ bots }) => new Map(bots.map((bot) => [bot.name, bot.fingerprint])));
  return [...new Set([...before.keys(), ...now.keys()])].flatMap((name) => {
    if (!before.has(name)) return `the bot ${name} is new`;
    if (now.has(name)) return before.get(name) === now.get(name) ? [] : `the bot ${name} has changed`;
    return `the bot ${name} ${wanted.leftOut.some((entry) => entry.name === name) ? 'no longer runs' : 'is missing'}`;
  });
}

function changedMaps(stored: Manifest, wanted: Manifest): string[] {
  const layout = (map: ContestMap): string => (map === GENERATED ? '' : map.rows.join());
  return stored.maps.flatMap((map, index) => {
    const other = wanted.maps[index];
    const hasChanged = other && mapName(other) === mapName(map) && layout(other) !== layout(map);
    return hasChanged ? `the map ${mapName(map)} has changed` : [];
  });
}

/** What keeps `wanted` from being the tournament that is `stored`. Empty when it is the same. */
export function describeDifferences(stored: Manifest, wanted: Manifest): string {
  const now = new Map(Object.entries(settingsOf(wanted)));
  const settings = Object.entries(settingsOf(stored)).flatMap(([flag, value]) =>
    value === now.get(flag) ? [] : `--${flag} was ${value}, not ${now.get(flag)}`,
  );
  const all = [...botDifferences(stored, wanted), ...changedMaps(stored, wanted), ...settings];
  const hidden = all.splice(DIFFERENCES_SHOWN).length;
  return [...all, ...(hidden > 0 ? [`and ${hidden} more`] : [])].join('; ');
}
