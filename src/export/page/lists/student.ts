import type { PageLink, PageSection, StudentPage } from '../../data.js';
import { formatAddress } from '../address.js';
import { element, type PageView, panel, tableRow } from '../dom.js';
import { RATING_NOTE, standingsTable } from './standings.js';

const LINKS_A_LINE = 3;

function gameLink({ game, turn, note }: PageLink): HTMLElement {
  return element('a', { href: formatAddress({ game, turn }), title: note }, `Game ${game}`);
}

function sectionPanel({ title, lines }: PageSection): HTMLElement {
  const rows = lines.map(({ label, text, games }) =>
    tableRow(
      [label, text, element('div', { class: 'players' }, ...games.slice(0, LINKS_A_LINE).map(gameLink))],
      ['label', 'prose'],
    ),
  );
  return panel(title, 'report', element('table', {}, element('tbody', {}, ...rows)));
}

export function studentView({ title, notes, standing, rankedBots, verdict, sections, games }: StudentPage): PageView {
  const head = [
    element('header', {}, element('h1', {}, title)),
    ...notes.map((note) => element('p', { class: 'muted' }, note)),
  ];
  if (!standing) {
    const why = panel('Why this bot could not play', 'verdict', element('pre', {}, verdict));
    return { root: element('main', { class: 'lists' }, ...head, why) };
  }
  const watch = games.map((game) => element('li', {}, gameLink(game), `: ${game.note}`));
  const root = element(
    'main',
    { class: 'lists' },
    ...head,
    panel(
      'Your place',
      'verdict',
      element(
        'p',
        { class: 'place' },
        standing.games > 0 ? `Rank ${standing.rank} of ${rankedBots}` : 'No game played yet',
      ),
      element('p', {}, verdict),
      standingsTable([standing], ({ name }) => name),
      element('p', { class: 'muted' }, RATING_NOTE),
    ),
    watch.length > 0 && panel('Games to watch', 'watch', element('ul', {}, ...watch)),
    ...sections.map(sectionPanel),
  );
  return { root };
}
