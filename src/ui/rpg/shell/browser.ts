import { clamp, splitColumns, splitRows } from '../../terminal/geometry.js';
import { spansOf, styled, type Text, Theme } from '../../terminal/style.js';
import type { Binding, View } from '../../view.js';
import { List } from '../../widgets/list.js';
import { drawPanel } from '../../widgets/panel.js';
import { type TableColumn, tableHeader, tableRow } from '../../widgets/table.js';
import { wrapAll } from '../../widgets/text.js';
import { type Card, drawCard } from '../display/cards.js';
import { framed } from './frame.js';
import type { Session } from './session.js';

export interface BrowserSpec<Row> {
  readonly title: string;
  readonly heading: string;
  /** Asked again whenever the world has changed. */
  rows(): readonly Row[];
  /** The first is what `/` searches. */
  readonly columns: readonly TableColumn<Row>[];
  readonly whenEmpty?: string;
  card(row: Row): Card;
  /** A few lines under the list. */
  briefing?(row: Row): readonly Text[];
  /** The row to start on, when not the first. */
  readonly first?: Row;
  /** Why a row cannot be chosen, if so. */
  whyNot?(row: Row): string | undefined;
  /** What Enter does. */
  readonly choose?: { readonly hint: string; run(row: Row): void };
  bindings?(list: List<Row>): Binding[];
  /** What Esc does, when that is more than going back. */
  readonly back?: { readonly hint: string; run(): void };
  onAnyKey?(): void;
}

/** A list with a detail pane beside it, which most screens of the game are. */
export function openBrowser<Row>(session: Session, spec: BrowserSpec<Row>): View {
  const { columns, choose, back, whenEmpty } = spec;
  const list = new List(spec.rows(), {
    header: (width) => tableHeader(columns, width),
    row: (row, width) => tableRow(columns, row, width),
    searchText: (row) => spansOf(columns[0].cell(row))[0].text,
    isDimmed: (row) => spec.whyNot?.(row) !== undefined,
    whenEmpty,
  });
  list.select((row) => row === spec.first);
  let revision = session.game.revision;
  const refresh = (): void => {
    if (revision !== session.game.revision) list.setItems(spec.rows());
    revision = session.game.revision;
  };
  const confirm = (row: Row): void => {
    const reason = spec.whyNot?.(row);
    if (reason) session.complain(reason);
    else choose?.run(row);
  };
  const cardOf = (row: Row): Card => {
    const [card, reason] = [spec.card(row), spec.whyNot?.(row)];
    return reason ? { ...card, lines: [...card.lines, styled(reason, Theme.warning)] } : card;
  };
  const view = framed(session, {
    title: () => spec.title,
    field: () => list.field(),
    interceptKey(): boolean {
      spec.onAnyKey?.();
      return false;
    },
    draw(canvas, area): void {
      refresh();
      const [left, right] = splitColumns(area, clamp(Math.round(area.width * 0.45), 50, 80), 'rest');
      const card = list.selected && cardOf(list.selected);
      const briefing = wrapAll((list.selected && spec.briefing?.(list.selected)) ?? [], left.width - 4);
      const [above, below] = splitRows(
        left,
        'rest',
        briefing.length > 0 ? Math.min(briefing.length + 2, left.height - 8) : 0,
      );
      list.draw(canvas, drawPanel(canvas, above, { title: spec.heading, note: list.position, focused: true }));
      canvas.writeLines(splitColumns(drawPanel(canvas, below, { title: 'Agent P' }), 1, 'rest')[1], briefing);
      drawCard(canvas, right, card);
    },
    bindings(): Binding[] {
      refresh();
      const row = list.selected;
      return list.bindings([
        ...(choose && row ? [{ keys: ['enter'], hint: choose.hint, run: () => confirm(row) }] : []),
        ...(spec.bindings?.(list) ?? []),
        { keys: ['escape'], hint: back?.hint ?? 'back', run: back?.run ?? (() => session.app.pop(view)) },
      ]);
    },
  });
  session.app.push(view);
  return view;
}
