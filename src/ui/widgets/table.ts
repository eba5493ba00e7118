import { type Span, styled, type Text, Theme } from '../terminal/style.js';
import { fit, separated } from './text.js';

export interface TableColumn<Row> {
  readonly title: string;
  /** Without a width, it shares what the other columns leave. */
  readonly width?: number;
  readonly align?: 'left' | 'right';
  cell(row: Row): Text;
}

function laidOut<Row>(
  columns: readonly TableColumn<Row>[],
  width: number,
  textOf: (column: TableColumn<Row>) => Text,
): Span[] {
  const taken = columns.reduce((sum, column) => sum + (column.width ?? 0), columns.length - 1);
  const share = Math.floor((width - taken) / columns.filter((column) => column.width === undefined).length);
  return separated(
    columns.map((column) => fit(textOf(column), column.width ?? Math.max(1, share), column.align)),
    ' ',
  );
}

export function tableHeader<Row>(columns: readonly TableColumn<Row>[], width: number): Span[] {
  return laidOut(columns, width, ({ title }) => styled(title, Theme.muted));
}

export function tableRow<Row>(columns: readonly TableColumn<Row>[], row: Row, width: number): Span[] {
  return laidOut(columns, width, (column) => column.cell(row));
}
