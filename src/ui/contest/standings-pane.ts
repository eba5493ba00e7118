import { type ShownColumn, shownColumns } from '../../engine/contest/columns.js';
import type { Standing } from '../../engine/contest/standings.js';
import type { Canvas } from '../terminal/canvas.js';
import type { Rect } from '../terminal/geometry.js';
import { widthOf } from '../terminal/glyphs.js';
import { PLAIN, type Style, styled, type Text, Theme } from '../terminal/style.js';
import { List } from '../widgets/list.js';
import { drawPanel } from '../widgets/panel.js';
import { type TableColumn, tableHeader, tableRow } from '../widgets/table.js';
import { separated } from '../widgets/text.js';

/** A name or a program is cut to this before other columns give way. */
const TEXT_WIDTH = 22;
const NARROWEST_CHART = 12;
/** The border and the cursor. */
const MARGINS = 4;

interface Measured extends ShownColumn {
  readonly width: number;
}

function styleOf(key: ShownColumn['key'], { faults }: Standing): Style {
  if (key === 'faults') return faults > 0 ? Theme.bad : Theme.muted;
  return key === 'rating' ? Theme.strong : key === 'late' ? Theme.warning : key === 'entry' ? Theme.muted : PLAIN;
}

/** The standings, with each interval drawn on one scale so that overlaps show. */
export class StandingsPane {
  readonly list: List<Standing>;
  private measured: Measured[] = [];
  private columns: TableColumn<Standing>[] = [];
  private lowest = 0;
  private highest = 1;

  constructor(onClick: () => void) {
    this.list = new List<Standing>([], {
      header: (width) => tableHeader(this.columns, width),
      row: (bot, width) => tableRow(this.columns, bot, width),
      searchText: ({ name, late, entry }) => `${name} ${late ? 'late' : ''} ${entry ?? ''}`,
      whenEmpty: 'Rating the bots...',
      onClick,
    });
  }

  /** The cursor follows its bot as the order changes, unless it rests on the leader. */
  show(standings: readonly Standing[]): void {
    const { selected } = this.list;
    this.list.setItems(standings);
    if (selected && selected.rank > 1) this.list.select(({ bot }) => bot === selected.bot);
    const ends = standings.filter(({ games }) => games > 0).flatMap(({ interval }) => interval);
    [this.lowest, this.highest] = [Math.min(...ends), Math.max(...ends)];
    this.measured = shownColumns(standings).map((column) => ({
      ...column,
      width: Math.max(widthOf(column.title), ...standings.map((standing) => widthOf(column.text(standing)))),
    }));
  }

  draw(canvas: Canvas, area: Rect, focused: boolean): void {
    const showsProgram = this.layOut(area.width - MARGINS);
    const { selected, position } = this.list;
    const ran = selected?.program ?? selected?.entry;
    const note = separated([ran && (!showsProgram || widthOf(ran) > TEXT_WIDTH) ? `ran ${ran}` : '', position]);
    this.list.draw(canvas, drawPanel(canvas, area, { title: 'Standings', note, focused }), focused);
  }

  private chart({ rating, interval: [low, high], games }: Standing, width: number): Text {
    if (games === 0) return '';
    const [from, at, to] = [low, rating, high].map((value) =>
      Math.round(((value - this.lowest) / (this.highest - this.lowest || 1)) * (width - 1)),
    );
    return [' '.repeat(from), styled(`${'─'.repeat(at - from)}●${'─'.repeat(to - at)}`, Theme.accent)];
  }

  /** Chooses the columns that fit. Tells whether the program's is among them. */
  private layOut(room: number): boolean {
    let kept = this.measured.map((column) => ({ ...column, width: Math.min(column.width, TEXT_WIDTH) }));
    const spare = (): number => kept.reduce((left, { width }) => left - width - 1, room + 1);
    const widthOfColumn = (key: ShownColumn['key']): number => kept.find((column) => column.key === key)?.width ?? 0;
    const drop = (key: ShownColumn['key']): void => {
      kept = kept.filter((column) => column.key !== key);
    };
    const makesRoomForChart = spare() <= NARROWEST_CHART && spare() + widthOfColumn('averagePoints') >= NARROWEST_CHART;
    if (spare() < 0 || makesRoomForChart) drop('averagePoints');
    for (const key of ['entry', 'ranks', 'date'] as const)
      if (spare() < 0 && (key === 'entry' || widthOfColumn('date') > 0)) drop(key);
    // Names come before the chart, and are cut only when even that is not enough.
    const name = kept.find(({ key }) => key === 'name');
    const wanted = this.measured.find(({ key }) => key === 'name')?.width ?? 0;
    if (name) name.width = Math.max(1, Math.min(wanted, name.width + spare()));
    const chartWidth = spare() - 1;
    this.columns = kept.flatMap(({ key, title, width, align, text }): TableColumn<Standing>[] => [
      { title, width, align, cell: (standing) => styled(text(standing), styleOf(key, standing)) },
      ...(key === 'interval' && chartWidth >= NARROWEST_CHART
        ? [{ title: '', width: chartWidth, cell: (standing: Standing) => this.chart(standing, chartWidth) }]
        : []),
    ]);
    return kept.some(({ key }) => key === 'entry');
  }
}
