import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { knockoutOf } from '../engine/contest/formats/knockout.js';
import { InputError } from '../engine/errors.js';
import { isWithin } from '../repository/files.js';
import { readGame, type Unreadable } from '../repository/reports.js';
import type { TournamentFolder } from '../repository/tournaments/folder.js';
import { mapName } from '../repository/tournaments/manifest.js';
import { gameScriptName, type PackedGame, type PackedSeat, type SitePage } from './data.js';
import { GAMES_PREFIX, INDEX, writeFolder } from './destination.js';
import { formatGameScript, formatPage } from './document.js';
import { packMatch } from './pack.js';
import { contestWarnings, PublicContest } from './public-contest.js';
import { advance, type ExportRequest, type ExportResult } from './request.js';

/** Holds one recording at a time. */
export async function exportSite(folder: TournamentFolder, request: ExportRequest): Promise<ExportResult> {
  const { manifest } = folder;
  if (isWithin(path.resolve(folder.path), path.resolve(request.out)))
    throw new InputError(
      `${request.out}: it holds the results, which would be posted with the site; choose a new folder for --out`,
    );
  const { title, notes, standings, names, excluded } = new PublicContest(folder, request);
  // The results number the bots in the alphabet's order, which would help to tell who is who.
  const byName = [...names.keys()].sort((a, b) => names[a].localeCompare(names[b]));
  const order = [...new Set([...standings.map(({ bot }) => bot), ...byName])];
  const numberOf = new Map(order.map((bot, number) => [bot, number]));
  // A new name, so that neither the earlier index nor a browser's cache can mix two exports.
  const gamesFolder = GAMES_PREFIX + randomBytes(4).toString('hex');
  const results = folder.results().sort((a, b) => a.game - b.game);
  const games: PackedGame[] = [];
  const unreadable: Unreadable[] = [];
  await writeFolder(request.out, 'site', [INDEX], async (draft) => {
    for (const result of results) {
      const { game, map, turns, bots, seats } = result;
      const read = readGame(folder, result);
      if ('problem' in read) unreadable.push(read);
      else {
        const { packed } = packMatch(
          read,
          bots.map((bot) => names[bot]),
          { inContest: true },
        );
        fs.mkdirSync(path.join(draft, gamesFolder), { recursive: true });
        fs.writeFileSync(path.join(draft, gamesFolder, gameScriptName(game)), formatGameScript(game, packed));
      }
      const packedSeats = seats.map(
        ({ points, fault }, seat): PackedSeat => [numberOf.get(bots[seat]) as number, points, fault?.kind ?? null],
      );
      games.push([game, map, turns, !('problem' in read), packedSeats]);
      await advance(request, games.length, results.length, 'games');
    }
    const rounds = knockoutOf(folder.format)?.bracket;
    const page: SitePage = {
      kind: 'site',
      title: request.title ?? title,
      notes,
      games,
      gamesFolder,
      names: order.map((bot) => names[bot]),
      standings: standings.map((standing, bot) => ({
        ...standing,
        bot,
        name: names[standing.bot],
        entry: null,
        late: false,
        isHandOut: false,
      })),
      bracket: rounds && { rounds, bots: names.map((_, bot) => numberOf.get(bot) as number) },
      excluded,
      maps: manifest.settings.maps.map(mapName),
    };
    fs.writeFileSync(path.join(draft, INDEX), formatPage(page), { flush: true });
  });
  const pages = [{ file: path.join(request.out, INDEX) }];
  return {
    kind: 'site',
    pages,
    games: games.length - unreadable.length,
    warnings: contestWarnings(folder, unreadable),
  };
}
