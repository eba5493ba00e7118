import type { Standing } from '../../engine/contest/standings.js';
import type { Canvas } from '../terminal/canvas.js';
import type { Rect } from '../terminal/geometry.js';
import { styled, type Text, Theme } from '../terminal/style.js';
import { List } from '../widgets/list.js';
import { drawPanel } from '../widgets/panel.js';
import { type Column, tableHeader, tableRow } from '../widgets/table.js';

const OTHER_COLUMNS_WIDTH = 60;

/** The standings, each rating drawn on one scale with its uncertainty, so that overlaps show. */
export class StandingsPane {
  readonly list: List<Standing> = new List<Standing>([], {
    header: (width) => tableHeader(this.columns(width), width),
    row: (bot, width) => tableRow(this.columns(width), bot, width),
    searchText: ({ name }) => name,
  });
  private lowest = 0;
  private highest = 1;

  /** The cursor follows its bot as the order changes, unless it rests on the leader. */
  show(standings: readonly Standing[]): void {
    const { selected } = this.list;
    this.list.setItems(standings);
    if (selected && selected.rank > 1) this.list.select(({ name }) => name === selected.name);
    this.lowest = Math.min(...standings.map(({ rating, uncertainty }) => rating - uncertainty));
    this.highest = Math.max(...standings.map(({ rating, uncertainty }) => rating + uncertainty));
  }

  draw(canvas: Canvas, area: Rect, focused: boolean): void {
    this.list.draw(canvas, drawPanel(canvas, area, { title: 'Standings', note: this.list.position, focused }), focused);
  }

  private range({ rating, uncertainty }: Standing, width: number): Text {
    const [from, at, to] = [rating - uncertainty, rating, rating + uncertainty].map((value) =>
      Math.round(((value - this.lowest) / (this.highest - this.lowest || 1)) * (width - 1)),
    );
    return [' '.repeat(from), styled(`${'─'.repeat(at - from)}●${'─'.repeat(to - at)}`, Theme.accent)];
  }

  private columns(width: number): Column<Standing>[] {
    const scale = Math.max(1, width - OTHER_COLUMNS_WIDTH);
    return [
      { title: '#', width: 3, align: 'right', cell: ({ rank }) => `${rank}` },
      { title: 'Bot', cell: ({ name }) => name },
      { title: 'Rating', width: 6, align: 'right', cell: ({ rating }) => styled(rating.toFixed(1), Theme.strong) },
      { title: '+/-', width: 3, align: 'right', cell: ({ uncertainty }) => uncertainty.toFixed(1) },
      { title: '', width: scale, cell: (bot) => this.range(bot, scale) },
      { title: 'Games', width: 6, align: 'right', cell: ({ games }) => `${games}` },
      { title: 'Wins', width: 5, align: 'right', cell: ({ wins }) => `${wins}` },
      {
        title: 'Faults',
        width: 7,
        align: 'right',
        cell: ({ faults }) => styled(`${faults} `, faults > 0 ? Theme.bad : Theme.muted),
      },
    ];
  }
}
