import type { Match } from '../engine/bomber/match.js';
import { plural } from '../engine/text.js';
import type { MatchFile } from '../repository/recordings/reader.js';
import { writePage } from './destination.js';
import { formatPage } from './document.js';
import { PAGE_LOG_MEGABYTES, packMatch } from './pack.js';
import { replacerOf, seatAliases, withoutPaths } from './privacy.js';
import type { ExportRequest, ExportResult } from './request.js';

function cutWarning(lines: number): string[] {
  return lines > 0
    ? [
        `a page holds ${PAGE_LOG_MEGABYTES} MB of logs, so the oldest ${plural(lines, 'line')} of the longest were left out`,
      ]
    : [];
}

/** `source` gives the logs. */
export function exportMatch(
  match: Match,
  source: Pick<MatchFile, 'logs'> | undefined,
  request: ExportRequest,
): ExportResult {
  const { out, anonymous, logs = true } = request;
  const seats = [...match.shownNames.keys()];
  const names = match.shownNames.map((name, seat) => (anonymous ? `Bot ${seat}` : withoutPaths(name)));
  const rename = replacerOf(seatAliases(match, names, anonymous ? seats : []));
  const clean = (text: string): string => rename(withoutPaths(text));
  const { packed, cut } = packMatch(match, names, {
    logs: logs ? { seats, read: () => source?.logs() ?? [], clean } : undefined,
  });
  const { title = names.length > 4 ? `A match of ${names.length} bots` : names.join(' vs ') } = request;
  writePage(out, formatPage({ kind: 'match', title, match: packed }));
  const warnings = [
    ...cutWarning(cut),
    ...(match.finished ? [] : [`the match is not finished, and plays up to turn ${match.timeline.turns}`]),
  ];
  return { kind: 'match', pages: [{ file: out }], games: 1, warnings };
}
