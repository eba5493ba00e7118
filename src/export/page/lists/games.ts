import { type GameResult, placesOf, winnerOf } from '../../../engine/contest/result.js';
import { plural } from '../../../engine/text.js';
import type { SitePage } from '../../data.js';
import { formatAddress } from '../address.js';
import { button, element, fill, panel, searchField, table, tableRow } from '../dom.js';
import type { Visit } from '../visit.js';
import { holdsText } from './holds-text.js';

const GAMES_AT_ONCE = 50;
const CLASSES = ['', 'result', 'wide', 'wide right'];

export interface ListedGame extends GameResult {
  readonly hasReplay: boolean;
}

/** For one bot, or for the game as a whole. */
function resultCell(game: GameResult, bot: number | undefined): HTMLElement | false {
  const winner = winnerOf(game);
  if (bot === undefined) return winner === undefined && element('span', {}, 'Draw');
  const seat = game.bots.indexOf(bot);
  if (game.seats[seat].fault || placesOf(game)[seat] > 1) return element('span', { class: 'bad' }, 'Lost');
  return element('span', { class: winner === bot && 'good' }, winner === bot ? 'Won' : 'Drawn');
}

function gameRow({ names, maps }: SitePage, listed: ListedGame, bot: number | undefined): HTMLElement {
  const { game, map, turns, bots, seats, hasReplay } = listed;
  const [places, winner] = [placesOf(listed), winnerOf(listed)];
  const players = [...seats.keys()]
    .sort((a, b) => places[a] - places[b])
    .map((seat) => {
      const { points, fault } = seats[seat];
      const name = element(bots[seat] === winner ? 'strong' : 'span', {}, names[bots[seat]]);
      const score = element('span', { class: fault ? 'bad' : 'muted' }, ` ${points}${fault ? ' (fault)' : ''}`);
      return element(bots[seat] === bot ? 'mark' : 'span', {}, name, score);
    });
  const href = formatAddress({ game, seat: bot === undefined ? undefined : bots.indexOf(bot) });
  const name = hasReplay ? element('a', { href }, `Game ${game}`) : `Game ${game} (no replay)`;
  return tableRow(
    [name, resultCell(listed, bot), maps[map], `${turns}`, element('div', { class: 'players' }, ...players)],
    CLASSES,
  );
}

/** Of parts with commas between them, each must fit. */
function gamesWith(typed: string, games: readonly ListedGame[], { names, maps }: SitePage): readonly ListedGame[] {
  const parts = typed.split(',').flatMap((part) => part.trim() || []);
  return parts.reduce((left, text) => {
    const [isBot, isMap] = [names, maps].map((all) => all.map((name) => holdsText(name, text)));
    const number = Number(text.replace(/^game\s*/i, ''));
    return left.filter(({ game, map, bots }) => game === number || isMap[map] || bots.some((bot) => isBot[bot]));
  }, games);
}

/** All games, or one bot's. */
export function gamesPanel(visit: Visit, page: SitePage, all: readonly ListedGame[], bot?: number): HTMLElement {
  const games = all.filter(({ bots }) => bot === undefined || bots.includes(bot));
  const field = searchField('Filter by bot, map or number', 'Filter the games', visit.address.filter?.[0]);
  const count = element('span', { class: 'muted count', role: 'status' });
  const list = element('div');
  const show = (listed: number): void => {
    const found = gamesWith(field.value, games, page);
    const rows = found.slice(0, listed).map((game) => gameRow(page, game, bot));
    const more = (): void => {
      show(listed * 4);
      list.querySelectorAll('tbody tr')[listed]?.querySelector('a')?.focus();
    };
    count.textContent = `${found.length < games.length ? `${found.length} of ` : ''}${plural(games.length, 'game')}`;
    fill(list, [
      found.length > 0
        ? table(['Game', 'Result', 'Map', 'Turns', 'Best first, with points; a winner is bold'], rows, CLASSES)
        : games.length > 0 && element('p', {}, `No game fits "${field.value.trim()}". Try a bot, a map or a number.`),
      found.length > listed && button('Show more', more),
    ]);
    visit.change({ filter: [field.value] }, { listed });
  };
  field.oninput = () => show(GAMES_AT_ONCE);
  show(visit.place.listed ?? GAMES_AT_ONCE);
  return panel('Games', 'games', field, count, list);
}
