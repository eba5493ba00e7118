import { championOf, roundName, sidesOf, type TiePlace } from '../../../engine/contest/bracket.js';
import type { PageBracket } from '../../data.js';
import { formatAddress } from '../address.js';
import { type Child, element, panel } from '../dom.js';

const DECIDERS = { bye: 'A bye', wins: '', points: 'On points', seeding: 'By seeding' };

export interface BracketLinks {
  botLink(bot: number): HTMLElement;
  hasReplay(game: number): boolean;
}

function tieCard({ rounds, bots }: PageBracket, place: TiePlace, links: BracketLinks): HTMLElement {
  const tie = rounds[place.round][place.index];
  const sides = sidesOf(rounds, place).map((seed): Child => {
    if (seed === undefined) return !tie.decidedBy && element('div', { class: 'muted' }, 'Not known yet');
    return element(
      'div',
      { class: tie.winner === seed && 'won' },
      element('span', { class: 'muted', title: 'Seed' }, `${seed + 1}`),
      links.botLink(bots[seed]),
      element('span', { title: 'Wins' }, tie.games.length > 0 && `${tie.wins[tie.bots.indexOf(seed)]}`),
    );
  });
  const games = tie.games.map((game, index) =>
    links.hasReplay(game)
      ? element('a', { href: formatAddress({ game }), 'aria-label': `Game ${game}` }, `${index + 1}`)
      : element('span', {}, `${index + 1}`),
  );
  const decider = tie.decidedBy ? DECIDERS[tie.decidedBy] : '';
  const about = games.length > 0 ? `${decider && `${decider}. `}Games` : decider;
  return element(
    'li',
    {},
    element('div', { class: 'tie' }, ...sides, element('p', { class: 'muted' }, about, ...games)),
  );
}

/** A column for each round, in which each tie stands between the two that lead to it. */
export function bracketPanel(bracket: PageBracket, links: BracketLinks): HTMLElement {
  const { rounds, bots } = bracket;
  const column = (title: string, items: readonly Child[]): HTMLElement =>
    element('div', { class: 'round' }, element('h3', {}, title), element('ol', {}, ...items));
  const columns = rounds.map((ties, round) =>
    column(
      roundName(rounds, round),
      ties.map((_, index) => tieCard(bracket, { round, index }, links)),
    ),
  );
  const champion = championOf(rounds);
  const crown =
    champion !== undefined &&
    column('Winner', [element('li', {}, element('div', { class: 'tie champion' }, links.botLink(bots[champion])))]);
  return panel('Bracket', 'bracket', element('div', { class: 'scrolls' }, ...columns, crown));
}
