import { createHash } from 'node:crypto';
import { GENERATED } from '../../engine/bomber/generate.js';
import { requireSeats } from '../../engine/bomber/map.js';
import { DuelScore } from '../../engine/contest/duel.js';
import { duelPairing } from '../../engine/contest/schedule.js';
import { InputError } from '../../engine/errors.js';
import { enter } from './entrants.js';
import { playGame, readContestMaps } from './game.js';
import { StarvationWatch, safeJobs } from './jobs.js';
import { inParallel } from './parallel.js';

export interface DuelPlan {
  readonly bots: readonly [string, string];
  readonly maps: readonly string[];
  readonly games: number;
  readonly marginElo: number;
  readonly seed: number;
  readonly timeoutMs: number;
  readonly turnLimit: number;
  readonly sandbox: boolean;
  readonly jobs?: number;
}

export interface Duel {
  readonly names: readonly string[];
  readonly score: DuelScore;
  readonly warning?: string;
}

/** Plays pairs of games until the test decides. Games under way at that moment are dropped. */
export async function playDuel(plan: DuelPlan, onPair: (duel: Duel) => void): Promise<Duel> {
  const { games, marginElo, seed, timeoutMs, turnLimit, sandbox, jobs = safeJobs(2) } = plan;
  const maps = readContestMaps(plan.maps);
  for (const map of maps) if (map !== GENERATED) requireSeats(map, 2);
  const { entrants, leftOut } = await enter(
    plan.bots.map((spec) => ({ spec, isSubmission: false })),
    { sandbox },
  );
  if (leftOut.length > 0) throw new InputError(leftOut[0].reason);
  const names = entrants.map(({ name }) => name);
  const score = new DuelScore({ games, maps: maps.length, marginElo });
  const starvation = new StarvationWatch(jobs, 2, timeoutMs);
  const decided = new AbortController();
  const pairings = Array.from({ length: games - (games % 2) }, (_, index) => duelPairing(index + 1, maps.length, seed));
  await inParallel(pairings, jobs, decided.signal, async (pairing, stop) => {
    const game = await playGame({ entrants, maps, timeoutMs, turnLimit }, pairing, stop);
    if (!game || score.end) return;
    const { setup, timeline } = game.match;
    const digest = createHash('sha256')
      .update(JSON.stringify([setup.map.rows, timeline.moves]))
      .digest('base64');
    const counted = score.games;
    score.add({ result: game.result, digest });
    starvation.note(game.match);
    if (score.end) decided.abort();
    else if (score.games > counted) onPair({ names, score });
  });
  return { names, score, warning: starvation.warning() };
}
