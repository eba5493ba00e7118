import { shapeOf } from '../../engine/bomber/logs/shape.js';
import {
  type GameLink,
  headline,
  linksTo,
  type ReportSection,
  reportSections,
} from '../../engine/contest/report/lines.js';
import {
  type BotReport,
  type Group,
  type OwnGame,
  type PlayedContest,
  reportOn,
} from '../../engine/contest/report/report.js';
import type { Standing } from '../../engine/contest/standings.js';
import { openMatchFile } from '../../repository/recordings/reader.js';
import type { TournamentFolder } from '../../repository/tournaments/folder.js';
import type { ExcludedBot, StoredWork } from '../../repository/tournaments/manifest.js';
import type { PageLink, StudentPage } from '../data.js';
import { PAGE_LOG_MEGABYTES, packMatch } from '../pack.js';
import { PublicContest } from '../public-contest.js';
import type { ExportRequest } from '../request.js';
import { type Example, stepAfter, stepForExcluded } from './next-step.js';
import { mainPattern } from './pattern.js';

const LOSSES_SHOWN = 5;
/** Of games that went the same way. A third would teach nothing. */
const ALIKE_SHOWN = 2;

/** The costliest causes take turns to give their most telling loss, and a game that was not lost ends the list. */
function tellingGames(
  { games }: BotReport,
  sections: readonly ReportSection[],
  first: readonly GameLink[],
): GameLink[] {
  const linksOf = (key: ReportSection['key']): (readonly GameLink[])[] =>
    sections.find((section) => section.key === key)?.lines.map(({ games }) => games) ?? [];
  const losses = Array.from({ length: LOSSES_SHOWN }, (_, rank) =>
    linksOf('losses').flatMap((games) => games[rank] ?? []),
  );
  // A fault's note quotes the bot, which may say something new each time.
  const kindOf = ({ game, seat, note }: GameLink): string =>
    games.find(({ result }) => result.game === game)?.result.seats[seat].fault?.kind ?? shapeOf(note);
  const chosen: GameLink[] = [];
  const isNew = (link: GameLink): boolean => chosen.every(({ game }) => game !== link.game);
  for (const link of [...first, ...losses.flat()]) {
    const alike = chosen.filter((other) => kindOf(other) === kindOf(link));
    if (isNew(link) && alike.length < ALIKE_SHOWN && chosen.length < LOSSES_SHOWN) chosen.push(link);
  }
  return [...chosen, ...linksOf('otherGames').flat().filter(isNew).slice(0, 1)];
}

function subjectOf({ result, seat, own, outcome }: OwnGame): PageLink['about'] {
  if (result.seats[seat].fault) return 'fault';
  return own?.death ? 'death' : outcome === 'points' ? 'loss' : undefined;
}

/** Equally hard opponents come in the alphabet's order of their real names, which would help to tell who they are. */
function withOpponentsByAlias(report: BotReport): BotReport {
  const deficit = ({ lost, won }: Group): number => lost.length - won;
  const byOpponent = report.byOpponent.toSorted((a, b) => deficit(b) - deficit(a) || a.name.localeCompare(b.name));
  return { ...report, byOpponent };
}

/** Makes the pages of one contest's students. Each sees their own name and log, and nobody else's log. */
export class StudentPages {
  readonly contest: PublicContest;

  constructor(
    private readonly folder: TournamentFolder,
    private readonly request: ExportRequest,
  ) {
    this.contest = new PublicContest(folder, request);
  }

  ofExcluded(work: ExcludedBot): StudentPage {
    const step = stepForExcluded(work, this.folder.snapshotOf(work), this.contest.hiderFor(work));
    return { ...this.head(work), standing: null, step, verdict: '', sections: [], games: [] };
  }

  ofRanked(standing: Standing, games: PlayedContest): StudentPage {
    const { bots, settings } = this.folder.manifest;
    const work = bots[standing.bot];
    const name = this.contest.realName(work.name);
    const report = withOpponentsByAlias(
      reportOn(standing.bot, { ...games, names: this.contest.names.with(standing.bot, name) }),
    );
    const sections = reportSections(report);
    const pattern = mainPattern(report);
    const typical = linksTo(report, pattern?.games.slice(0, 1) ?? []);
    const shown = tellingGames(report, sections, typical).map((link) => this.example(link, report, work));
    const linksIn = ({ key }: ReportSection, links: readonly GameLink[]): PageLink[] =>
      links.flatMap((wanted) => {
        const link = shown.find((each) => each.link.game === wanted.game)?.link;
        // An answer's time has a turn of its own.
        return link
          ? key === 'times' && link.about !== 'fault'
            ? { ...link, turn: wanted.turn, about: undefined }
            : link
          : [];
      });
    return {
      ...this.head(work),
      standing: { ...standing, bot: 0, name },
      step: pattern && stepAfter(pattern, work, typical.length > 0 ? shown[0] : undefined, settings),
      verdict: headline(report),
      sections: sections.map((section) => ({
        title: section.title,
        lines: section.lines.map(({ label, text, games: links }) => ({ label, text, games: linksIn(section, links) })),
      })),
      games: shown.map(({ link, packed }) => ({ ...link, match: packed })),
    };
  }

  private head({ name, alias }: StoredWork): Pick<StudentPage, 'kind' | 'title' | 'notes' | 'rankedBots'> {
    const { title, notes, standings } = this.contest;
    const told = alias && !this.request.names ? `On the class's site and pages you are ${alias}. ` : '';
    const context = `${told}${this.request.title ?? title}: ${notes[0]}`;
    return { kind: 'student', title: this.contest.realName(name), notes: [context], rankedBots: standings.length };
  }

  private example({ game, seat, turn, note }: GameLink, report: BotReport, work: StoredWork): Example {
    const played = report.games.find(({ result }) => result.game === game) as OwnGame;
    const file = openMatchFile(this.folder.recordingOf(game));
    const match = file.read();
    const names = played.result.bots.map((bot) => report.names[bot]);
    const clean = this.contest.hiderFor(work, { match, bots: played.result.bots });
    const own = { seats: [seat], read: () => file.logs(), clean, megabytes: PAGE_LOG_MEGABYTES / (LOSSES_SHOWN + 1) };
    const { packed } = packMatch(match, names, {
      inContest: true,
      logs: this.request.logs === false ? undefined : own,
      ownSeat: seat,
    });
    // The note on a fault quotes the bot's output.
    const told = packed.faults[seat]?.detail.split('\n')[0] ?? note;
    return { link: { game, seat, turn, about: subjectOf(played), note: told }, match, packed };
  }
}
