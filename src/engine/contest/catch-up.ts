import { Random } from '../random.js';
import type { ContestSize, Lineup } from './draw.js';
import { evenSeats } from './seating.js';

/** Of the opponents that a bot has met least. Weighing them all would take a minute in the largest field. */
const CANDIDATES_WEIGHED = 50;

/** Games that only some bots are owed: those that joined late. */
export interface CatchUp {
  /** By bot. */
  readonly gamesOwed: ReadonlyMap<number, number>;
  /** Every bot that can play, those that are owed games too. */
  readonly available: readonly number[];
}

/**
 * Gives each bot the games that it is owed, against all the others as evenly as can be. Such bots meet each other
 * too, no more often than they meet the rest, and one plays more than it is owed only to fill a game.
 */
export function catchUpLineups({ gamesOwed, available }: CatchUp, size: ContestSize, seed: number): Lineup[] {
  const random = new Random(seed);
  const owed = new Float64Array(size.bots).fill(Infinity);
  for (const [bot, games] of gamesOwed) owed[bot] = games;
  const met = Array.from({ length: size.bots }, () => new Int32Array(size.bots));
  const onMap = Array.from({ length: size.maps }, () => new Int32Array(size.bots));
  const played = new Int32Array(size.bots);
  // By bot: it has met every opponent at least this often.
  const fewestMeetings = new Int32Array(size.bots);

  const opponentFor = ({ map, bots }: Lineup): number => {
    const start = random.between(0, available.length - 1);
    let best = { bot: -1, meetings: Infinity, familiarity: Infinity };
    for (let offset = 0, weighed = 0; offset < available.length && weighed < CANDIDATES_WEIGHED; offset++) {
      const bot = available[(start + offset) % available.length];
      const meetings = owed[bot] > 0 ? met[bots[0]][bot] : Number.MAX_SAFE_INTEGER;
      if (meetings > best.meetings || bots.includes(bot)) continue;
      if (meetings <= fewestMeetings[bots[0]]) weighed++;
      const familiarity = bots.reduce((sum, other) => sum + met[other][bot], played[bot] + onMap[map][bot]);
      if (meetings < best.meetings || familiarity < best.familiarity) best = { bot, meetings, familiarity };
    }
    if (owed[best.bot] > 0) fewestMeetings[bots[0]] = best.meetings;
    return best.bot;
  };

  const lineups: Lineup[] = [];
  const waiting = [...gamesOwed.keys()];
  while (waiting.some((bot) => owed[bot] > 0)) {
    const first = waiting.reduce((most, bot) => (owed[bot] > owed[most] ? bot : most));
    const visits = onMap.map((counts) => counts[first]);
    const lineup = { map: visits.indexOf(Math.min(...visits)), bots: [first] };
    while (lineup.bots.length < size.players) lineup.bots.push(opponentFor(lineup));
    for (const bot of lineup.bots) {
      owed[bot]--;
      played[bot]++;
      onMap[lineup.map][bot]++;
      for (const other of lineup.bots) met[bot][other]++;
    }
    lineups.push(lineup);
  }
  return evenSeats(lineups, size);
}
