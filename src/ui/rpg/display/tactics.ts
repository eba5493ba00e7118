import { ENEMY_HEAL_PERCENT, HABITS, INTENT_POWER, type Intent } from '../../../engine/rpg/fight/habits.js';
import { GUARDED_PERCENT, MOVES, type MoveName, OFF_BALANCE_PERCENT } from '../../../engine/rpg/fight/moves.js';
import { EDGE_PERCENT, FIGHT_ROLES, type FightRole, ROLE_RULES } from '../../../engine/rpg/fight/roles.js';
import { missionStatsOf, roleOf } from '../../../engine/rpg/mission/census.js';
import { statsOf } from '../../../engine/rpg/stats.js';
import type { Monster, World } from '../../../engine/rpg/world.js';
import type { App } from '../../app.js';
import { type Span, styled, type Text, Theme } from '../../terminal/style.js';
import type { Binding } from '../../view.js';
import { Notice } from '../../widgets/notice.js';
import { fact } from './cards.js';

const ROLE_LOOKS: Record<FightRole, { name: string; mark: string; colour: number }> = {
  striker: { name: 'Striker', mark: '▲', colour: 203 },
  giant: { name: 'Giant', mark: '◆', colour: 35 },
  wall: { name: 'Wall', mark: '■', colour: 39 },
};

/** An effect fits the bottom border of the list of moves. */
export const MOVE_TEXTS: Record<MoveName, { name: string; effect: string }> = {
  attack: { name: 'Attack', effect: 'a plain blow' },
  guard: { name: 'Guard', effect: `stops ${100 - GUARDED_PERCENT}% of a blow` },
  pierce: { name: 'Pierce', effect: `${MOVES.pierce.power}% damage, even through a guard` },
  stomp: { name: 'Stomp', effect: `${MOVES.stomp.power}%; stops a wind-up, heal or switch` },
  counter: { name: 'Counter', effect: 'guards, and returns the blow' },
};

export const INTENT_NAMES: Record<Intent, string> = {
  attack: 'attack',
  'wind-up': 'wind up',
  heavy: 'heavy blow',
  guard: 'guard',
  heal: 'heal',
  switch: 'switch',
};

export function roleMark(role: FightRole): Span {
  return styled(ROLE_LOOKS[role].mark, { fg: ROLE_LOOKS[role].colour });
}

export function roleName(role: FightRole): Span {
  const { mark, name, colour } = ROLE_LOOKS[role];
  return styled(`${mark} ${name}`, { fg: colour });
}

/** Lines for a monster's card: its role, and its stats in the mission where those differ. */
export function roleFacts(world: World, monster: Monster): Text[] {
  const [own, { atk, def, hp }] = [statsOf(monster), missionStatsOf(world, monster)];
  const isSame = own.atk === atk && own.def === def && own.hp === hp;
  const scaled = styled(`In the mission: ATK ${atk}, DEF ${def}, HP ${hp}`, Theme.muted);
  return [fact('Role', roleName(roleOf(world, monster.species))), ...(isSame ? [] : [scaled])];
}

function tacticsPage(): Text[] {
  const roles = FIGHT_ROLES.map((role): Text => {
    const { beats, signature } = ROLE_RULES[role];
    const { name, effect } = MOVE_TEXTS[signature];
    return [roleName(role), ' beats ', roleName(beats), `. ${name}: ${effect}.`];
  });
  const habits = Object.entries(HABITS).filter(([, steps]) => steps.length > 1);
  return [
    ...roles,
    `The better role deals ${EDGE_PERCENT.strong}% and takes ${EDGE_PERCENT.weak}%. These moves recharge in ${MOVES.pierce.recharge} turns.`,
    '',
    `You move first; then the enemy does what it showed. A heavy blow does ${INTENT_POWER.heavy}%. Guard ${MOVE_TEXTS.guard.effect}, and after a heavy one your next blow does ${OFF_BALANCE_PERCENT}%. An enemy heals ${ENEMY_HEAL_PERCENT}%. Switch or heal when no blow is coming.`,
    '',
    ...habits.map(
      ([name, steps]): Text => [
        styled(name.padEnd(10), Theme.title),
        steps.map((step) => INTENT_NAMES[step]).join(', '),
      ],
    ),
  ];
}

export function tacticsKey(app: App): Binding {
  const run = (): void => app.push(new Notice('Tactics', tacticsPage(), () => app.pop()));
  return { keys: ['i'], hint: 'tactics', help: "roles, moves and the enemies' patterns", run };
}
