import { bestFirst, type LogLine, type Match } from '../engine/bomber/match.js';
import { howItWentOut } from '../engine/bomber/narrate.js';
import { plural } from '../engine/text.js';
import { printLines, printTable } from './output.js';

export function formatLogLine(names: readonly string[], { seat, kind, text }: LogLine): string {
  return `[${names[seat]}]: ${kind === 'warning' ? 'warning: ' : ''}${text}\n`;
}

export function formatFault(names: readonly string[], seat: number, turn: number, detail: string): string {
  return `blastdeck: ${names[seat]} went offline on turn ${turn}: ${detail.replaceAll('\n', '\n  ')}\n`;
}

export function printStandings(match: Match): void {
  const { map, seed, turns, finished, players } = match.result();
  const facts = [map, seed === null ? '' : `seed ${seed}`, plural(turns, 'turn'), finished ? '' : 'cut short'];
  printLines([`Standings: ${facts.filter(Boolean).join(', ')}`]);
  printTable([
    ['Rank', 'Seat', 'Player', 'Points', 'Status', ''],
    ...bestFirst(players).map(({ rank, seat, name, score, status }) => [
      rank,
      seat,
      name,
      score,
      status,
      howItWentOut(match, seat) ?? '',
    ]),
  ]);
}
