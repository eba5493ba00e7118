import type { GameResult } from '../../engine/contest/result.js';
import type { Standing } from '../../engine/contest/standings.js';
import { gistOf } from '../../engine/contest/wording.js';
import { InputError } from '../../engine/errors.js';
import type { Student } from '../../repository/student.js';
import { TournamentFolder } from '../../repository/tournaments/folder.js';
import { FILES } from '../../repository/tournaments/layout.js';
import { parseItemName } from '../downloads/names.js';
import type { Person } from '../rosters/roster.js';

/** A bot in the results, ranked or left out. */
export interface Contestant extends Person {
  readonly standing?: Standing;
  /** Why it could not play, and so gets 0. */
  readonly failure?: string;
  readonly isBundled: boolean;
  /** Equal for submissions with the same files and program. */
  readonly work?: string;
  /** It is nothing but what the teacher handed out. */
  readonly isHandOut?: boolean;
  /** It holds several programs, and nobody has said which is the bot. */
  readonly isUndecided?: boolean;
}

/** All that grading knows of a results folder. */
export interface ClassResults {
  readonly path: string;
  readonly contestants: readonly Contestant[];
  readonly games: readonly GameResult[];
  /** The names of the files that a tournament writes there. */
  readonly ownFiles: readonly string[];
}

function requireFinished({ format, path, manifest, isFinished, played, total }: TournamentFolder): void {
  if (!format.amend) throw new InputError(`${path}: this is a ${format.noun}, and grades come from a tournament`);
  if (isFinished) return;
  if (manifest.settings.shard)
    throw new InputError(`${path}: this is one shard of an unfinished tournament; merge the shards first`);
  throw new InputError(
    `${path}: the tournament is unfinished, with ${played} of ${total} games played; resume it first`,
  );
}

/** Release 1.0 named a bot after the site's file, and so kept the student's id in its name. */
function studentIn(name: string): Student | undefined {
  return parseItemName(name)?.student;
}

export function contestantsOf(folder: TournamentFolder): Contestant[] {
  const { manifest } = folder;
  const ranked = folder.standings().map((standing): Contestant => {
    const { name, student, fingerprint, entry } = manifest.bots[standing.bot];
    const neverPlayed = standing.games > 0 && standing.faults === standing.games && standing.averagePoints === 0;
    const failure = neverPlayed ? 'it crashed or timed out in every game, without a point' : undefined;
    return {
      name,
      student: student ?? studentIn(name),
      standing,
      failure,
      isBundled: fingerprint.startsWith('bundled '),
      work: `${fingerprint} ${entry}`,
    };
  });
  const idsThatPlayed = new Set(ranked.map(({ student }) => student?.id));
  const leftOut = manifest.leftOut.map(({ name, student, reason }): Contestant => {
    const byName = studentIn(name);
    const own = student ?? (idsThatPlayed.has(byName?.id) ? undefined : byName);
    idsThatPlayed.add(own?.id);
    return { name, student: own, failure: gistOf(reason), isBundled: false };
  });
  return [...ranked, ...leftOut];
}

/** Refuses results that cannot carry grades. */
export function readClassResults(place: string): ClassResults {
  const folder = new TournamentFolder(place);
  requireFinished(folder);
  return { path: place, contestants: contestantsOf(folder), games: folder.results(), ownFiles: Object.values(FILES) };
}
