import { parseItemName } from '../classroom/downloads/names.js';
import { SITES } from '../classroom/sites/index.js';
import type { Match } from '../engine/bomber/match.js';
import { plural } from '../engine/text.js';
import type { MatchFile } from '../repository/recordings/reader.js';
import type { Student } from '../repository/student.js';
import { writePage } from './destination.js';
import { formatPage } from './document.js';
import { hiderOf } from './hide.js';
import { PAGE_LOG_MEGABYTES, packMatch } from './pack.js';
import { seatAliases } from './privacy.js';
import type { ExportRequest, ExportResult } from './request.js';

function cutWarning(lines: number): string[] {
  return lines > 0
    ? [
        `a page holds ${PAGE_LOG_MEGABYTES} MB of logs, so the oldest ${plural(lines, 'line')} of the longest are not in it`,
      ]
    : [];
}

/** A bot that was named by its place in a download has an id in its name. A form that `run_1_2_b` has too proves nothing. */
function studentIn(name: string): Student | undefined {
  const student = parseItemName(name)?.student;
  return student && !SITES[student.site].download?.isLoose ? student : undefined;
}

/** `source` gives the logs. */
export function exportMatch(
  match: Match,
  source: Pick<MatchFile, 'logs'> | undefined,
  request: ExportRequest,
): ExportResult {
  const { out, anonymous, logs = true } = request;
  const seats = [...match.shownNames.keys()];
  const students = match.shownNames.map(studentIn);
  const ids = students.flatMap((student) => student?.id ?? []);
  const names = match.shownNames.map((name, seat) => (anonymous ? `Bot ${seat}` : (students[seat]?.name ?? name)));
  const clean = hiderOf({
    names: seatAliases(match, names, anonymous ? seats : []),
    ids,
  });
  const { packed, cut } = packMatch(match, names, {
    logs: logs ? { seats, read: () => source?.logs() ?? [], clean } : undefined,
  });
  const { title = names.length > 4 ? `A match of ${names.length} bots` : names.join(' vs ') } = request;
  writePage(out, formatPage({ kind: 'match', title, match: packed }), 'public');
  const warnings = [
    ...cutWarning(cut),
    ...(match.finished ? [] : [`the match is not finished, and plays up to turn ${match.timeline.turns}`]),
  ];
  return { kind: 'match', pages: [{ file: out }], games: 1, warnings };
}
