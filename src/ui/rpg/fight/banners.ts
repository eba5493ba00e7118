import { substituteOf } from '../../../engine/rpg/fight/enemy.js';
import { edgeOf } from '../../../engine/rpg/fight/roles.js';
import type { Joined, Side } from '../../../engine/rpg/state.js';
import type { Text } from '../../terminal/style.js';
import { styled, Theme } from '../../terminal/style.js';
import { INTENT_NAMES, roleName } from '../display/tactics.js';

const EDGE_BANNERS = {
  strong: styled(' has the edge ', Theme.good),
  even: undefined,
  weak: styled(' weak against this role ', Theme.bad),
};

function intentBanner(fight: Joined): Text {
  const { intent, isEnemyOffBalance } = fight;
  const name = INTENT_NAMES[intent];
  const colour = intent === 'heavy' ? Theme.bad : intent === 'attack' ? Theme.warning : Theme.accent;
  const next = styled(` Next: ${intent === 'heavy' ? `${name.toUpperCase()}!` : name} `, {
    ...colour,
    bold: true,
    inverse: true,
  });
  const role = intent === 'switch' && substituteOf(fight)?.role;
  return [
    next,
    ...(role ? [' to ', roleName(role), ' '] : []),
    isEnemyOffBalance ? styled(' off balance ', Theme.good) : '',
  ];
}

/** What stands under each monster's feet in the mission: the enemy's intent, and how the roles compare. */
export function bannersOf(fight: Joined): Partial<Record<Side, Text>> {
  if (!fight.mission) return {};
  const edge = fight.player.hp > 0 ? EDGE_BANNERS[edgeOf(fight.player.role, fight.enemy.role)] : undefined;
  return { player: edge, enemy: intentBanner(fight) };
}
