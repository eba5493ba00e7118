import type { PageSection, StudentPage } from '../../data.js';
import { element, type PageView, panel, paragraph, tableRow } from '../dom.js';
import { openPlaces } from './close-places.js';
import { gameLink, nextStepPanel } from './next-step.js';
import { RATING_NOTE, standingsTable } from './standings.js';

const LINKS_A_LINE = 3;

function sectionPanel({ title, lines }: PageSection): HTMLElement {
  const rows = lines.map(({ label, text, games }) => {
    const links = games.slice(0, LINKS_A_LINE).map((link) => gameLink(link));
    return tableRow([label, text, element('div', { class: 'players' }, ...links)], ['label', 'prose']);
  });
  return panel(title, 'report', element('table', {}, element('tbody', {}, ...rows)));
}

/** Games that went the same way share a line. */
function watchPanel(games: StudentPage['games']): HTMLElement {
  const items = [...new Set(games.map(({ note }) => note))].map((note) => {
    const links = games.filter((game) => game.note === note).flatMap((game) => [', ', gameLink(game)]);
    return element('li', {}, ...links.slice(1), `: ${note}`);
  });
  return panel('Games to watch', 'watch', element('ul', {}, ...items));
}

export function studentView({
  title,
  notes,
  standing,
  rankedBots,
  step,
  verdict,
  sections,
  games,
}: StudentPage): PageView {
  const place = standing && (standing.games > 0 ? `Rank ${standing.rank} of ${rankedBots}` : 'No game played yet');
  const root = element(
    'main',
    { class: 'lists' },
    element('header', {}, element('h1', {}, title), paragraph(place ?? undefined, 'place')),
    ...notes.map((note) => paragraph(note, 'muted')),
    step && nextStepPanel(step, games.find(({ game }) => game === step.link?.game)?.match),
    standing !== null &&
      panel(
        'Your place',
        'verdict',
        paragraph(verdict),
        paragraph(openPlaces(standing)),
        standingsTable([standing], ({ name }) => name),
        paragraph(RATING_NOTE, 'muted'),
      ),
    games.length > 0 && watchPanel(games),
    ...sections.map(sectionPanel),
  );
  return { root, listTitle: title };
}
