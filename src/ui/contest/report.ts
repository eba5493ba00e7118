import { headline } from '../../engine/contest/report/headline.js';
import { type GameLink, type ReportLine, reportSections } from '../../engine/contest/report/lines.js';
import { reportOn } from '../../engine/contest/report/report.js';
import { formatRanges } from '../../engine/contest/wording.js';
import { plural } from '../../engine/text.js';
import type { ContestReader, ReadContest } from '../../repository/reports.js';
import type { TournamentFolder } from '../../repository/tournaments/folder.js';
import { botNames } from '../../repository/tournaments/manifest.js';
import type { App } from '../app.js';
import { inBackground } from '../background.js';
import type { Canvas } from '../terminal/canvas.js';
import { inset, type Rect, splitColumns, splitRows } from '../terminal/geometry.js';
import { styled, type Text, Theme } from '../terminal/style.js';
import type { Binding, TextField, View } from '../view.js';
import { List } from '../widgets/list.js';
import { drawHeader, drawPanel } from '../widgets/panel.js';
import { type TableColumn, tableHeader, tableRow } from '../widgets/table.js';
import { wrapAll } from '../widgets/text.js';
import { titleOf } from './heading.js';
import { openGame } from './live/open-game.js';

const WIDE = 180;
const RANGES_LISTED = 8;

interface ReportRow extends ReportLine {
  readonly section: string;
  readonly startsSection: boolean;
}

const LINE_COLUMNS: readonly TableColumn<ReportRow>[] = [
  { title: '', width: 16, cell: ({ section, startsSection }) => (startsSection ? styled(section, Theme.title) : '') },
  { title: '', width: 23, cell: ({ label }) => label },
  { title: '', cell: ({ text }) => text },
];

const GAME_COLUMNS: readonly TableColumn<GameLink>[] = [
  { title: 'Game', width: 6, align: 'right', cell: ({ game }) => `${game}` },
  { title: 'Turn', width: 6, align: 'right', cell: ({ turn }) => `${turn}` },
  { title: ' What happened', cell: ({ note }) => ` ${note}` },
];

function unreadableNote({ unreadable }: ReadContest): Text[] {
  const games = unreadable.map(({ game }) => game);
  const text = `${plural(games.length, 'recording')} cannot be read: game ${formatRanges(games, RANGES_LISTED)}`;
  return games.length > 0 ? [styled(text, Theme.warning)] : [];
}

/** Why one bot loses, with the games behind each line. */
export class ReportScreen implements View {
  private readonly lines: List<ReportRow> = new List<ReportRow>([], {
    row: (row, width) => tableRow(LINE_COLUMNS, row, width),
    searchText: ({ section, label }) => `${section} ${label}`,
    onClick: () => this.setFocus(this.lines),
    whenEmpty: '',
  });
  private readonly games: List<GameLink> = new List<GameLink>([], {
    header: (width) => tableHeader(GAME_COLUMNS, width),
    row: (link, width) => tableRow(GAME_COLUMNS, link, width),
    searchText: ({ game, note }) => `${game} ${note}`,
    onClick: () => this.setFocus(this.games),
    whenEmpty: 'No game to watch.',
  });
  private focus: List<ReportRow> | List<GameLink> = this.lines;
  private listed: ReportRow | undefined;
  /** Undefined while the recordings are being read. */
  private summary: Text[] | undefined;
  private readonly closing = new AbortController();

  constructor(
    private readonly app: App,
    private readonly folder: TournamentFolder,
    private readonly reader: ContestReader,
    private readonly bot: number,
  ) {
    this.read().catch((error) => app.report(error));
  }

  field(): TextField | undefined {
    return this.focus.field();
  }

  close(): void {
    this.closing.abort();
  }

  draw(canvas: Canvas, area: Rect): void {
    const { lines, games, focus } = this;
    const reading = styled(`Reading the recordings: ${this.reader.count}`, Theme.muted);
    const summary = wrapAll(this.summary ?? [reading], area.width - 2);
    const [header, top, body] = splitRows(area, 1, summary.length, 'rest');
    const [left, right] =
      area.width >= WIDE
        ? splitColumns(body, 'rest', 'rest')
        : splitRows(body, Math.round(body.height * (focus === lines ? 0.65 : 0.35)), 'rest');
    drawHeader(canvas, header, titleOf(this.folder));
    canvas.writeLines(inset(top, 1), summary);
    this.listGames();
    const panes = [
      [lines, left, `Report on ${botNames(this.folder.manifest)[this.bot]}`],
      [games, right, this.listed ? `${this.listed.section}: ${this.listed.label}` : 'Games'],
    ] as const;
    for (const [list, place, title] of panes) {
      const focused = list === focus;
      list.draw(canvas, drawPanel(canvas, place, { title, note: list.position, focused }), focused);
    }
  }

  bindings(): Binding[] {
    const { app, lines, games, focus } = this;
    this.listGames();
    const link = games.selected;
    const toLines = (): void => this.setFocus(lines);
    if (focus === games) {
      return games.bindings([
        ...(link ? [{ keys: ['enter'], hint: 'watch', run: () => this.watch(link) }] : []),
        { keys: ['escape', 'tab', 'shift-tab'], hint: 'report', run: toLines },
      ]);
    }
    const toGames: Binding = {
      keys: ['enter', 'tab', 'shift-tab'],
      hint: 'its games',
      run: () => this.setFocus(games),
    };
    return lines.bindings([
      ...(this.listed?.games.length ? [toGames] : []),
      { keys: ['escape'], hint: 'back', run: () => app.pop(this) },
    ]);
  }

  private setFocus(list: List<ReportRow> | List<GameLink>): void {
    this.focus = list;
  }

  private listGames(): void {
    if (this.listed === this.lines.selected) return;
    this.listed = this.lines.selected;
    this.games.setItems(this.listed?.games ?? []);
    this.games.select(() => true);
  }

  private watch({ game, turn, seat }: GameLink): void {
    openGame(this.app, this.folder, game, turn, seat);
  }

  private async read(): Promise<void> {
    const contest = await inBackground(this.reader.read(this.bot), this.closing.signal, () => this.app.redraw());
    if (!contest) return;
    const report = reportOn(this.bot, contest);
    this.summary = [styled(headline(report), Theme.strong), ...unreadableNote(contest)];
    this.lines.setItems(
      reportSections(report).flatMap(({ title, lines }) =>
        lines.map((line, index) => ({ ...line, section: title, startsSection: index === 0 })),
      ),
    );
    this.app.redraw();
  }
}
