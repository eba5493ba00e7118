import type { Fighter } from '../../../engine/rpg/fighter.js';
import type { Fight, GameEvent, Side } from '../../../engine/rpg/state.js';
import { nameOf } from '../../../engine/rpg/world.js';
import { styled, type Text, Theme } from '../../terminal/style.js';
import { coins, shortened } from '../wording.js';

/** The fighters on the screen, which trail the engine's while events play. */
export type Cast = Record<Side, Fighter>;

function opponentOf(side: Side): Side {
  return side === 'player' ? 'enemy' : 'player';
}

/** The lines of the log for an event, given the fighters as they stood before it. */
export function narrate(event: GameEvent, cast: Cast, kind: Fight['kind']): Text[] {
  const called = (side: Side, fighter: Fighter = cast[side]): string =>
    `${side === 'player' ? '' : kind === 'battle' ? 'Wild ' : 'Enemy '}${shortened(fighter.species.name)}`;
  switch (event.type) {
    case 'entered': {
      const name = called(event.side, event.fighter);
      return [event.side === 'player' ? `Go, ${name}!` : `${name} appears, at level ${event.fighter.level}.`];
    }
    case 'hit': {
      const damage = styled(String(event.damage), { ...(event.side === 'enemy' ? Theme.good : Theme.bad), bold: true });
      const fall = event.fighter.hp === 0 ? [`${called(event.side)} faints.`] : [];
      return [[`${called(opponentOf(event.side))} hits for `, damage, '.'], ...fall];
    }
    case 'drank': {
      const healed = event.potion === 'healing' ? `: +${event.fighter.hp - cast[event.side].hp} HP` : '';
      return [`${called(event.side)} drinks a ${nameOf(event.potion).toLowerCase()}${healed}.`];
    }
    case 'thrown':
      return [
        event.caught ? styled('Click! The ball holds.', Theme.good) : `${called('enemy')} breaks out of the ball.`,
      ];
    case 'paid':
      return [['You earn ', coins(event.oc), '.']];
    default:
      return [];
  }
}
