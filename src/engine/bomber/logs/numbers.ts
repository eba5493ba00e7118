import type { Plot } from '../drawing.js';
import type { LogEntry, LogSource } from './entry.js';
import { findJson } from './json.js';
import type { PlotSeries } from './plots.js';
import { firstWord, NUMBER } from './shape.js';
import { TurnTable } from './turn-table.js';

export type NamedNumber = Pick<Plot, 'name' | 'value'>;

const NAME_OR_NUMBER = new RegExp(`([\\p{L}_][\\p{L}\\d_]*)|${NUMBER.source}`, 'gu');

function fieldsOf(value: unknown, name: string): NamedNumber[] {
  if (typeof value === 'number') return [{ name, value }];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, field]) =>
    fieldsOf(field, Array.isArray(value) ? `${name}[${key}]` : name ? `${name}.${key}` : key),
  );
}

/** Each is named by the word before it, as in `depth=14`, or else by the first one after it. */
function numbersInText(text: string): NamedNumber[] {
  const tokens = [...text.matchAll(NAME_OR_NUMBER)];
  let name = tokens.find((token) => token[1])?.[1] ?? 'number';
  return tokens.flatMap(([token, word]) => {
    name = word ?? name;
    return word ? [] : { name, value: Number(token) };
  });
}

/** Every number of a line, each under a name of its own. A JSON field is named by its path. */
export function numbersIn(text: string): NamedNumber[] {
  const json = findJson(text);
  const label = Array.isArray(json?.value) ? (/([\p{L}_]+)\P{L}*$/u.exec(json.before)?.[1] ?? '') : '';
  const numbers = json
    ? [...numbersInText(json.before), ...fieldsOf(json.value, label), ...numbersInText(json.after)]
    : numbersInText(text);
  const uses = new Map<string, number>();
  return numbers
    .filter(({ value }) => Number.isFinite(value))
    .map(({ name, value }) => {
      const use = (uses.get(name) ?? 0) + 1;
      uses.set(name, use);
      return { name: use > 1 ? `${name} ${use}` : name, value };
    });
}

/** How a number that was chosen in one line is found on every turn. */
export interface NumberChoice {
  readonly seat: number;
  readonly name: string;
  /** The first word of its line. */
  readonly word: string;
  /** Which of the turn's lines with that word and that name: 0 is the first, and -1 the last. */
  readonly index: number;
  /** No other kind of line had that name, so the line may start with another word on another turn. */
  readonly isUnique: boolean;
}

/** The lines that may have the number. Few are looked at closely, since that is slow. */
function* valuesOf(entries: readonly LogEntry[], seat: number, name: string): Generator<[LogEntry, number]> {
  const sign = name === 'number' || name.startsWith('number ') ? '' : (/[A-Za-z_]+/.exec(name)?.[0] ?? '');
  for (const entry of entries) {
    if (entry.seat !== seat || !entry.text.includes(sign)) continue;
    const found = numbersIn(entry.text).find((number) => number.name === name);
    if (found) yield [entry, found.value];
  }
}

/** `entries` are all those of the turn that `entry` is from. */
export function chooseNumber(entries: readonly LogEntry[], entry: LogEntry, name: string): NumberChoice {
  const word = firstWord(entry.text);
  const all = Array.from(valuesOf(entries, entry.seat, name), ([each]) => each);
  const alike = all.filter(({ text }) => firstWord(text) === word);
  const index = alike.findIndex(({ text }) => text === entry.text);
  const isLast = alike.at(-1)?.text === entry.text;
  return { seat: entry.seat, name, word, index: isLast ? -1 : index, isUnique: alike.length === all.length };
}

function valueIn(entries: readonly LogEntry[], { seat, name, word, index, isUnique }: NumberChoice): number | null {
  const ordered = index < 0 ? entries.toReversed() : entries;
  const alike = ordered.filter(({ text }) => text.includes(word) && firstWord(text) === word);
  for (const lines of isUnique ? [alike, ordered] : [alike]) {
    let skipped = 0;
    for (const [, value] of valuesOf(lines, seat, name)) if (skipped++ >= index) return value;
  }
  return null;
}

/** A number of a bot's ordinary lines, over the turns. It has those that `table` has been filled with. */
export class LoggedNumber {
  readonly table: TurnTable<number | null>;

  constructor(
    private readonly source: LogSource,
    readonly choice: NumberChoice,
  ) {
    this.table = new TurnTable(source, (entries) => valueIn(entries, choice));
  }

  series(): PlotSeries {
    const { name, word, isUnique } = this.choice;
    const series: PlotSeries = {
      name: isUnique || name.startsWith(word) ? name : `${word} ${name}`,
      turns: [],
      values: [],
    };
    for (let turn = 0; turn <= this.source.lastTurn; turn++) {
      const value = this.table.known(turn);
      if (typeof value !== 'number') continue;
      series.turns.push(turn);
      series.values.push(value);
    }
    return series;
  }
}
