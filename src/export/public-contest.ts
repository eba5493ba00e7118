import { describeDuel } from '../engine/contest/duel-wording.js';
import { duelScoreOf } from '../engine/contest/formats/duel.js';
import type { Standing } from '../engine/contest/standings.js';
import { formatRanges } from '../engine/contest/wording.js';
import { plural } from '../engine/text.js';
import type { Unreadable } from '../repository/reports.js';
import type { TournamentFolder } from '../repository/tournaments/folder.js';
import { mapName } from '../repository/tournaments/manifest.js';
import { publicNames } from './privacy.js';

const GAMES_NAMED = 10;

/** A tournament or a duel, as far as anybody may see it. */
export interface PublicContest {
  readonly title: string;
  readonly notes: readonly string[];
  readonly standings: readonly Standing[];
  /** By bot. */
  readonly names: readonly string[];
  /** By the name in the results. Has those that were left out too. */
  readonly nameOf: ReadonlyMap<string, string>;
}

export function publicContest(folder: TournamentFolder, anonymous: boolean): PublicContest {
  const { manifest, played, isFinished } = folder;
  const duelScore = duelScoreOf(folder.format);
  const standings = folder.standings();
  const nameOf = publicNames(manifest, standings, anonymous);
  const names = manifest.bots.map(
    ({ name, version, replaced }) => `${nameOf.get(name)}${replaced ? ` (version ${version})` : ''}`,
  );
  const maps = manifest.settings.maps.map(mapName).join(', ');
  const summary = `${plural(played, 'game')} of ${manifest.settings.players} players on ${maps}.${isFinished ? '' : ' It is not finished, so the results may still change.'}`;
  return {
    title: duelScore ? `Duel: ${names[0]} vs ${names[1]}` : 'Tournament',
    notes: [
      summary,
      ...(duelScore ? describeDuel(duelScore, names, manifest.settings.seed, { quotesFaults: false }) : []),
    ],
    standings,
    names,
    nameOf,
  };
}

export function contestWarnings({ isFinished, format }: TournamentFolder, unreadable: readonly Unreadable[]): string[] {
  const problems = [...new Set(unreadable.map(({ problem }) => problem))].map((problem) => {
    const games = unreadable.filter((each) => each.problem === problem).map(({ game }) => game);
    return `${plural(games.length, 'game has', 'games have')} no replay, since the recording is ${problem}: ${formatRanges(games, GAMES_NAMED)}`;
  });
  return [...(isFinished ? [] : [`the ${format.noun} is not finished, and the export says so`]), ...problems];
}
