import type { Standing } from '../../../engine/contest/standings.js';

const LIST = new Intl.ListFormat('en');

/** Which places of the standings, best first, the games leave open. */
export function closePlaces(standings: readonly Pick<Standing, 'ranks' | 'games'>[]): string | undefined {
  const played = standings.filter(({ games }) => games > 0);
  const unplayed = standings.length - played.length;
  const groups: string[] = [];
  let [first, worst] = [1, 0];
  for (const [index, { ranks }] of played.entries()) {
    const place = index + 1;
    worst = Math.max(worst, ranks[1] - unplayed);
    if (worst > place) continue;
    if (place > first)
      groups.push(place === first + 1 ? `places ${first} and ${place}` : `neighbours in places ${first} to ${place}`);
    first = place + 1;
  }
  if (groups.length === 0) return undefined;
  return `Too close to tell apart: ${LIST.format(groups)}. More games could change their order, as far as Ranks shows.`;
}

/** The same for one bot. */
export function openPlaces({ ranks: [best, worst], games }: Standing): string | undefined {
  return games > 0 && best < worst
    ? `The games cannot tell this bot from those near it: its true place could be anywhere from ${best} to ${worst}.`
    : undefined;
}
