import type { Joined } from '../../../engine/rpg/fight/fight.js';
import type { Fighter } from '../../../engine/rpg/fight/fighter.js';
import { HABITS } from '../../../engine/rpg/fight/habits.js';
import type { FightRole } from '../../../engine/rpg/fight/roles.js';
import { styled, type Text, Theme } from '../../terminal/style.js';
import { fit, separated } from '../../widgets/text.js';
import { INTENT_NAMES, roleMark } from '../display/tactics.js';
import { shortened } from '../display/wording.js';

function memberLine({ species, role, hp, stats }: Fighter, isIn: boolean, note: Text): Text {
  const name = styled(shortened(species.name), hp === 0 ? Theme.muted : isIn ? Theme.strong : {});
  return separated(
    [
      isIn ? '>' : ' ',
      roleMark(role as FightRole),
      fit(name, 12),
      fit(`${hp}/${stats.hp}`, 9, 'right'),
      hp > 0 ? note : '',
    ],
    ' ',
  );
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
export function rosterOf({ mission, player, enemy }: Joined): Text[] {
  if (!mission) return [];
  const chargeOf = ({ recharge }: Fighter): Text =>
    styled(`signature ${recharge > 0 ? `in ${recharge}` : 'ready'}`, Theme.muted);
  return [
    ...mission.teams.player.map((one) => memberLine(one, one === player, chargeOf(one))),
    ...mission.teams.enemy.map((one) => memberLine(one, one === enemy, patternOf(one, one === enemy))),
  ];
}
