import type { Plot } from '../drawing.js';

export const MAX_PLOTS = 8;

/** A named number over the turns. Where a bot plots it twice in a turn, the last value counts. */
export interface PlotSeries {
  readonly name: string;
  /** Rising. */
  readonly turns: number[];
  readonly values: number[];
}

/** Tells whether the bot's `plots` had room for it. */
export function addPlot(plots: PlotSeries[], turn: number, { name, value }: Plot): boolean {
  let series = plots.find((known) => known.name === name);
  if (!series) {
    if (plots.length === MAX_PLOTS) return false;
    series = { name, turns: [], values: [] };
    plots.push(series);
  }
  const known = countUpTo(series.turns, (each) => each, turn);
  const repeated = Number(series.turns[known - 1] === turn);
  series.turns.splice(known - repeated, repeated, turn);
  series.values.splice(known - repeated, repeated, value);
  return true;
}

/** The last value plotted by `turn`. */
export function plotValueAt({ turns, values }: PlotSeries, turn: number): number | undefined {
  return values[countUpTo(turns, (each) => each, turn) - 1];
}

/** The value plotted on that very turn. */
export function plotValueOn({ turns, values }: PlotSeries, turn: number): number | undefined {
  const last = countUpTo(turns, (each) => each, turn) - 1;
  return turns[last] === turn ? values[last] : undefined;
}

/** How many of `items`, which are in the order of their turns, come no later than `turn`. */
export function countUpTo<Item>(items: readonly Item[], turnOf: (item: Item) => number, turn: number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (turnOf(items[middle]) <= turn) low = middle + 1;
    else high = middle;
  }
  return low;
}
