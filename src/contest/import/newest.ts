import fs from 'node:fs';
import { orElse } from '../../classroom/submissions/plain.js';
import { InputError } from '../../engine/errors.js';
import { listFolder } from '../../referee/launch/sources/listing.js';
import { isFile, pathsIn } from '../../repository/files.js';
import { compareAttempts, studentKey } from '../../repository/student.js';
import type { Roster } from '../../repository/tournaments/manifest.js';
import type { Arrival } from './arrivals.js';

// Newer work wins, whatever the order in which downloads are named.

/** Copying a folder gives its files dates that differ a little, and mean nothing. */
const SAME_TIME_MS = 120_000;
/** Of work that has no files. */
export const NO_FINGERPRINT = 'none';

type Attempt = Pick<Arrival, 'student' | 'label' | 'spec' | 'work'>;

export function fingerprintOf({ work }: Pick<Arrival, 'work'>): string {
  return work instanceof InputError ? NO_FINGERPRINT : work.fingerprint;
}

/** As the download dates it. The dates within a student's archive are by another clock, and may be any. */
function timeOf({ spec }: Attempt): number {
  const times = pathsIn(spec)
    .flatMap((place) => (isFile(place) ? place : orElse([], () => listFolder(place).files)))
    .map((file) => fs.statSync(file).mtimeMs);
  return times.length > 0 ? times.reduce((a, b) => Math.max(a, b)) : Number.NaN;
}

/** A browser calls the second download of a name `download (1).zip`. */
function copyNumberOf({ label = '' }: Attempt): { rest: string; number: number } {
  const [mark = '', number = 0] = / ?\((\d+)\)(?=(\.\w+)*[\\/])/.exec(label) ?? [];
  return { rest: label.replace(mark, ''), number: Number(number) };
}

/** By the site's own stamps, then by the files' dates, then by the browser's number, and else the one named later. */
function isNewer(later: Attempt, earlier: Attempt): boolean {
  const bySite = later.student && earlier.student ? compareAttempts(later.student, earlier.student) : 0;
  const lead = timeOf(later) - timeOf(earlier);
  const [one, other] = [copyNumberOf(later), copyNumberOf(earlier)];
  return (
    (bySite || (Math.abs(lead) > SAME_TIME_MS && lead) || (one.rest === other.rest && one.number - other.number) || 1) >
    0
  );
}

/** A student who is in two downloads plays with the newer work. */
export function newestOfEach<One extends Attempt>(
  attempts: readonly One[],
): { newest: One[]; losers: { loser: One; winner: One }[] } {
  const byStudent = new Map<string, One>();
  for (const one of attempts) {
    const rival = one.student && byStudent.get(studentKey(one.student));
    if (one.student && (!rival || isNewer(one, rival))) byStudent.set(studentKey(one.student), one);
  }
  const winnerOver = (one: One): One => (one.student && byStudent.get(studentKey(one.student))) ?? one;
  return {
    newest: attempts.filter((one) => winnerOver(one) === one),
    losers: attempts.flatMap((one) => (winnerOver(one) === one ? [] : { loser: one, winner: winnerOver(one) })),
  };
}

/** Whether a class brings work that the contest has already seen replaced. That comes back only when it alone is named. */
export function isOutdated(arrival: Arrival, { bots, leftOut, superseded }: Roster): boolean {
  const isOwn = ({ name }: { name: string }): boolean => name === arrival.name;
  const current = leftOut.find(isOwn) ?? bots.findLast((bot) => isOwn(bot) && !bot.replaced);
  const fingerprint = fingerprintOf(arrival);
  if (!arrival.isInClass || !current || current.fingerprint === fingerprint) return false;
  const bySite = arrival.student && current.student ? compareAttempts(arrival.student, current.student) : 0;
  if (bySite !== 0) return bySite < 0;
  return [...bots, ...superseded].some((earlier) => isOwn(earlier) && earlier.fingerprint === fingerprint);
}
