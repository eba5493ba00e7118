import { plural } from '../../text.js';
import { bestFirst, type Match } from '../match.js';

/** Why a match is over, to follow "it ended because". */
export function whyItEnded(match: Match): string {
  const { turnLimit, stall = 0 } = match.setup;
  switch (match.end) {
    case 'last-alive':
      return 'at most one player was left';
    case 'turn-limit':
      return `the limit of ${plural(turnLimit, 'turn')} was reached`;
    case 'stall':
      return `nobody scored or went out for ${plural(stall, 'turn')}`;
    default:
      return 'it was cut short';
  }
}

/** Whose fault cost them a contest's game; nothing for any other match. */
export function costOfFaults(match: Match): string | undefined {
  const names = match.shownNames.filter((_, seat) => match.setup.inContest && match.faults[seat]);
  return names.length > 0
    ? `A fault cost ${names.join(' and ')} this game of the contest, whatever the points.`
    : undefined;
}

/** Who won, in a line. */
export function headlineOf(match: Match): string {
  if (!match.finished) return `Cut short after turn ${match.timeline.turns}`;
  const leaders = bestFirst(match.result().players).filter(({ rank }) => rank === 1);
  const names = leaders.map(({ bot }) => bot).join(', ');
  if (costOfFaults(match)) return `Most points: ${names}`;
  return leaders.length === 1 ? `${names} wins with ${leaders[0].score} points` : `A draw: ${names}`;
}
