import { plural } from '../../text.js';
import { averagePoints, type BotReport, LOSS_CAUSES, type LossCause, type OwnGame, withOutcome } from './report.js';
import { POINT_SOURCES, type PointsBySource } from './summary.js';

export interface Losses {
  readonly cause: LossCause;
  readonly games: readonly OwnGame[];
}

export const CAUSE_WORDS: Readonly<Record<LossCause, string>> = {
  fault: 'by a fault',
  ownBomb: 'to its own bomb',
  otherBomb: "to another's bomb",
  flare: 'by walking into a flare',
  points: 'on points while alive',
};

export const SOURCE_WORDS: Readonly<Record<keyof PointsBySource, string>> = {
  walls: 'walls',
  powerUps: 'power-ups',
  kills: 'kills',
};

/** The costliest cause first. One that cost nothing is skipped. */
export function lossesByCause({ lost }: BotReport): Losses[] {
  return LOSS_CAUSES.map((cause) => ({ cause, games: withOutcome(lost, cause) }))
    .filter(({ games }) => games.length > 0)
    .sort((a, b) => b.games.length - a.games.length);
}

/** What else is worth knowing about these losses; it may be empty. */
export function remarkOn({ cause, games }: Losses): string {
  if (cause === 'fault') {
    const timeouts = games.filter(({ result, seat }) => result.seats[seat].fault?.kind === 'timeout').length;
    const exits = games.length - timeouts;
    return [timeouts > 0 && plural(timeouts, 'timeout'), exits > 0 && plural(exits, 'exit')].filter(Boolean).join(', ');
  }
  if (cause === 'points') {
    const ended = games.filter(({ winner }) => winner?.death?.endedAhead).length;
    const [own, winner] = [averagePoints(games, 'own'), averagePoints(games, 'winner')];
    const [source] = POINT_SOURCES.toSorted((a, b) => winner[b] - own[b] - (winner[a] - own[a]));
    return `most behind on ${SOURCE_WORDS[source]}${ended > 0 ? `; the winner's death ended ${ended}` : ''}`;
  }
  const leads = games.filter(({ own }) => own?.death?.wasLeading).length;
  return leads > 0 ? `it led on points in ${leads}` : '';
}

/** One sentence: how much it lost, and the one or two causes that cost most. */
export function headline(report: BotReport): string {
  const { name, games, lost } = report;
  if (games.length === 0) return `${name} has not played yet.`;
  if (lost.length === 0) return `${name} lost none of ${plural(games.length, 'game')}.`;
  const [first, second] = lossesByCause(report);
  // A cause that costs far less than the first would only distract from it.
  const leading = second && 4 * second.games.length >= first.games.length ? [first, second] : first ? [first] : [];
  const causes = leading.map((losses) => {
    const remark = remarkOn(losses);
    return `${losses.games.length} ${CAUSE_WORDS[losses.cause]}${remark && ` (${remark})`}`;
  });
  const unexplained = withOutcome(lost, 'unexplained').length;
  const others = leading.reduce((left, losses) => left - losses.games.length, lost.length - unexplained);
  if (others > 0) causes.push(`${others} otherwise`);
  if (unexplained > 0) causes.push(`${unexplained} with no recording to tell why`);
  return `${name} lost ${lost.length} of ${plural(games.length, 'game')}: ${causes.join(', ')}.`;
}
