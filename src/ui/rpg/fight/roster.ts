import { turnsToWait } from '../../../engine/rpg/fight/fight.js';
import type { Fighter } from '../../../engine/rpg/fight/fighter.js';
import { HABITS } from '../../../engine/rpg/fight/habits.js';
import { MOVES, movesOf } from '../../../engine/rpg/fight/moves.js';
import type { FightRole } from '../../../engine/rpg/fight/roles.js';
import type { Joined } from '../../../engine/rpg/state.js';
import type { Span, Text } from '../../terminal/style.js';
import { styled, Theme } from '../../terminal/style.js';
import { fit, separated } from '../../widgets/text.js';
import { INTENT_NAMES, MOVE_TEXTS, roleMark } from '../display/tactics.js';
import { shortened } from '../display/wording.js';

/** 26 cells wide. */
export function fighterLine({ species, role, hp, stats }: Fighter, isIn: boolean): Span[] {
  const name = styled(shortened(species.name), hp === 0 ? Theme.muted : isIn ? Theme.strong : {});
  return separated(
    [isIn ? '>' : ' ', roleMark(role as FightRole), fit(name, 12), fit(`${hp}/${stats.hp}`, 9, 'right')],
    ' ',
  );
}

function memberLine(fighter: Fighter, isIn: boolean, note: Text): Text {
  return separated([fighterLine(fighter, isIn), fighter.hp > 0 ? note : ''], ' ');
}

function patternOf({ habit, habitStep }: Fighter, isIn: boolean): Text {
  const steps = HABITS[habit];
  const shown = steps.map((step, at) => {
    const isNext = isIn && at === habitStep % steps.length;
    return isNext ? styled(`[${INTENT_NAMES[step]}]`, Theme.warning) : styled(INTENT_NAMES[step], Theme.muted);
  });
  return separated(shown, styled(', ', Theme.muted));
}

/** Both teams at a glance, for a terminal with room to spare. Nothing outside the mission. */
export function rosterOf(fight: Joined): Text[] {
  const { mission, player, enemy } = fight;
  if (!mission) return [];
  const chargeOf = (member: Fighter): Text => {
    const recharging = movesOf(member.role as FightRole).filter((move) => MOVES[move].recharge);
    const notes = recharging.map((move) => {
      const turns = turnsToWait(fight, member, move);
      return `${MOVE_TEXTS[move].name} ${turns > 0 ? `in ${turns}` : 'ready'}`;
    });
    return styled(notes.join(', '), Theme.muted);
  };
  return [
    ...mission.teams.player.map((one) => memberLine(one, one === player, chargeOf(one))),
    ...mission.teams.enemy.map((one) => memberLine(one, one === enemy, patternOf(one, one === enemy))),
  ];
}
