import { Random } from '../../random.js';
import { copyOf, NO_POTIONS, newFight } from '../fight/fight.js';
import type { Fighter } from '../fight/fighter.js';
import { copyFighter } from '../fight/fighter.js';
import type { HabitName } from '../fight/habits.js';
import { playWell } from '../fight/look-ahead.js';
import { AutoPlayer } from '../fight/play.js';
import { advantageOf, FIGHT_ROLES } from '../fight/roles.js';
import { censusOf } from '../mission/census.js';
import type { Blueprint } from '../mission/opponents.js';
import { builtOpponent } from '../mission/opponents.js';
import type { Fight, Joined, Mission } from '../state.js';
import { strengthOf } from '../stats.js';
import type { Run, Way, World } from '../world.js';
import { WAYS } from '../world.js';
import { rulesWith } from './charms.js';
import { expectedStrength } from './offers.js';
import { diceFor, FIGHTS_A_RUN, raised, recruitFighter } from './run.js';

/** A fight that a run can take next. The bold way is harder, and the monster that ends it gains a level. */
export interface RunWay {
  readonly way: Way | 'boss';
  readonly enemies: readonly Fighter[];
}

const BOLD_MIGHT = 1.6;

const EARLY: readonly HabitName[] = ['brawler', 'boxer', 'scrapper', 'medic'];
const LATE: readonly HabitName[] = [...EARLY, 'trickster', 'berserker'];

/** By fights won. `might` and `size` are as in the story; the team is measured as if it had that level. */
// biome-ignore format: a table
const STAGES = [
  { level: 1, might: 1.5, size: 1, count: 1, habits: EARLY },
  { level: 1, might: 1.44, size: 0.8, count: 2, habits: EARLY },
  { level: 2, might: 1.38, size: 0.8, count: 2, habits: EARLY },
  { level: 3, might: 1.31, size: 0.9, count: 2, habits: LATE },
  { level: 4, might: 1.25, size: 1, count: 2, habits: LATE },
  { level: 5, might: 1.19, size: 1, count: 2, habits: LATE },
  { level: 6, might: 1.12, size: 0.8, count: 3, habits: LATE },
  { level: 7, might: 1.16, size: 0.8, count: 3, habits: LATE },
  { level: 8, might: 1.2, size: 0.8, count: 3, habits: LATE },
  { level: 9, might: 1.58, size: 1, count: 3, habits: LATE },
];
const CHAMPION_SIZE = 1.5;
const OUTLOOK_TRIALS = 200;

function wayOf(world: World, run: Run, way: RunWay['way']): RunWay {
  const { level, might, size, count, habits } = STAGES[run.fightsWon];
  const dice = diceFor(run, 'ways', Number(way === 'bold'));
  const measure = expectedStrength(world, level);
  // The boss has every role, so that no draft meets it by luck.
  const roles =
    way === 'boss' ? dice.shuffled(FIGHT_ROLES) : Array.from({ length: count }, () => dice.pick(FIGHT_ROLES));
  const enemies = roles.map((role, place) => {
    const members = censusOf(world).byRole[role];
    const species = dice.pick(members.length > 0 ? members : world.species);
    const blueprint: Blueprint =
      way === 'boss' && place === count - 1
        ? { role, habit: 'champion', might, size: size * CHAMPION_SIZE }
        : { role, habit: dice.pick(habits), might: way === 'bold' ? might * BOLD_MIGHT : might, size };
    return builtOpponent(world, { species, level }, blueprint, measure);
  });
  return { way, enemies };
}

/** Two, but for the first fight and the boss. */
export function waysOf(world: World, run: Run): RunWay[] {
  if (run.fightsWon === FIGHTS_A_RUN - 1) return [wayOf(world, run, 'boss')];
  return (run.fightsWon === 0 ? WAYS.slice(0, 1) : WAYS).map((way) => wayOf(world, run, way));
}

/** The slot of the monster that does best against the first enemy. */
export function advisedLead(world: World, { team }: Run, { enemies }: RunWay): number {
  const values = team.map((recruit) => {
    const { stats, hp, role } = recruitFighter(world, recruit);
    return strengthOf({ ...stats, hp }) * advantageOf(role, enemies[0].role) ** 2;
  });
  return values.indexOf(Math.max(...values));
}

/** The fight down a way, with the monster in slot `lead` going first. The agent's potions stay at home. */
export function runFight(world: World, run: Run, { way, enemies }: RunWay, lead: number): Joined {
  const teams = { player: run.team.map((recruit) => recruitFighter(world, recruit)), enemy: enemies.map(copyFighter) };
  const mission: Mission = { target: { kind: 'expedition', way }, teams };
  const fight = newFight('mission', teams.enemy[0], { ...NO_POTIONS }, mission, rulesWith(run.charms));
  fight.player = teams.player[lead];
  return fight as Joined;
}

/** The share of the team's HP that is left, from 0 to 1. */
export function healthOf(team: readonly Fighter[]): number {
  return team.reduce((sum, { hp }) => sum + hp, 0) / team.reduce((sum, { stats }) => sum + stats.hp, 0);
}

/** In percent: the chance to win, and the team's HP after a usual win. */
export interface Outlook {
  readonly odds: number;
  readonly health: number;
}

/** With good play, and other dice than the run's. */
export function outlookOf(world: World, run: Run, way: RunWay, lead: number): Outlook {
  const [start, player] = [runFight(world, run, way, lead), new AutoPlayer(new Random(0))];
  // An edited save can hold a team in which nobody stands.
  if (start.player.hp === 0) return { odds: 0, health: 0 };
  const wins = Array.from({ length: OUTLOOK_TRIALS }, () => copyOf(start)).filter(
    (fight) => player.finish(fight, playWell) === 'won',
  );
  const health = wins.reduce((sum, { mission }) => sum + healthOf(mission?.teams.player ?? []), 0) / (wins.length || 1);
  return { odds: Math.round((100 * wins.length) / OUTLOOK_TRIALS), health: Math.round(100 * health) };
}

/** The run once it has won this fight. */
export function afterWin(world: World, run: Run, { mission, player, rules, turn }: Fight): Run {
  const { target, teams } = mission as Mission;
  const team = teams.player.map((fighter, slot) => {
    const { stats, hp } = fighter;
    const healed = hp > 0 ? Math.floor((stats.hp * rules.recovery) / 100) : 0;
    const recruit = { ...run.team[slot], damage: Math.max(0, stats.hp - hp - healed) };
    return fighter === player && 'way' in target && target.way === 'bold' ? raised(world, recruit) : recruit;
  });
  const fightsWon = run.fightsWon + 1;
  return { ...run, team, fightsWon, turns: run.turns + turn, state: fightsWon === FIGHTS_A_RUN ? 'won' : 'reward' };
}
