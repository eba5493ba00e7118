import type { CharmName } from '../../../engine/rpg/expedition/charms.js';
import { CHARMS } from '../../../engine/rpg/expedition/charms.js';
import type { Intent } from '../../../engine/rpg/fight/habits.js';
import { ENEMY_HEAL_PERCENT, HABITS, INTENT_POWER } from '../../../engine/rpg/fight/habits.js';
import type { MoveName } from '../../../engine/rpg/fight/moves.js';
import { MOVES, movesOf } from '../../../engine/rpg/fight/moves.js';
import type { FightRole } from '../../../engine/rpg/fight/roles.js';
import { EDGE_PERCENT, FIGHT_ROLES, ROLE_RULES } from '../../../engine/rpg/fight/roles.js';
import { USUAL_RULES } from '../../../engine/rpg/fight/rules.js';
import type { App } from '../../app.js';
import type { Span, Text } from '../../terminal/style.js';
import { styled, Theme } from '../../terminal/style.js';
import type { Binding } from '../../view.js';
import { Notice } from '../../widgets/notice.js';
import { RPG_KEYS } from './keys.js';

const ROLE_LOOKS: Record<FightRole, { name: string; mark: string; colour: number }> = {
  striker: { name: 'Striker', mark: '▲', colour: 203 },
  giant: { name: 'Giant', mark: '◆', colour: 35 },
  wall: { name: 'Wall', mark: '■', colour: 39 },
};

/** An effect fits the bottom border of the list of moves. No two moves of one role share a key. */
export const MOVE_TEXTS: Record<MoveName, { name: string; key: string; effect: string }> = {
  attack: { name: 'Attack', key: 'a', effect: 'a plain blow' },
  guard: { name: 'Guard', key: 'g', effect: `stops ${100 - USUAL_RULES.guarded}% of a blow` },
  pierce: { name: 'Pierce', key: 'x', effect: `${MOVES.pierce.power}% damage, even through a guard` },
  stomp: { name: 'Stomp', key: 'x', effect: `${MOVES.stomp.power}%; stops a wind-up, heal or switch` },
  counter: { name: 'Counter', key: 'x', effect: 'guards, and returns the blow' },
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

export function charmEffect(charm: CharmName): string {
  return CHARMS[charm].effect.replace('#', String(CHARMS[charm].value));
}

function tacticsPage(charms: readonly CharmName[]): Text[] {
  const roles = FIGHT_ROLES.map((role): Text => {
    const signatures = movesOf(role).filter((move) => MOVES[move].role);
    const texts = signatures.map((move) => ` ${MOVE_TEXTS[move].name}: ${MOVE_TEXTS[move].effect}.`);
    return [roleName(role), ' beats ', roleName(ROLE_RULES[role].beats), '.', ...texts];
  });
  const habits = Object.entries(HABITS).filter(([, steps]) => steps.length > 1);
  return [
    ...charms.map((charm): Text => [styled(`${CHARMS[charm].name}: `, Theme.good), charmEffect(charm)]),
    ...roles,
    `The better role deals ${EDGE_PERCENT.strong}% and takes ${EDGE_PERCENT.weak}%. These moves recharge in ${MOVES.pierce.recharge} turns.`,
    '',
    `You move first; then the enemy does what it showed. A heavy blow does ${INTENT_POWER.heavy}%. Guard ${MOVE_TEXTS.guard.effect}, and after a heavy one your next blow does ${USUAL_RULES.offBalance}%. An enemy heals ${ENEMY_HEAL_PERCENT}%. Switch or heal when no blow is coming. The doctor's monsters are boosted: they have far more ATK than yours, so the blows that you avoid decide a fight.`,
    '',
    ...habits.map(
      ([name, steps]): Text => [
        styled(name.padEnd(10), Theme.title),
        steps.map((step) => INTENT_NAMES[step]).join(', '),
      ],
    ),
  ];
}

export function tacticsKey(app: App, charms: readonly CharmName[] = []): Binding {
  const run = (): void => app.push(new Notice('Tactics', tacticsPage(charms), () => app.pop()));
  return { ...RPG_KEYS.tactics, run };
}
