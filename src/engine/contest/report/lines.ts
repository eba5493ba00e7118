import { describeWinningDeath } from '../../bomber/narrate.js';
import { plural } from '../../text.js';
import { CAUSE_WORDS, lossesByCause, remarkOn, SOURCE_WORDS } from './headline.js';
import {
  answerTimes,
  averagePoints,
  type BotReport,
  comparableLosses,
  type Group,
  type OwnGame,
  withOutcome,
} from './report.js';
import { POINT_SOURCES } from './summary.js';

export { headline } from './headline.js';

/** A moment of a game that is worth watching. */
export interface GameLink {
  readonly game: number;
  readonly seat: number;
  readonly turn: number;
  /** What to see there. */
  readonly note: string;
}

export interface ReportLine {
  readonly label: string;
  readonly text: string;
  /** The games behind it, the most telling first. Those that cannot be watched are not among them. */
  readonly games: readonly GameLink[];
}

export interface ReportSection {
  readonly key: 'losses' | 'otherGames' | 'points' | 'maps' | 'seats' | 'opponents' | 'times';
  readonly title: string;
  readonly lines: readonly ReportLine[];
}

function whatHappened({ names }: BotReport, { result, seat, places, own, outcome }: OwnGame): string {
  const { fault, points } = result.seats[seat];
  if (fault) return fault.detail;
  const best = places.indexOf(1);
  const score = `${points} to ${result.seats[best].points}`;
  const ending = outcome === 'win' ? `won with ${points}` : outcome === 'draw' ? `drew at ${points}` : `lost ${score}`;
  if (!own?.death) return outcome === 'points' ? `${ending} against ${names[result.bots[best]]}` : ending;
  if (own.death.endedAhead) return `${describeWinningDeath(own.death.endedAhead)}; ${ending}`;
  const { cause, by, wasLeading } = own.death;
  const killers = by.map((other) => names[result.bots[other]]).join(' and ');
  const how = { ownBomb: 'killed by its own bomb', otherBomb: `killed by ${killers}`, flare: 'walked into a flare' };
  return `${how[cause]}${wasLeading ? ' while leading' : ''}; ${ending}`;
}

export function linksTo(report: BotReport, games: readonly OwnGame[]): GameLink[] {
  return games
    .filter(({ own }) => own)
    .map((game) => ({
      game: game.result.game,
      seat: game.seat,
      note: whatHappened(report, game),
      get turn(): number {
        return game.turn;
      },
    }));
}

function mostFirst(games: readonly OwnGame[], amount: (game: OwnGame) => number): OwnGame[] {
  return games.toSorted((a, b) => amount(b) - amount(a));
}

function countLine(report: BotReport, label: string, games: readonly OwnGame[], remark: string = ''): ReportLine[] {
  const text = `${plural(games.length, 'game')}${remark && `; ${remark}`}`;
  const leadsFirst = mostFirst(games, ({ own }) => Number(own?.death?.wasLeading ?? false));
  return games.length > 0 ? [{ label, text, games: linksTo(report, leadsFirst) }] : [];
}

function lossLines(report: BotReport): ReportLine[] {
  return [
    ...lossesByCause(report).flatMap((losses) =>
      countLine(report, CAUSE_WORDS[losses.cause], losses.games, remarkOn(losses)),
    ),
    ...countLine(report, 'with no recording', withOutcome(report.lost, 'unexplained')),
  ];
}

function diedByMistake({ own }: OwnGame): boolean {
  return Boolean(own?.death && !own.death.endedAhead);
}

function otherGameLines(report: BotReport): ReportLine[] {
  return (['win', 'draw'] as const).flatMap((outcome) => {
    const games = mostFirst(withOutcome(report.games, outcome), (game) => Number(diedByMistake(game)));
    const deaths = games.filter(diedByMistake).length;
    const ended = games.filter(({ own }) => own?.death?.endedAhead).length;
    const remarks = [ended > 0 && `it ended the match ahead in ${ended}`, deaths > 0 && `it died in ${deaths}`];
    const label = outcome === 'win' ? 'won' : 'shared first place';
    return countLine(report, label, games, remarks.filter(Boolean).join(', '));
  });
}

function pointLines(report: BotReport): ReportLine[] {
  const games = comparableLosses(report);
  if (games.length === 0) return [];
  const [own, winner] = [averagePoints(games, 'own'), averagePoints(games, 'winner')];
  return POINT_SOURCES.map((source) => {
    const gap = (game: OwnGame): number => (game.winner?.points[source] ?? 0) - (game.own?.points[source] ?? 0);
    const behind = games.filter((game) => gap(game) > 0);
    const text = `${own[source]} a game, the winner ${winner[source]}`;
    return { label: SOURCE_WORDS[source], text, games: linksTo(report, mostFirst(behind, gap)) };
  });
}

function groupLines(report: BotReport, groups: readonly Group[], words: readonly string[]): ReportLine[] {
  return groups.map(({ name, games, lost, won }) => ({
    label: name,
    text: [won, games.length - won - lost.length, lost.length].map((count, at) => `${count} ${words[at]}`).join(', '),
    games: linksTo(report, lost.length > 0 ? lost : games),
  }));
}

function formatMs(ms: number): string {
  return `${ms.toFixed(ms < 10 ? 1 : 0)} ms`;
}

function timeLines(report: BotReport): ReportLine[] {
  const { average, slowest, slowestStart } = answerTimes(report);
  const slowestFirst = (field: 'slowest' | 'first'): GameLink[] =>
    mostFirst(report.games, ({ own }) => own?.times[field] ?? 0).flatMap(({ result: { game }, seat, own }) => {
      const ms = own?.times[field];
      if (!own || !ms) return [];
      return { game, seat, turn: field === 'first' ? 0 : own.times.slowestTurn, note: `took ${formatMs(ms)}` };
    });
  const timedOut = report.games.filter(({ result, seat }) => result.seats[seat].fault?.kind === 'timeout');
  const lines = countLine(report, 'no move in time', timedOut);
  if (average !== null && slowest !== null) {
    const text = `${formatMs(average)} on average, ${formatMs(slowest)} at most`;
    lines.push({ label: timedOut.length > 0 ? 'a move in time' : 'a move', text, games: slowestFirst('slowest') });
  }
  if (slowestStart !== null)
    lines.push({ label: 'the first move', text: `${formatMs(slowestStart)} at most`, games: slowestFirst('first') });
  return lines;
}

/** The report in words, as plain data for a terminal, a screen or a web page. A section with nothing to say is skipped. */
export function reportSections(report: BotReport): ReportSection[] {
  const results = ['won', 'drawn', 'lost'];
  const sections: ReportSection[] = [
    { key: 'losses', title: 'Lost', lines: lossLines(report) },
    { key: 'otherGames', title: 'Not lost', lines: otherGameLines(report) },
    { key: 'points', title: 'Points in losses', lines: pointLines(report) },
    { key: 'times', title: 'Answer times', lines: timeLines(report) },
    { key: 'maps', title: 'By map', lines: groupLines(report, report.byMap, results) },
    { key: 'seats', title: 'By seat', lines: groupLines(report, report.bySeat, results) },
    {
      key: 'opponents',
      title: 'By opponent',
      lines: groupLines(report, report.byOpponent, ['ahead', 'level', 'behind']),
    },
  ];
  return sections.filter(({ lines }) => lines.length > 0);
}
