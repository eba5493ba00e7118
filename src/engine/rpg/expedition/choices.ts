import { MAX_SEED } from '../../random.js';
import { isWholeNumber } from '../../whole-numbers.js';
import { enter } from '../fight/fight.js';
import { TEAM_SIZE } from '../mission/team.js';
import { pay } from '../purse.js';
import type { ActionPlan, Fight, FightEnding, Game, Refusal, RpgEvent } from '../state.js';
import { PROGRESSED, refuse } from '../state.js';
import type { Run, RunState, User, World } from '../world.js';
import { draftOffers, prizesOf, withPrize } from './offers.js';
import { bestRuns, diceFor, isOver, newRun, payFor, runUnderWay } from './run.js';
import { afterWin, runFight, waysOf } from './ways.js';

/** `offer` counts from 0 in what the run offers now, and `slot` in its team. */
export type RunChoice =
  | { type: 'start'; seed: number }
  | { type: 'draft'; offer: number }
  | { type: 'fight'; offer: number; slot: number }
  | { type: 'reward'; offer: number; slot: number }
  | { type: 'give-up' };

const NOT_OFFERED = refuse('unknown', 'That is not on offer.');

/** The kind of choice that a run under way waits for. */
export function awaitedChoice({ state, team }: Run): 'draft' | 'fight' | 'reward' {
  if (team.length < TEAM_SIZE) return 'draft';
  return state === 'reward' ? 'reward' : 'fight';
}

export function seedRefusal(seed: number): Refusal | undefined {
  return isWholeNumber(seed, 0, MAX_SEED)
    ? undefined
    : refuse('invalid', `A seed is a whole number from 0 to ${MAX_SEED}.`);
}

function change(run: Run, changes: Partial<Run>): RpgEvent[] {
  Object.assign(run, changes);
  return [PROGRESSED];
}

function endRun(user: User, run: Run, state: RunState): RpgEvent[] {
  run.state = state;
  user.runs = bestRuns(user.runs.filter(({ fightsWon }) => fightsWon > 0));
  const oc = payFor(run.fightsWon);
  return oc > 0 ? [PROGRESSED, pay(user, oc)] : [PROGRESSED];
}

/** Fleeing loses the run, as losing does. */
export function settleExpedition(world: World, user: User, fight: Fight, ending: FightEnding): RpgEvent[] {
  const run = runUnderWay(user) as Run;
  const events = change(run, ending === 'won' ? afterWin(world, run, fight) : { state: 'lost' });
  if (!isOver(run)) return events;
  fight.tally.reward = payFor(run.fightsWon);
  return endRun(user, run, run.state);
}

function planFight(game: Game, run: Run, offer: number, slot: number): ActionPlan {
  const way = waysOf(game.world, run)[offer];
  if (!way) return NOT_OFFERED;
  const fight = runFight(game.world, run, way, slot);
  if (fight.player.hp === 0) return refuse('useless', 'It has fainted.');
  return () => {
    fight.dice = diceFor(run, 'rolls');
    game.fight = fight;
    return [
      ...change(run, { state: 'fight' }),
      enter(fight, 'enemy', fight.enemy),
      enter(fight, 'player', fight.player),
    ];
  };
}

function planStart(user: User, seed: number): ActionPlan {
  if (runUnderWay(user)) return refuse('busy', 'Finish the run under way first, or give it up.');
  return (
    seedRefusal(seed) ??
    (() => {
      user.runs.push(newRun(seed));
      return [PROGRESSED];
    })
  );
}

export function planRunChoice(game: Game, user: User, choice: RunChoice): ActionPlan {
  const [{ world }, run] = [game, runUnderWay(user)];
  if (choice.type === 'start') return planStart(user, choice.seed);
  if (!run) return refuse('invalid', 'No run is under way.');
  if (choice.type === 'give-up') return () => endRun(user, run, 'lost');
  if (choice.type !== awaitedChoice(run)) return NOT_OFFERED;
  if (choice.type === 'draft') {
    const recruit = draftOffers(world, run)[choice.offer];
    return recruit ? () => change(run, { team: [...run.team, recruit] }) : NOT_OFFERED;
  }
  if (!run.team[choice.slot]) return refuse('unknown', 'You brought no such monster.');
  if (choice.type === 'fight') return planFight(game, run, choice.offer, choice.slot);
  const prize = prizesOf(world, run)[choice.offer];
  return prize ? () => change(run, { ...withPrize(world, run, prize, choice.slot), state: 'way' }) : NOT_OFFERED;
}
