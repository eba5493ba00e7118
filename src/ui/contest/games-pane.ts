import { type GameResult, placesOf } from '../../engine/contest/result.js';
import { botNames, type Manifest, mapName } from '../../repository/tournaments/manifest.js';
import type { Canvas } from '../terminal/canvas.js';
import { inset, type Rect, splitRows } from '../terminal/geometry.js';
import { widthOf } from '../terminal/glyphs.js';
import { spansOf, styled, type Text, Theme } from '../terminal/style.js';
import { List } from '../widgets/list.js';
import { drawPanel } from '../widgets/panel.js';
import { type TableColumn, tableHeader, tableRow } from '../widgets/table.js';
import { fit, separated, wrapAll } from '../widgets/text.js';

const DETAIL_ROWS = 3;
const BEFORE_RANKING = 16;
const SHORTEST_NAME = 8;
/** What stands beside each name: its points, or its seat. */
const BESIDE_NAME = 7;

/** The games that have been played, latest first, with the seats and faults of the chosen one. */
export class GamesPane {
  readonly list: List<GameResult>;
  /** Only the games that have all of these bots are listed. */
  only: readonly number[] = [];
  private readonly names: readonly string[];

  constructor(manifest: Manifest, onClick: () => void) {
    this.names = botNames(manifest);
    const columns = (width: number): TableColumn<GameResult>[] => [
      { title: 'Game', width: 5, align: 'right', cell: ({ game }) => `${game}` },
      { title: 'Map', width: 9, cell: ({ map }) => mapName(manifest.settings.maps[map]) },
      { title: 'Ranking', cell: (result) => this.ranking(result, width - BEFORE_RANKING) },
    ];
    this.list = new List<GameResult>([], {
      header: (width) => tableHeader(columns(width), width),
      row: (result, width) => tableRow(columns(width), result, width),
      searchText: ({ game, map, bots, seats }) =>
        [
          game,
          mapName(manifest.settings.maps[map]),
          ...bots.map((bot) => this.names[bot]),
          ...seats.map(({ fault }) => (fault ? `fault ${fault.kind} ${fault.detail}` : '')),
        ].join(' '),
      whenEmpty: 'No game has ended yet.',
      onClick,
    });
  }

  /** While the pane has the focus, its cursor keeps to its game as new ones arrive. */
  show(results: readonly GameResult[], focused: boolean): void {
    const { selected } = this.list;
    const wanted = results.filter(({ bots }) => this.only.every((bot) => bots.includes(bot)));
    this.list.setItems(wanted.reverse());
    this.list.select((result) => !focused || result === selected);
  }

  draw(canvas: Canvas, area: Rect, focused: boolean): void {
    const title = this.only.length > 0 ? `Games of ${this.only.map((bot) => this.names[bot]).join(' and ')}` : 'Games';
    const inside = drawPanel(canvas, area, { title, note: this.list.position, focused });
    const { selected } = this.list;
    const [table, rule, details] = splitRows(inside, 'rest', ...(focused && selected ? [1, DETAIL_ROWS] : []));
    this.list.draw(canvas, table, focused);
    if (!details || !selected) return;
    canvas.fill(rule, '─', Theme.muted);
    canvas.writeLines(inset(details, 1), wrapAll(this.details(selected, details.width - 2), details.width - 2));
  }

  /** A name, cut where it would crowd the game's others out of `width`. */
  private nameIn({ bots }: GameResult, seat: number, width: number): Text {
    const share = Math.max(SHORTEST_NAME, Math.floor(width / bots.length) - BESIDE_NAME);
    const wanted = bots.reduce((sum, bot) => sum + widthOf(this.names[bot]) + BESIDE_NAME, 0);
    const name = this.names[bots[seat]];
    return wanted > width && widthOf(name) > share ? fit(name, share) : name;
  }

  private ranking(result: GameResult, width: number): Text {
    const places = placesOf(result);
    const seats = [...result.seats.keys()].sort((a, b) => places[a] - places[b]);
    const parts = seats.map((seat): Text => {
      const [name, { points, fault }] = [spansOf(this.nameIn(result, seat, width)), result.seats[seat]];
      return [...name, fault ? styled(' ✗', Theme.bad) : styled(` ${points}`, Theme.muted)];
    });
    return separated(parts, ', ');
  }

  private details(result: GameResult, width: number): Text[] {
    const { bots, seats, turns } = result;
    const seating = bots.map(
      (_, seat): Text => [styled(`P${seat} `, Theme.muted), ...spansOf(this.nameIn(result, seat, width))],
    );
    const faults = seats.flatMap(({ fault }, seat) =>
      fault ? styled(`${this.names[bots[seat]]}, ${fault.detail}`, Theme.bad) : [],
    );
    return [separated([...seating, styled(`${turns} turns`, Theme.muted)]), ...faults];
  }
}
