import type { GameResult } from '../../engine/contest/result.js';
import { addMeetings, headToHead, type Meeting, type Standing } from '../../engine/contest/standings.js';
import type { Steps } from '../../engine/steps.js';
import type { Canvas } from '../terminal/canvas.js';
import { clamp, type Rect } from '../terminal/geometry.js';
import { PLAIN, styled, type Text, Theme } from '../terminal/style.js';
import type { Binding } from '../view.js';
import { List } from '../widgets/list.js';
import { drawPanel } from '../widgets/panel.js';
import { type TableColumn, tableHeader, tableRow } from '../widgets/table.js';

const NAME_WIDTH = 20;
const CELL_WIDTH = 8;
const MARGINS = 5;

function cellOf(meeting: Meeting | undefined): Text {
  if (!meeting) return styled('·', Theme.muted);
  const { ahead, level, behind } = meeting;
  return styled(`${ahead}-${level}-${behind}`, ahead > behind ? Theme.good : ahead < behind ? Theme.bad : PLAIN);
}

/** Each bot against each other, both in the order of the standings. It scrolls both ways. */
export class HeadToHeadPane {
  readonly list: List<Standing>;
  private readonly meetings: Map<number, Meeting>[];
  private counted = 0;
  private standings: readonly Standing[] = [];
  private columns: TableColumn<Standing>[] = [];
  private firstColumn = 0;

  constructor(bots: number, onClick: () => void) {
    this.meetings = headToHead(bots, []);
    this.list = new List<Standing>([], {
      header: (width) => tableHeader(this.columns, width),
      row: (bot, width) => tableRow(this.columns, bot, width),
      searchText: ({ name }) => name,
      onClick,
    });
  }

  /** Takes in the games that are new at the end of `results`. */
  *count(results: readonly GameResult[]): Steps<void> {
    while (this.counted < results.length) {
      addMeetings(this.meetings, results[this.counted++]);
      yield;
    }
  }

  show(standings: readonly Standing[]): void {
    this.standings = standings;
    this.list.setItems(standings);
  }

  scrolling(): Binding {
    const run = (key: string): void => {
      this.firstColumn += key === 'left' || key === 'h' ? -1 : 1;
    };
    return { keys: ['left', 'right', 'h', 'l'], label: '←→', hint: 'opponents', run };
  }

  draw(canvas: Canvas, area: Rect, focused: boolean): void {
    const note = styled('games that the row ended ahead-level-behind', Theme.muted);
    const room = area.width - NAME_WIDTH - MARGINS;
    // Wider when all fit, for long names and large counts.
    const width = clamp(Math.floor(room / this.standings.length) - 1, CELL_WIDTH, NAME_WIDTH);
    const fitting = Math.floor(room / (width + 1));
    this.firstColumn = clamp(this.firstColumn, 0, this.standings.length - fitting);
    const opponents = this.standings.slice(this.firstColumn, this.firstColumn + fitting).map(
      (opponent, index): TableColumn<Standing> => ({
        title: `${this.firstColumn + index + 1} ${opponent.name}`,
        width,
        align: 'right',
        cell: ({ bot }) => (bot === opponent.bot ? '' : cellOf(this.meetings[bot].get(opponent.bot))),
      }),
    );
    this.columns = [
      {
        title: '',
        width: NAME_WIDTH,
        cell: (bot) => [styled(`${this.standings.indexOf(bot) + 1} `, Theme.muted), bot.name],
      },
      ...opponents,
    ];
    const [first, last] = [this.firstColumn + 1, this.firstColumn + opponents.length];
    const title = `Head to head${opponents.length < this.standings.length ? `: opponents ${first}-${last} of ${this.standings.length}` : ''}`;
    this.list.draw(canvas, drawPanel(canvas, area, { title, note, focused }), focused);
  }
}
