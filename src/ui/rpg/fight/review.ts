import type { Fighter } from '../../../engine/rpg/fight/fighter.js';
import type { Mistake } from '../../../engine/rpg/fight/review.js';
import { costliestMove } from '../../../engine/rpg/fight/review.js';
import type { Decision, Joined, TurnMove } from '../../../engine/rpg/state.js';
import { nameOf } from '../../../engine/rpg/world.js';
import { inBackground } from '../../background.js';
import type { Text } from '../../terminal/style.js';
import { styled, Theme } from '../../terminal/style.js';
import { fit } from '../../widgets/text.js';
import { pictureOf } from '../art/pictures.js';
import type { Card } from '../display/cards.js';
import { RPG_KEYS } from '../display/keys.js';
import { percentText } from '../display/odds.js';
import { INTENT_NAMES, MOVE_TEXTS } from '../display/tactics.js';
import { shortened } from '../display/wording.js';
import { openBrowser } from '../shell/browser.js';
import type { Session } from '../shell/session.js';
import { fighterLine } from './roster.js';

interface Exits {
  goOn(): void;
  practise(before: Joined): void;
}

const HOW_TO_PLAY_WELL = 'In a fight, w shows my move. 1, 2 and 3 switch to a monster with the edge.';

function moveText({ mission, player }: Joined, move: TurnMove): string {
  if (move.type === 'potion') return nameOf(move.potion);
  if (move.type === 'throw') return nameOf('monster_ball');
  if (move.type !== 'switch') return MOVE_TEXTS[move.type].name;
  const name = shortened(mission?.teams.player[move.slot].species.name ?? '', 16);
  return `${player.hp > 0 ? 'Switch to' : 'Send in'} ${name}`;
}

function mistakeLines({ before, move, odds, better, betterOdds }: Mistake): Text[] {
  const line = (label: string, what: TurnMove, percent: number): Text => [
    ...fit(label, 12),
    ...fit(styled(moveText(before, what), Theme.strong), 28),
    ...fit(percentText(percent), 5, 'right'),
  ];
  return [
    `Turn ${before.turn + 1} cost most. Your chance after each move, playing well from there:`,
    '',
    line('You played', move, odds),
    line('Better', better, betterOdds),
    '',
    HOW_TO_PLAY_WELL,
  ];
}

function positionCard({ turn, mission, player, enemy, intent }: Joined): Card {
  const line = (fighter: Fighter): Text => fighterLine(fighter, fighter === player || fighter === enemy);
  const lines = [
    ...(mission?.teams.player ?? []).map(line),
    styled('against', Theme.muted),
    line(enemy),
    `Next: ${INTENT_NAMES[intent]}`,
  ];
  return { title: `Turn ${turn + 1}`, picture: pictureOf(enemy.species), lines };
}

function showReview(session: Session, start: Joined, mistake: Mistake | undefined, { goOn, practise }: Exits): void {
  const before = mistake?.before ?? start;
  session.navigation.toMenu();
  openBrowser(session, {
    title: 'After the loss',
    heading: 'What now?',
    rows: () => [
      { label: 'Go on', run: goOn },
      { label: `Try again from turn ${before.turn + 1}, for practice`, run: () => practise(before) },
    ],
    columns: [{ title: '', cell: ({ label }) => label }],
    card: () => positionCard(before),
    briefing: () =>
      mistake
        ? mistakeLines(mistake)
        : [
            'No single move lost this fight. It was the dice, a team too weak, or many small losses of HP.',
            '',
            HOW_TO_PLAY_WELL,
          ],
    choose: { hint: 'choose', run: ({ run }) => run() },
    bindings: () => [{ ...RPG_KEYS.tryAgain, run: () => practise(before) }],
    back: { hint: 'go on', run: goOn },
  });
}

/** Shows the turn that cost most in a lost fight, and offers to play on from there. */
export function openReview(session: Session, decisions: readonly Decision[], exits: Exits): void {
  const looking = inBackground(costliestMove(decisions), new AbortController().signal);
  session.app.waitFor(
    looking.then((mistake) => showReview(session, decisions[0].before, mistake, exits)),
    'Agent P is going over the fight…',
  );
}
