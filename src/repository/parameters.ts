import { makeParameter, type Parameter } from '../engine/contest/tuning/parameters.js';
import { InputError } from '../engine/errors.js';
import { quoted } from '../engine/text.js';
import { readTable } from './csv/read.js';
import type { Row } from './csv/row.js';

/** 1,000 and 1.000 are each a thousand in one country, and 1 in the next. */
const THOUSANDS_OR_FRACTION = /^[-+]?[1-9]\d{0,2}(?:,\d{3}|\.\d\d0)$/;

/** A spreadsheet in many countries writes 0,95. */
function numberIn(row: Row<string>, column: string): string {
  const text = row.text(column).replace('\u2212', '-');
  if (THOUSANDS_OR_FRACTION.test(text))
    row.refuse(`${column} ${quoted(text)} is ambiguous: write a thousand as 1000, and one and a half as 1.5`);
  return text.replace(/^([-+]?\d*),(\d+(?:e[-+]?\d+)?)$/i, '$1.$2');
}

/** A table with the columns name, start, low and high. */
export function readParameters(file: string): Parameter[] {
  const columns = [
    { name: 'name', aliases: ['parameter', 'param'] },
    { name: 'start', aliases: ['value', 'default'] },
    { name: 'low', aliases: ['min'] },
    { name: 'high', aliases: ['max'] },
  ];
  const { rows } = readTable(file, columns, (row) => {
    const [name, start, low, high] = [
      row.text('name'),
      ...['start', 'low', 'high'].map((title) => numberIn(row, title)),
    ];
    try {
      return makeParameter(name, start, low, high);
    } catch (error) {
      if (error instanceof InputError) row.refuse(error.message);
      throw error;
    }
  });
  if (rows.length === 0) throw new InputError(`${file}: it lists no parameter`);
  return rows;
}
