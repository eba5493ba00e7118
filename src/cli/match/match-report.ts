import { bestFirst, type Match } from '../../engine/bomber/match.js';
import { howItWentOut } from '../../engine/bomber/narrate.js';
import { plural } from '../../engine/text.js';
import { printLines } from '../output/output.js';
import { printTable } from '../output/table.js';

export function printStandings(match: Match): void {
  const { map, seed, turns, finished, players } = match.result();
  const facts = [map, seed === null ? '' : `seed ${seed}`, plural(turns, 'turn'), finished ? '' : 'cut short'];
  printLines([`Standings: ${facts.filter(Boolean).join(', ')}`]);
  printTable([
    ['Rank', 'Seat', 'Player', 'Points', 'Status', ''],
    ...bestFirst(players).map(({ rank, seat, bot, score, status }) => [
      rank,
      seat,
      bot,
      score,
      status,
      howItWentOut(match, seat) ?? '',
    ]),
  ]);
}
