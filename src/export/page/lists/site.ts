import { headToHead, type Meeting } from '../../../engine/contest/standings.js';
import type { SitePage } from '../../data.js';
import { formatAddress } from '../address.js';
import { element, type PageView, panel, paragraph, table, tableRow } from '../dom.js';
import { unpackGame } from '../unpack.js';
import type { Visit } from '../visit.js';
import { bracketPanel } from './bracket.js';
import { closePlaces, openPlaces } from './close-places.js';
import { gamesPanel, type ListedGame } from './games.js';
import { meetingCell, RATING_NOTE, standingsTable } from './standings.js';

const MOST_BOTS_IN_GRID = 16;
const MEETING_NOTE = 'the games that ended ahead-level-behind';

/** The lists of a tournament or a duel: for all bots, or for one. */
export class Site {
  private readonly games: ListedGame[];
  private readonly meetings: Map<number, Meeting>[];

  constructor(private readonly page: SitePage) {
    this.games = page.games.map((game) => ({ ...unpackGame(game), hasReplay: game[3] }));
    this.meetings = headToHead(page.names.length, this.games);
  }

  hasReplay(wanted: number): boolean {
    return this.games.some(({ game, hasReplay }) => game === wanted && hasReplay);
  }

  overview(visit: Visit): PageView {
    const { title, notes, standings, excluded, bracket } = this.page;
    const root = element(
      'main',
      { class: 'lists' },
      element('header', {}, element('h1', {}, title), visit.copyButton()),
      ...notes.map((note) => element('p', {}, note)),
      bracket
        ? bracketPanel(bracket, this)
        : panel(
            'Standings',
            'standings',
            paragraph(closePlaces(standings)),
            standingsTable(standings, ({ bot }) => this.botLink(bot)),
            element('p', { class: 'muted' }, RATING_NOTE),
          ),
      excluded.length > 0 && panel('Could not play', '', element('p', {}, excluded.join(', '))),
      !bracket && panel('Head to head', 'meetings', ...this.grid()),
      gamesPanel(visit, this.page, this.games),
    );
    return { root, listTitle: title };
  }

  botView(visit: Visit, bot: number): PageView {
    const { title, names, standings, bracket } = this.page;
    const own = standings.filter((standing) => standing.bot === bot);
    const opponents = [...this.meetings[bot]].sort(([a], [b]) => a - b);
    const rows = opponents.map(([other, meeting]) => element('li', {}, this.botLink(other), meetingCell(meeting)));
    const root = element(
      'main',
      { class: 'lists' },
      element('header', {}, visit.backLink(title), element('h1', {}, names[bot]), visit.copyButton()),
      own.length > 0 &&
        !bracket &&
        panel(
          'Place',
          'standings',
          standingsTable(own, ({ name }) => name),
          paragraph(openPlaces(own[0])),
        ),
      panel(
        'Head to head',
        'meetings',
        element('p', { class: 'muted' }, `Against each opponent, ${MEETING_NOTE}.`),
        element('ul', {}, ...rows),
      ),
      gamesPanel(visit, this.page, this.games, bot),
    );
    return { root, listTitle: names[bot] };
  }

  botLink(bot: number): HTMLElement {
    const name = this.page.names[bot];
    return element('a', { href: formatAddress({ bot: name }) }, name);
  }

  private grid(): HTMLElement[] {
    const { standings } = this.page;
    if (standings.length > MOST_BOTS_IN_GRID)
      return [element('p', {}, 'Choose a bot in the standings to see how it did against each other.')];
    const classes = ['name', ...standings.map(() => 'right')];
    const rows = standings.map(({ bot }, row) => {
      const cells = standings.map((other) => other.bot !== bot && meetingCell(this.meetings[bot].get(other.bot)));
      return tableRow(
        [element('span', {}, element('span', { class: 'muted' }, `${row + 1} `), this.botLink(bot)), ...cells],
        classes,
      );
    });
    const titles = standings.map(({ name }, column) => element('span', { title: name }, `${column + 1}`));
    return [
      table(['', ...titles], rows, classes),
      element('p', { class: 'muted' }, `For the row against the column, ${MEETING_NOTE}.`),
    ];
  }
}
