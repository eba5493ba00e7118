import { costOfFaults, whyItEnded } from '../engine/bomber/display/outcome.js';
import { deathOf, lastEscape } from '../engine/bomber/explain.js';
import { formatMove } from '../engine/bomber/move.js';
import { explainDeath } from '../engine/bomber/narrate.js';
import { plural } from '../engine/text.js';
import type { MatchFile } from '../repository/recordings/reader.js';
import { printStandings } from './match-report.js';
import { printJson, printLines } from './output.js';

export function inspectMatch({ kind, read }: MatchFile, json: boolean): void {
  let logLines = 0;
  const match = read(() => logLines++);
  const { timeline, setup, faults } = match;
  const deaths = setup.names.flatMap((_, seat) => deathOf(timeline, seat) ?? []).sort((a, b) => a.turn - b.turn);
  const warnings = match.finished ? [] : [`it was cut short, and plays up to turn ${timeline.turns}`];
  if (json) {
    const explained = deaths.map((death) => {
      const chance = lastEscape(timeline, death);
      return { ...death, lastEscape: chance ? { turn: chance.turn, move: formatMove(chance.move) } : null };
    });
    printJson({ kind, ...match.result(), deaths: explained, logLines, warnings });
    return;
  }
  const section = (seat: number, lines: string[]): string[] => [
    '',
    `${match.shownNames[seat]}:`,
    ...lines.map((line) => `  ${line}`),
  ];
  printLines([`A ${kind} with ${plural(logLines, 'log line')}`]);
  printStandings(match);
  printLines([
    ...(match.finished ? [`It ended because ${whyItEnded(match)}.`] : []),
    ...[costOfFaults(match) ?? []].flat(),
    ...faults.flatMap((fault, seat) =>
      fault ? section(seat, `went offline on turn ${fault.turn}: ${fault.detail}`.split('\n')) : [],
    ),
    ...deaths.flatMap((death) => section(death.seat, explainDeath(match, death))),
    ...warnings.map((warning) => `warning: ${warning}`),
  ]);
}
