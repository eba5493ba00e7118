import { type GameResult, placesOf } from '../../engine/contest/result.js';
import { headToHead, type Meeting } from '../../engine/contest/standings.js';
import { plural } from '../../engine/text.js';
import type { SitePage } from '../data.js';
import { button, element, fill, type PageView, panel, table, tableRow } from './dom.js';
import { linkTo } from './route.js';
import { meetingCell, RATING_NOTE, standingsTable } from './standings.js';
import { unpackGame } from './unpack.js';

const GAMES_AT_ONCE = 50;
const MOST_BOTS_IN_GRID = 16;
const MEETING_NOTE = 'the games that ended ahead-level-behind';

/** The lists of a tournament or a duel: for all bots, or for one. */
export class Site {
  private readonly results: GameResult[];
  private readonly meetings: Map<number, Meeting>[];

  constructor(private readonly page: SitePage) {
    this.results = page.games.map(unpackGame);
    this.meetings = headToHead(page.names.length, this.results);
  }

  overview(): PageView {
    const { title, notes, standings, leftOut } = this.page;
    const root = element(
      'main',
      { class: 'lists' },
      element('header', {}, element('h1', {}, title)),
      ...notes.map((note) => element('p', {}, note)),
      panel(
        'Standings',
        'standings',
        standingsTable(standings, ({ bot }) => this.botLink(bot)),
        element('p', { class: 'muted' }, RATING_NOTE),
      ),
      leftOut.length > 0 && panel('Could not play', '', element('p', {}, leftOut.join(', '))),
      panel('Head to head', 'meetings', ...this.grid()),
      this.games(() => true),
    );
    return { root };
  }

  botView(bot: number): PageView {
    const { title, names, standings } = this.page;
    const own = standings.filter((standing) => standing.bot === bot);
    const opponents = [...this.meetings[bot]].sort(([a], [b]) => a - b);
    const rows = opponents.map(([other, meeting]) => element('li', {}, this.botLink(other), meetingCell(meeting)));
    const root = element(
      'main',
      { class: 'lists' },
      element('header', {}, element('a', { href: '#' }, `← ${title}`), element('h1', {}, names[bot])),
      own.length > 0 &&
        panel(
          'Place',
          'standings',
          standingsTable(own, ({ name }) => name),
        ),
      panel(
        'Head to head',
        'meetings',
        element('p', { class: 'muted' }, `Against each opponent, ${MEETING_NOTE}.`),
        element('ul', {}, ...rows),
      ),
      this.games(({ bots }) => bots.includes(bot)),
    );
    return { root };
  }

  private botLink(bot: number): HTMLElement {
    return element('a', { href: linkTo({ bot }) }, this.page.names[bot]);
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

  private gameRow(index: number): HTMLElement {
    const result = this.results[index];
    const { game, map, turns, bots, seats } = result;
    const [, , , hasReplay] = this.page.games[index];
    const places = placesOf(result);
    const players = [...seats.keys()]
      .sort((a, b) => places[a] - places[b])
      .map((seat) =>
        element(
          'span',
          { class: 'player' },
          this.page.names[bots[seat]],
          element(
            'span',
            { class: seats[seat].fault ? 'bad' : 'muted' },
            ` ${seats[seat].points}${seats[seat].fault ? ' (fault)' : ''}`,
          ),
        ),
      );
    const name = hasReplay ? element('a', { href: linkTo({ game }) }, `Game ${game}`) : `Game ${game} (no replay)`;
    return tableRow(
      [name, this.page.maps[map], `${turns}`, element('div', { class: 'players' }, ...players)],
      ['', 'wide', 'wide right'],
    );
  }

  private games(isWanted: (result: GameResult) => boolean): HTMLElement {
    const field = element('input', {
      type: 'search',
      placeholder: 'Filter by bot, map or number',
      'aria-label': 'Filter the games',
    });
    const list = element('div');
    const show = (most: number): void => {
      const text = field.value.trim().toLowerCase();
      const [names, maps] = [this.page.names, this.page.maps].map((all) =>
        all.map((name) => name.toLowerCase().includes(text)),
      );
      const found = [...this.results.keys()].filter((index) => {
        const result = this.results[index];
        return (
          isWanted(result) && (`${result.game}` === text || maps[result.map] || result.bots.some((bot) => names[bot]))
        );
      });
      const rows = found.slice(0, most).map((index) => this.gameRow(index));
      const more = (): void => {
        show(most * 4);
        list.querySelectorAll('tbody tr')[most]?.querySelector('a')?.focus();
      };
      fill(list, [
        table(['Game', 'Map', 'Turns', 'Best first, with points'], rows, ['', 'wide', 'wide right']),
        found.length > most && button(`Show more of the ${plural(found.length, 'game')}`, more),
      ]);
    };
    field.oninput = () => show(GAMES_AT_ONCE);
    show(GAMES_AT_ONCE);
    return panel('Games', 'games', field, list);
  }
}
