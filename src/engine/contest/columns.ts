import type { Standing } from './standings.js';

/** A column for people: in printed tables, on screens and on web pages. */
export interface ShownColumn {
  readonly key: ColumnKey;
  readonly title: string;
  readonly align: 'left' | 'right';
  text(standing: Standing): string;
}

type ColumnKey = Exclude<keyof Standing, 'bot'>;

interface StandingColumn extends Partial<Omit<ShownColumn, 'key'>> {
  /** The field in JSON. */
  readonly key: ColumnKey;
  /** The titles in CSV: two for a range. */
  readonly csv: readonly string[];
}

/** Ranks such as 3 or 2-5. */
function formatRanks([best, worst]: Standing['ranks']): string {
  return best === worst ? `${best}` : `${best}-${worst}`;
}

/** A bot that has not played has only the prior's figures, which would mislead. */
function ifPlayed(text: ShownColumn['text']): ShownColumn['text'] {
  return (standing) => (standing.games > 0 ? text(standing) : '-');
}

/** Every form of the standings reads this table. A column without a title is not shown to people. */
const COLUMNS: readonly StandingColumn[] = [
  { key: 'rank', csv: ['rank'], title: 'Rank' },
  { key: 'name', csv: ['name'], title: 'Bot', align: 'left' },
  { key: 'rating', csv: ['rating'], title: 'Rating', text: ifPlayed(({ rating }) => rating.toFixed(1)) },
  { key: 'uncertainty', csv: ['uncertainty'] },
  {
    key: 'interval',
    csv: ['interval_low', 'interval_high'],
    title: '95% interval',
    text: ifPlayed(({ interval }) => interval.map((end) => end.toFixed(1).padStart(4)).join(' to ')),
  },
  {
    key: 'ranks',
    csv: ['best_rank', 'worst_rank'],
    title: 'Ranks',
    text: ({ ranks }) => formatRanks(ranks),
  },
  { key: 'games', csv: ['games'], title: 'Games' },
  { key: 'wins', csv: ['wins'], title: 'Wins' },
  { key: 'faults', csv: ['faults'], title: 'Faults' },
  { key: 'timeouts', csv: ['timeouts'] },
  { key: 'averagePoints', csv: ['average_points'], title: 'Avg points' },
  { key: 'late', csv: ['late'], title: 'Late', align: 'left', text: ({ late }) => (late ? 'late' : '') },
  {
    key: 'entry',
    csv: ['entry'],
    title: 'Program',
    align: 'left',
    text: ({ program, entry }) => program ?? entry ?? '',
  },
  {
    key: 'isHandOut',
    csv: ['only_hand_out'],
    title: 'Note',
    align: 'left',
    text: ({ isHandOut }) => (isHandOut ? 'only the hand-out' : ''),
  },
  { key: 'program', csv: ['program'] },
  { key: 'version', csv: ['version'] },
  {
    key: 'date',
    csv: ['date'],
    title: 'Date (UTC)',
    align: 'left',
    text: ({ date }) => date?.slice(0, 16).replace('T', ' ') ?? '',
  },
];

export function standingJson(standing: Standing): Partial<Standing> {
  return Object.fromEntries(COLUMNS.map(({ key }) => [key, standing[key]]));
}

function csvCells(value: Standing[ColumnKey]): readonly (string | number)[] {
  if (value === null || value === undefined || typeof value === 'boolean') return [value ? 'yes' : ''];
  return typeof value === 'object' ? value : [value];
}

export function standingsCsv(standings: readonly Standing[]): { titles: string[]; rows: (string | number)[][] } {
  return {
    titles: COLUMNS.flatMap(({ csv }) => csv),
    rows: standings.map((standing) => COLUMNS.flatMap(({ key }) => csvCells(standing[key]))),
  };
}

/** The columns to show for these standings. One that would be empty is not shown. */
export function shownColumns(standings: readonly Standing[]): ShownColumn[] {
  return COLUMNS.flatMap(({ key, title, align = 'right', text = (standing: Standing) => `${standing[key] ?? ''}` }) =>
    title && standings.some((standing) => text(standing) !== '') ? [{ key, title, align, text }] : [],
  );
}
