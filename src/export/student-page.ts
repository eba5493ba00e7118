import { type GameLink, headline, type ReportSection, reportSections } from '../engine/contest/report/lines.js';
import { type PlayedContest, reportOn } from '../engine/contest/report/report.js';
import type { GameResult } from '../engine/contest/result.js';
import type { Standing } from '../engine/contest/standings.js';
import { openMatchFile } from '../repository/recordings/reader.js';
import type { TournamentFolder } from '../repository/tournaments/folder.js';
import type { ExcludedBot } from '../repository/tournaments/manifest.js';
import type { PageLink, StudentPage } from './data.js';
import { PAGE_LOG_MEGABYTES, packMatch } from './pack.js';
import { reasonWithoutPaths, replacerOf, seatAliases, withoutPaths } from './privacy.js';
import { type PublicContest, publicContest } from './public-contest.js';
import type { ExportRequest } from './request.js';

const LOSSES_SHOWN = 5;

/** The costliest causes take turns to give their most telling loss, and a game that was not lost ends the list. */
function tellingGames(sections: readonly ReportSection[]): GameLink[] {
  const linksOf = (key: ReportSection['key']): (readonly GameLink[])[] =>
    sections.find((section) => section.key === key)?.lines.map(({ games }) => games) ?? [];
  const losses = Array.from({ length: LOSSES_SHOWN }, (_, rank) =>
    linksOf('losses').flatMap((games) => games[rank] ?? []),
  );
  return [...losses.flat().slice(0, LOSSES_SHOWN), ...linksOf('otherGames').flat().slice(0, 1)];
}

/** Makes the pages of one contest's students. Each sees their own name and log, and nobody else's log. */
export class StudentPages {
  readonly contest: PublicContest;
  private readonly ownNames: ReadonlyMap<string, string>;

  constructor(
    private readonly folder: TournamentFolder,
    private readonly request: ExportRequest,
  ) {
    this.contest = publicContest(folder, request.anonymous ?? false);
    this.ownNames = publicContest(folder, false).nameOf;
  }

  /** For a name in the results. */
  ownName(name: string): string {
    return this.ownNames.get(name) as string;
  }

  ofLeftOut({ name, reason, student }: ExcludedBot): StudentPage {
    const verdict = reasonWithoutPaths(reason, student?.id);
    return { ...this.head(name), standing: null, verdict, sections: [], games: [] };
  }

  ofRanked(standing: Standing, games: PlayedContest): StudentPage {
    const name = this.ownName(standing.name);
    const names = this.contest.names.with(standing.bot, name);
    const report = reportOn(standing.bot, { ...games, names });
    const sections = reportSections(report);
    const shown = tellingGames(sections).map((link) => this.replay(link, names));
    const linkTo = ({ game, turn }: GameLink): PageLink[] =>
      shown.filter((each) => each.game === game).map(({ note }) => ({ game, turn, note }));
    return {
      ...this.head(standing.name),
      standing: { ...standing, bot: 0, name, entry: standing.entry && withoutPaths(standing.entry) },
      verdict: headline(report),
      sections: sections.map(({ title, lines }) => ({
        title,
        lines: lines.map(({ label, text, games: links }) => ({ label, text, games: links.flatMap(linkTo) })),
      })),
      games: shown,
    };
  }

  private head(name: string): Pick<StudentPage, 'kind' | 'title' | 'notes' | 'rankedBots'> {
    const { title, notes, standings } = this.contest;
    const context = `${this.request.title ?? title}. ${notes[0]}`;
    return { kind: 'student', title: this.ownName(name), notes: [context], rankedBots: standings.length };
  }

  private replay({ game, seat, turn, note }: GameLink, botNames: readonly string[]): StudentPage['games'][0] {
    const { anonymous, logs = true } = this.request;
    const file = openMatchFile(this.folder.recordingOf(game));
    const match = file.read();
    const names = (this.folder.resultOf(game) as GameResult).bots.map((bot) => botNames[bot]);
    // A bot that prints its input prints its opponents' names, which may hold a site's id.
    const others = [...names.keys()].filter(
      (other) => other !== seat && (anonymous || /\d/.test(match.shownNames[other])),
    );
    const rename = replacerOf(seatAliases(match, names, others));
    const clean = (text: string): string => rename(withoutPaths(text));
    const own = { seats: [seat], read: () => file.logs(), clean, megabytes: PAGE_LOG_MEGABYTES / (LOSSES_SHOWN + 1) };
    const { packed } = packMatch(match, names, { inContest: true, logs: logs ? own : undefined });
    const fault = packed.faults[seat];
    // The note on a fault quotes the bot's output.
    return { game, turn, note: fault ? (logs ? clean(note) : fault.detail) : note, match: packed };
  }
}
