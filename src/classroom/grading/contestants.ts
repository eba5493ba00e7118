import type { GameResult } from '../../engine/contest/result.js';
import type { Standing } from '../../engine/contest/standings.js';
import { formatRanges, gistOf } from '../../engine/contest/wording.js';
import { InputError } from '../../engine/errors.js';
import { listOf } from '../../engine/text.js';
import type { Student } from '../../repository/student.js';
import { TournamentFolder } from '../../repository/tournaments/folder.js';
import { FILES } from '../../repository/tournaments/layout.js';
import { parseItemName } from '../downloads/names.js';
import type { Person } from '../rosters/roster.js';

/** A bot in the results, ranked or excluded. */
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

function requireConnected(folder: TournamentFolder): void {
  const apart = folder.unconnected();
  if (apart.length === 0) return;
  throw new InputError(
    `${folder.path}: no chain of games connects ${listOf(apart)} with the others, so their ratings cannot be compared; ` +
      'name the missing bots with tournament --amend, or add --games',
  );
}

function requireNoDoubt(folder: TournamentFolder): void {
  const isInDoubt = ({ bots, seats }: GameResult): boolean =>
    seats.some(({ fault }, seat) => fault?.isInDoubt && !folder.manifest.bots[bots[seat]].replaced);
  const games = folder
    .results()
    .filter(isInDoubt)
    .map(({ game }) => game)
    .sort((a, b) => a - b);
  if (games.length === 0) return;
  throw new InputError(
    `${folder.path}: a timeout may be the machine's fault in game ${formatRanges(games, 20)}. ` +
      `Delete those rows from ${FILES.games} and resume on a quiet machine. If the bot is to blame, delete "in doubt" there instead.`,
  );
}

/** A bot that was named after a site's file has the student's id in its name. */
function studentIn(name: string): Student | undefined {
  return parseItemName(name)?.student;
}

export function contestantsOf(folder: TournamentFolder): Contestant[] {
  const { manifest } = folder;
  const ranked = folder.standings().map((standing): Contestant => {
    const { name, student, origin, contentHash, isHandOut } = manifest.bots[standing.bot];
    const neverPlayed = standing.games > 0 && standing.faults === standing.games && standing.averagePoints === 0;
    const failure = neverPlayed ? 'it crashed or timed out in every game, without a point' : undefined;
    return {
      name,
      student: student ?? studentIn(name),
      standing,
      failure,
      isBundled: origin.kind === 'bundled',
      work: contentHash,
      isHandOut,
    };
  });
  const idsThatPlayed = new Set(ranked.map(({ student }) => student?.id));
  const excluded = manifest.leftOut.map(({ name, student, reason, candidates }): Contestant => {
    const byName = studentIn(name);
    const own = student ?? (idsThatPlayed.has(byName?.id) ? undefined : byName);
    idsThatPlayed.add(own?.id);
    return {
      name,
      student: own,
      isBundled: false,
      ...(candidates ? { isUndecided: true } : { failure: gistOf(reason) }),
    };
  });
  return [...ranked, ...excluded];
}

/** Refuses results that cannot carry grades. */
export function readClassResults(place: string): ClassResults {
  const folder = new TournamentFolder(place);
  requireFinished(folder);
  requireConnected(folder);
  requireNoDoubt(folder);
  return { path: place, contestants: contestantsOf(folder), games: folder.results(), ownFiles: Object.values(FILES) };
}
