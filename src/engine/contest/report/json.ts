import { headline } from './headline.js';
import {
  answerTimes,
  averagePoints,
  type BotReport,
  comparableLosses,
  type Group,
  LOSS_CAUSES,
  withOutcome,
} from './report.js';

function recordOf({ games, won, lost }: Group): { games: number; wins: number; draws: number; losses: number } {
  return { games: games.length, wins: won, draws: games.length - won - lost.length, losses: lost.length };
}

/** Turning points that one document looks for. Thousands would take half a minute. */
const SEARCHES = 200;

/** The report for scripts, as one of so many `reports` in a document. */
export function reportJson(report: BotReport, recordingOf: (game: number) => string, reports: number = 1): object {
  const { name, games, lost } = report;
  const unsearched = new Set(withOutcome(lost, 'points').slice(Math.floor(SEARCHES / reports)));
  const compared = comparableLosses(report);
  return {
    name,
    headline: headline(report),
    games: games.length,
    wins: withOutcome(games, 'win').length,
    draws: withOutcome(games, 'draw').length,
    losses: Object.fromEntries(LOSS_CAUSES.map((cause) => [cause, withOutcome(lost, cause).length])),
    unexplained: withOutcome(lost, 'unexplained').length,
    points: { own: averagePoints(compared, 'own'), winner: averagePoints(compared, 'winner') },
    answerMs: answerTimes(report),
    byMap: report.byMap.map((group) => ({ map: group.name, ...recordOf(group) })),
    bySeat: report.bySeat.map((group) => ({ seat: group.games[0].seat, ...recordOf(group) })),
    byOpponent: report.byOpponent.map((group) => ({ opponent: group.name, ...recordOf(group) })),
    lostGames: lost.map((loss) => {
      const { result, seat, outcome, own } = loss;
      const isSkipped = unsearched.has(loss);
      return {
        game: result.game,
        seat,
        cause: outcome,
        turn: own ? (isSkipped ? own.passedOn : loss.turn) : null,
        ...(outcome === 'points' && { searched: !isSkipped }),
        recording: recordingOf(result.game),
      };
    }),
  };
}
