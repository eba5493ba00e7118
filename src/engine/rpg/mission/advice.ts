import type { Action } from '../actions.js';
import { arenaPayPerStage } from '../fight/odds.js';
import { upgradePrice } from '../laboratory.js';
import { byStrength } from '../stats.js';
import { type Monster, type Potion, TRAILS, type User, type World } from '../world.js';
import { enemiesOf, rewardOf, targetRefusal, teamSizeOf } from './encounters.js';
import { trailEncounter } from './forest.js';
import { goodPlayOdds, lineupFor, reachesOdds } from './prospects.js';
import { possibleSteps, type Step } from './steps.js';
import type { ForestTarget, Target } from './target.js';
import { bestLineup } from './team.js';

/** From these odds on, the briefing says to go. */
export const READY_PERCENT = 90;
/** A bounty is worth trying from these odds on. */
const FAIR_PERCENT = 65;
/** The most steps that a plan is followed for, to learn what it costs in all. */
const LONGEST_PLAN = 6;
/** A catch costs no OC, but takes as long as earning for this many fights. */
const FIGHTS_A_CATCH = 1.5;
/** What a potion adds to its monster's strength. It is gone after one fight, so its price counts several times. */
const POTION_GAINS: Record<Potion, number> = { healing: 0.15, strength: 0.05, resilience: 0.01 };
const POTION_PRICE_FACTOR = 6;
const SHOPPING_EFFORT = 300;

/** No step is advised that would take more earning than this, whatever a shop asks. */
const MAX_TO_EARN: Record<Step['type'], number> = { monster: 4000, potions: 500 };

/** The next thing to do for a step: a purchase or an upgrade, or a fight that catches the monster or earns the OC. */
export type Errand =
  Extract<Action, { type: 'buy' | 'upgrade' | 'arena' }> | { type: 'catch' | 'earn'; target: ForestTarget };

export interface MissionAdvice {
  readonly step: Step;
  /** With good play and the bag, once the step is taken. */
  readonly odds: number;
  readonly errand: Errand;
}

/** What a step takes, counted in OC. */
function effortOf(user: User, step: Step): number {
  if (step.type === 'potions') return POTION_PRICE_FACTOR * step.cost + SHOPPING_EFFORT;
  const fights = step.source.from === 'trail' ? FIGHTS_A_CATCH * step.source.tries : 0;
  return 1 + step.cost + fights * trailEncounter(user).pays;
}

/** The steps that add strength, with the most for its cost first. */
function promisingSteps(world: World, user: User, target: Target): Step[] {
  const { team, strength } = lineupFor(world, user, target);
  const [enemies, size] = [enemiesOf(world, user, target), teamSizeOf(user, target)];
  const gainOf = (step: Step): number =>
    step.type === 'potions'
      ? (strength / team.length) * step.quantity * POTION_GAINS[step.potion]
      : bestLineup(world, step.after, enemies, size).strength - strength;
  const isInReach = (step: Step): boolean => step.cost - user.oc <= MAX_TO_EARN[step.type];
  const rated = possibleSteps(world, user, team.length)
    .filter(isInReach)
    .map((step) => ({ step, value: gainOf(step) / effortOf(user, step) }));
  return rated
    .filter(({ value }) => value > 0)
    .sort((one, other) => other.value - one.value)
    .map(({ step }) => step);
}

/** A bounty that can be won, or else whichever of the arena and a trail pays more for a fight. */
function bestEarning(world: World, user: User): Errand {
  const payOf = (target: Target): number => rewardOf(world, user, target).pays;
  const bounties = TRAILS.map((trail): ForestTarget => ({ kind: 'bounty', trail })).filter(
    (one) => !targetRefusal(user, one),
  );
  const bounty = bounties
    .sort((one, other) => payOf(one) - payOf(other))
    .find((one) => goodPlayOdds(world, user, one) >= FAIR_PERCENT);
  if (bounty) return { type: 'earn', target: bounty };
  const trails = TRAILS.map((trail): ForestTarget => ({ kind: 'trail', trail }));
  const trail = trails.find((one) => goodPlayOdds(world, user, one) >= FAIR_PERCENT);
  const monster: Monster = byStrength(user.monsters)[0];
  return trail && payOf(trail) >= arenaPayPerStage(world, monster)
    ? { type: 'earn', target: trail }
    : { type: 'arena', monster };
}

function errandFor(world: World, user: User, step: Step): Errand {
  const paidFor = (price: number, errand: Errand): Errand => (price <= user.oc ? errand : bestEarning(world, user));
  if (step.type === 'potions') return paidFor(step.cost, { type: 'buy', goods: step.potion, quantity: step.quantity });
  const { source, monster } = step;
  if (source.from === 'trail') return { type: 'catch', target: { kind: 'trail', trail: source.trail } };
  if (source.from === 'shop') return paidFor(source.price, { type: 'buy', goods: monster.species, quantity: 1 });
  return paidFor(upgradePrice(monster) ?? 0, { type: 'upgrade', monster });
}

/** The OC that it takes to get ready by always taking the step that adds most for its cost. */
function costInSteps(world: World, first: Step, target: Target): number {
  let [step, cost]: [Step | undefined, number] = [first, 0];
  for (let taken = 0; step && taken < LONGEST_PLAN; taken++) {
    cost += step.cost;
    if (reachesOdds(READY_PERCENT, world, step.after, target)) return cost;
    [step] = promisingSteps(world, step.after, target);
  }
  return Number.POSITIVE_INFINITY;
}

/** Whether `step` is what is left of `plan`. A catch is planned anew each time, since another species may have come. */
function continues(plan: Step, step: Step): boolean {
  if (plan.type === 'potions' || step.type === 'potions') {
    return plan.type === 'potions' && step.type === 'potions' && plan.potion === step.potion;
  }
  const isSameGoal = plan.monster.species === step.monster.species && plan.level === step.level;
  return isSameGoal && step.source.from !== 'trail' && step.cost <= plan.cost;
}

/** The cheapest step that makes the team ready, unless several smaller ones do so for less: then the first of those. */
function cheapestOf(world: World, user: User, target: Target, steps: readonly Step[]): Step {
  const limit = costInSteps(world, steps[0], target);
  const byCost = steps
    .filter(({ cost }) => cost <= limit)
    .sort((one, other) => one.cost - other.cost || effortOf(user, one) - effortOf(user, other));
  return byCost.find(({ after }) => reachesOdds(READY_PERCENT, world, after, target)) ?? steps[0];
}

/** `plan` is the step that the agent has begun to follow, which stays the advice until it is done. None when nothing helps. */
export function adviceFor(world: World, user: User, target: Target, plan?: Step): MissionAdvice | undefined {
  const steps = promisingSteps(world, user, target);
  if (steps.length === 0) return undefined;
  const step = (plan && steps.find((one) => continues(plan, one))) ?? cheapestOf(world, user, target, steps);
  return { step, odds: goodPlayOdds(world, step.after, target), errand: errandFor(world, user, step) };
}
