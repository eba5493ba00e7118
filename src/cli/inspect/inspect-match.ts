import { costOfFaults, whyItEnded } from '../../engine/bomber/display/outcome.js';
import { deathOf, winningLead } from '../../engine/bomber/explain.js';
import { lastEscape } from '../../engine/bomber/hindsight/last-escape.js';
import { lostOnPoints, turningPointOf } from '../../engine/bomber/hindsight/turning-point.js';
import { formatMove } from '../../engine/bomber/move.js';
import { explainDeath, explainLoss } from '../../engine/bomber/narrate.js';
import { plural } from '../../engine/text.js';
import type { MatchFile } from '../../repository/recordings/reader.js';
import { printStandings } from '../match/match-report.js';
import { printJson, printLines } from '../output/output.js';

export function inspectMatch({ kind, read }: MatchFile, json: boolean): void {
  let logLines = 0;
  const match = read(() => logLines++);
  const { timeline, setup, faults } = match;
  const deaths = setup.names.flatMap((_, seat) => deathOf(timeline, seat) ?? []).sort((a, b) => a.turn - b.turn);
  const losers = [...faults.keys()].filter((seat) => lostOnPoints(match, seat));
  const warnings = match.finished ? [] : [`it was cut short, and plays up to turn ${timeline.turns}`];
  if (json) {
    const explained = deaths.map((death) => {
      const chance = lastEscape(match, death);
      return {
        ...death,
        endedAhead: winningLead(match, death) ?? null,
        lastEscape: chance ? { turn: chance.turn, move: formatMove(chance.move) } : null,
      };
    });
    const turningPoints = losers
      .flatMap((seat) => turningPointOf(match, seat) ?? [])
      .map(({ seat, turn, moves }) => ({ seat, turn, move: formatMove(moves[0]) }));
    printJson({ kind, ...match.result(), deaths: explained, turningPoints, logLines, warnings });
    return;
  }
  const linesOn = (seat: number): string[] => {
    const [fault, death] = [faults[seat], deathOf(timeline, seat)];
    const lines = [
      ...(fault ? `went offline on turn ${fault.turn}: ${fault.detail}`.split('\n') : []),
      ...(death ? explainDeath(match, death) : []),
      ...(losers.includes(seat) ? explainLoss(match, seat) : []),
    ];
    return lines.length > 0 ? ['', `${match.shownNames[seat]}:`, ...lines.map((line) => `  ${line}`)] : [];
  };
  printLines([`A ${kind} with ${plural(logLines, 'log line')}`]);
  printStandings(match);
  printLines([
    ...(match.finished ? [`It ended because ${whyItEnded(match)}.`] : []),
    ...[costOfFaults(match) ?? []].flat(),
    ...[...faults.keys()].flatMap(linesOn),
    ...warnings.map((warning) => `warning: ${warning}`),
  ]);
}
