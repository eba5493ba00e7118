import { STAGE_REWARDS } from '../../../engine/rpg/arena.js';
import type { Ending, Fight } from '../../../engine/rpg/state.js';
import { styled, type Text, Theme } from '../../terminal/style.js';
import { coins, shortened } from '../wording.js';
import type { Pause } from './playback.js';

const HEADLINES: Record<Ending, Text> = {
  won: styled('You won!', { ...Theme.good, bold: true }),
  caught: styled('Caught!', { ...Theme.good, bold: true }),
  lost: styled('You lost.', { ...Theme.bad, bold: true }),
  fled: styled('You got away.', Theme.strong),
};

/** What stands in place of the moves at the end of a stage or a fight. */
export function resultOf(pause: Pause, { kind, enemy, tally }: Fight): Text[] {
  if (pause.type === 'stage-won') {
    return [
      styled(`Stage ${pause.stage} won!`, { ...Theme.good, bold: true }),
      ['So far: ', coins(tally.reward)],
      ['The next stage pays ', coins(STAGE_REWARDS[pause.stage]), '.'],
      'HP and potions start afresh.',
    ];
  }
  const headline = HEADLINES[pause.ending];
  if (kind === 'arena') {
    return [
      headline,
      ['Total reward  ', coins(tally.reward)],
      `Stages won    ${tally.stagesWon} of ${STAGE_REWARDS.length}`,
      `Damage dealt  ${tally.dealt}`,
      `Damage taken  ${tally.taken}`,
    ];
  }
  if (pause.ending === 'won' && tally.reward === 0) return [headline, 'A chapter pays only once.'];
  if (pause.ending === 'caught')
    return [headline, `${shortened(enemy.species.name)} joins you, at level ${enemy.level}.`];
  return [
    headline,
    pause.ending === 'won' ? ['Reward: ', coins(tally.reward)] : 'It cost you no OC, and your monsters heal for free.',
  ];
}
