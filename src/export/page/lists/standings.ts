import { shownColumns } from '../../../engine/contest/columns.js';
import type { Meeting, Standing } from '../../../engine/contest/standings.js';
import { type Child, element, table, tableRow, withStyle } from '../dom.js';

const NARROW_COLUMNS: readonly string[] = ['rank', 'name', 'rating', 'interval', 'ranks'];

export const RATING_NOTE =
  'A rating of 25 is average. The interval holds the true rating 95 times in 100, and Ranks gives the best and the worst rank that the games allow.';

function intervalBar({ rating, interval: [low, high], games }: Standing, lowest: number, highest: number): Child {
  const percent = (length: number): string => `${(100 * length) / (highest - lowest || 1)}%`;
  const range = withStyle(element('i'), { left: percent(low - lowest), width: percent(high - low) });
  const dot = withStyle(element('b'), { left: percent(rating - lowest) });
  return games > 0 && element('div', { class: 'interval', 'aria-hidden': 'true' }, range, dot);
}

/** Several standings get their intervals drawn too, on one scale. */
export function standingsTable(standings: readonly Standing[], nameOf: (standing: Standing) => Child): HTMLElement {
  const columns = shownColumns(standings);
  const ends = standings.filter(({ games }) => games > 0).flatMap(({ interval }) => interval);
  const [lowest, highest] = [Math.min(...ends), Math.max(...ends)];
  const hasBars = standings.length > 1;
  const classes = columns.map(
    ({ key, align }) => `${key === 'name' ? 'name' : align}${NARROW_COLUMNS.includes(key) ? '' : ' wide'}`,
  );
  const rows = standings.map((standing) => {
    const cells = columns.map(({ key, text }) => (key === 'name' ? nameOf(standing) : text(standing)));
    return tableRow(hasBars ? [...cells, intervalBar(standing, lowest, highest)] : cells, [...classes, 'wide bar']);
  });
  const titles = columns.map(({ title }) => title);
  return table(hasBars ? [...titles, ''] : titles, rows, [...classes, 'wide']);
}

export function meetingCell(meeting: Meeting | undefined): HTMLElement {
  if (!meeting) return element('span', { class: 'muted' }, '·');
  const { ahead, level, behind } = meeting;
  return element(
    'span',
    { class: ahead > behind ? 'good' : ahead < behind ? 'bad' : false },
    `${ahead}-${level}-${behind}`,
  );
}
