import type { Fighter } from '../../../engine/rpg/fight/fighter.js';
import type { FightRole } from '../../../engine/rpg/fight/roles.js';
import { enemiesOf, rewardOf, teamSizeOf } from '../../../engine/rpg/mission/encounters.js';
import type { Target } from '../../../engine/rpg/mission/target.js';
import { TEAM_SIZE } from '../../../engine/rpg/mission/team.js';
import { ITEMS } from '../../../engine/rpg/world.js';
import { styled, type Text, Theme } from '../../terminal/style.js';
import { separated } from '../../widgets/text.js';
import { pictureOf } from '../art/pictures.js';
import { type Card, monsterName } from '../display/cards.js';
import { roleMark, roleName } from '../display/tactics.js';
import { coins, itemCount, shortened } from '../display/wording.js';
import type { Session } from '../shell/session.js';

function opponentLines(fighter: Fighter): Text[] {
  const { stats, hp, role, habit } = fighter;
  const figures = `  ATK ${stats.atk}  HP ${hp}${hp < stats.hp ? `/${stats.hp}` : ''}`;
  return [monsterName(fighter), ['  ', roleName(role as FightRole), `, ${habit}`], styled(figures, Theme.muted)];
}

/** The opponents' roles, in order of entry. */
export function roleMarksOf({ game, user }: Session, target: Target): Text {
  return separated(
    enemiesOf(game.world, user, target).map(({ role }) => roleMark(role as FightRole)),
    ' ',
  );
}

export function rewardText({ game, user }: Session, target: Target): Text {
  const { pays, gives } = rewardOf(game.world, user, target);
  const items = ITEMS.flatMap((item) => (gives[item] ? [itemCount(item, gives[item])] : []));
  return pays === 0
    ? 'Won already, so it pays nothing.'
    : [target.kind === 'trail' ? 'A knockout pays ' : 'Pays ', ...separated([coins(pays), ...items], ', '), '.'];
}

export function limitText({ user }: Session, target: Target): Text[] {
  const size = teamSizeOf(user, target);
  return size < TEAM_SIZE
    ? [styled(size === 1 ? 'For one monster alone.' : `For ${size} monsters at most.`, Theme.warning)]
    : [];
}

export function targetCard(session: Session, target: Target): Card {
  const enemies = enemiesOf(session.game.world, session.user, target);
  const picture = pictureOf(enemies[enemies.length - 1].species);
  if (target.kind !== 'trail') return { title: 'Against you', picture, lines: enemies.flatMap(opponentLines) };
  const tracks = enemies.map(({ species, role }): Text => [roleMark(role as FightRole), ` ${shortened(species.name)}`]);
  const lines = [
    `One of these, at level ${enemies[0].level}:`,
    ...tracks,
    '',
    styled('A catch keeps its level, and pays no OC.', Theme.muted),
  ];
  return { title: 'Fresh tracks', picture, pose: { tint: 240 }, lines };
}
