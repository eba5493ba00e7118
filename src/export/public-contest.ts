import path from 'node:path';
import type { Match } from '../engine/bomber/match.js';
import { describeDuel } from '../engine/contest/duel-wording.js';
import { duelScoreOf } from '../engine/contest/formats/duel.js';
import { knockoutOf } from '../engine/contest/formats/knockout.js';
import type { Standing } from '../engine/contest/standings.js';
import { formatRanges } from '../engine/contest/wording.js';
import { plural } from '../engine/text.js';
import type { Unreadable } from '../repository/reports.js';
import type { TournamentFolder } from '../repository/tournaments/folder.js';
import { botNames, currentBots, mapName, type StoredWork } from '../repository/tournaments/manifest.js';
import { type Hide, hiderOf } from './hide.js';
import { pageNames, spellingsOfSeat } from './names.js';
import type { ExportRequest } from './request.js';

const GAMES_NAMED = 10;

/** A contest, as far as anybody may see it. */
export class PublicContest {
  readonly title: string;
  readonly notes: readonly string[];
  /** Equal ranks are in the order of the pages' names. That of the real names would help to tell who is who. */
  readonly standings: readonly Standing[];
  /** By bot. */
  readonly names: readonly string[];
  /** Of those that could not play. */
  readonly excluded: readonly string[];
  private readonly shownNames: ReadonlyMap<string, string>;
  private readonly realNames: ReadonlyMap<string, string>;

  constructor(
    private readonly folder: TournamentFolder,
    naming: Pick<ExportRequest, 'names' | 'anonymous'>,
  ) {
    const { manifest, played, isFinished } = folder;
    const { maps, players, seed } = manifest.settings;
    const duelScore = duelScoreOf(folder.format);
    const knockout = knockoutOf(folder.format);
    const standings = folder.standings();
    this.shownNames = pageNames(manifest, standings, naming);
    this.realNames = pageNames(manifest, standings, { names: true });
    const names = botNames({ bots: manifest.bots.map((bot) => ({ ...bot, name: this.shownName(bot.name) })) });
    this.names = names;
    this.excluded = manifest.leftOut.map(({ name }) => this.shownName(name)).sort();
    this.standings = standings.toSorted((a, b) => a.rank - b.rank || names[a.bot].localeCompare(names[b.bot]));
    this.title = duelScore ? `Duel: ${names[0]} vs ${names[1]}` : knockout ? 'Knockout' : 'Tournament';
    this.notes = [
      `${plural(played, 'game')} of ${players} players on ${maps.map(mapName).join(', ')}.${isFinished ? '' : ' It is not finished, so the results may still change.'}`,
      ...(knockout ? [`A tie is the best of ${knockout.gamesAsked}.`, ...knockout.verdict(names)] : []),
      ...(!knockout && folder.unconnected().length > 0
        ? ['Some bots have no opponents in common, so their ratings cannot be compared.']
        : []),
      ...(duelScore ? describeDuel(duelScore, names, seed, { quotesFaults: false }) : []),
    ];
  }

  /** For a name in the results, which may hold a site's id. */
  realName(name: string): string {
    return this.realNames.get(name) as string;
  }

  /** For what was printed in a `game`, or else in a build. The `reader`'s own name stays. */
  hiderFor(reader: StoredWork | undefined, game?: { match: Match; bots: readonly number[] }): Hide {
    const { manifest } = this.folder;
    const works = [...manifest.bots, ...manifest.leftOut];
    const isHidden = ({ name }: StoredWork): boolean =>
      name !== reader?.name && this.shownName(name) !== this.realName(name);
    const spellings = (work: StoredWork): string[] => [work.name, work.student?.name ?? work.name];
    const names = new Map(
      works.filter(isHidden).flatMap((work) => spellings(work).map((name) => [name, this.shownName(work.name)])),
    );
    const kept = reader ? spellings(reader) : [];
    // A bot that prints its input prints the names of its opponents' programs. One that several have names nobody.
    const stems = currentBots(manifest).map(({ entry }) => path.parse(entry ?? '').name);
    const isCommon = (name: string): boolean => stems.indexOf(name) !== stems.lastIndexOf(name);
    for (const [seat, bot] of game?.bots.entries() ?? []) {
      const used = game ? spellingsOfSeat(game.match, seat) : [];
      if (!isHidden(manifest.bots[bot])) kept.push(...used);
      else for (const name of used) if (!isCommon(name.replace(/@\d$/, ''))) names.set(name, this.names[bot]);
    }
    for (const name of kept) names.set(name, name);
    const snapshots = works.flatMap((work) => this.folder.snapshotOf(work) ?? []);
    const commands = works.flatMap(({ origin }) =>
      origin.kind === 'command' ? origin.folders.filter(path.isAbsolute) : [],
    );
    return hiderOf({
      folders: [...[this.folder.path, ...snapshots].map((place) => path.resolve(place)), ...commands],
      names,
      ids: works.flatMap(({ student }) => (student ? [student.id, student.itemId ?? ''] : [])),
    });
  }

  private shownName(name: string): string {
    return this.shownNames.get(name) as string;
  }
}

export function contestWarnings({ isFinished, format }: TournamentFolder, unreadable: readonly Unreadable[]): string[] {
  const problems = [...new Set(unreadable.map(({ problem }) => problem))].map((problem) => {
    const games = unreadable.filter((each) => each.problem === problem).map(({ game }) => game);
    return `${plural(games.length, 'game has', 'games have')} no replay, since the recording is ${problem}: ${formatRanges(games, GAMES_NAMED)}`;
  });
  return [...(isFinished ? [] : [`the ${format.noun} is not finished, and the export says so`]), ...problems];
}
