import path from 'node:path';
import type { Match } from '../engine/bomber/match.js';
import { plural } from '../engine/text.js';
import type { MatchFile } from '../repository/recordings/reader.js';
import { TournamentFolder } from '../repository/tournaments/folder.js';
import { manifestText } from '../repository/tournaments/open.js';
import { writePage } from './destination.js';
import { formatPage } from './document.js';
import { type Hide, hiderOf } from './hide.js';
import { spellingsOfSeat, studentIn } from './names.js';
import { PAGE_LOG_MEGABYTES, packMatch } from './pack.js';
import { PublicContest } from './public-contest.js';
import type { ExportRequest, ExportResult } from './request.js';

function cutWarning(lines: number): string[] {
  return lines > 0
    ? [
        `a page holds ${PAGE_LOG_MEGABYTES} MB of logs, so the oldest ${plural(lines, 'line')} of the longest are not in it`,
      ]
    : [];
}

interface Cast {
  /** By seat. */
  readonly names: readonly string[];
  readonly clean: Hide;
  /** It holds what students' bots printed. */
  readonly isOfClass: boolean;
}

/** A game that lies in its contest's folder names the bots as that contest's site does. */
function castInContest(match: Match, recording: string, request: ExportRequest): Cast | undefined {
  const place = path.resolve(recording, '..', '..');
  if (!match.setup.inContest || manifestText(place) === undefined) return undefined;
  const folder = new TournamentFolder(place);
  const bots = folder.results().find(({ game }) => folder.recordingOf(game) === path.resolve(recording))?.bots;
  if (!folder.manifest.bots.some(({ alias }) => alias)) return undefined;
  // One that is still being played has no result to tell who is who.
  if (!bots) return { ...castOf(match, !request.names), isOfClass: true };
  const contest = new PublicContest(folder, request);
  return {
    names: bots.map((bot) => contest.names[bot]),
    clean: contest.hiderFor(undefined, { match, bots }),
    isOfClass: true,
  };
}

function castOf(match: Match, anonymous: boolean = false): Cast {
  const students = match.shownNames.map(studentIn);
  const names = match.shownNames.map((name, seat) => (anonymous ? `Bot ${seat}` : (students[seat]?.name ?? name)));
  const replaced = names.flatMap((name, seat) => spellingsOfSeat(match, seat).map((used) => [used, name] as const));
  const ids = students.flatMap((student) => student?.id ?? []);
  return { names, clean: hiderOf({ names: new Map(anonymous ? replaced : []), ids }), isOfClass: false };
}

/** `source` gives the logs, and `recording` is where it lies. */
export function exportMatch(
  match: Match,
  source: Pick<MatchFile, 'logs'> | undefined,
  request: ExportRequest,
  recording?: string,
): ExportResult {
  const { out, logs = true } = request;
  const seats = [...match.shownNames.keys()];
  const { names, clean, isOfClass } =
    (recording && castInContest(match, recording, request)) || castOf(match, request.anonymous);
  const { packed, cut } = packMatch(match, names, {
    logs: logs ? { seats, read: () => source?.logs() ?? [], clean } : undefined,
  });
  const { title = names.length > 4 ? `A match of ${names.length} bots` : names.join(' vs ') } = request;
  writePage(out, formatPage({ kind: 'match', title, match: packed }), isOfClass && logs ? 'private' : 'public');
  const warnings = [
    ...cutWarning(cut),
    ...(match.finished ? [] : [`the match is not finished, and plays up to turn ${match.timeline.turns}`]),
  ];
  return { kind: 'match', pages: [{ file: out }], games: 1, warnings };
}
