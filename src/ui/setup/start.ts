import { duelRequest } from '../../engine/contest/formats/duel.js';
import { roundRobinRequest } from '../../engine/contest/formats/round-robin.js';
import { InputError } from '../../engine/errors.js';
import { plural } from '../../engine/text.js';
import { DEFAULT_LIMITS, DEMO, type MatchPlan, watchedPaths } from '../../referee/plan.js';
import { pruneDuels } from '../../repository/tournaments/automatic-duels.js';
import { automaticFolder } from '../../repository/tournaments/recent.js';
import type { App } from '../app.js';
import { startMatch } from '../arena/open.js';
import { startContest } from '../contest/results.js';
import type { View } from '../view.js';
import { askChoice } from '../widgets/dialogs.js';
import type { Draft, Kind } from './draft.js';
import { keepLineup } from './lineups.js';

/** `spareSeed` is for a draft that has none. */
export function matchPlanOf(
  { bots, maps, seed, timeoutMs, turnLimit, stall, sandbox, entry }: Draft,
  spareSeed: number,
): MatchPlan {
  return {
    start: maps?.[0] ?? DEMO.start,
    bots,
    seed: seed ?? spareSeed,
    timeoutMs: timeoutMs ?? DEFAULT_LIMITS.timeoutMs,
    turnLimit: turnLimit ?? DEFAULT_LIMITS.turnLimit,
    stall,
    sandbox,
    entry,
  };
}

export interface Starting {
  readonly app: App;
  readonly spareSeed: number;
  /** A contest's screen takes its place. It stays under a match, for the next one. */
  readonly setup: View;
  onLeave(): void;
}

export function start(kind: Kind, draft: Draft, { app, spareSeed, setup, onLeave }: Starting): void {
  const { games, watch, ...plan } = draft;
  const { length } = draft.bots;
  if (kind === 'tournament') {
    if (length === 0 && !plan.amend) throw new InputError('Add the bots first, or a folder of submissions.');
    if (plan.amend && !plan.out) throw new InputError('To amend a tournament, give its Folder.');
    return startContest(app, { ...plan, format: roundRobinRequest(games) }, onLeave, setup);
  }
  if (length < 2) throw new InputError(`A ${kind} needs two bots. Add ${length === 0 ? 'them' : 'one more'} first.`);
  keepLineup(kind, draft);
  const match = matchPlanOf(draft, spareSeed);
  if (kind === 'match') return startMatch(app, match, watch ?? watchedPaths(match).length > 0);
  const removed = plan.out === undefined ? pruneDuels() : 0;
  const run = (): void =>
    startContest(
      app,
      { ...plan, out: plan.out ?? automaticFolder('duels'), format: duelRequest(games) },
      onLeave,
      setup,
    );
  if (removed === 0) return run();
  const loss = `To save room, ${plural(removed, 'recording')} of older duels had to go. Their results stay.`;
  askChoice(app, 'Before the duel', [loss], [{ label: 'Go on', run }]);
}
