import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../../src/engine/errors.js';
import { formatRow, formatTable } from '../../../src/repository/csv/format.js';
import { DELIMITERS } from '../../../src/repository/csv/header.js';
import { parseTable, readTable } from '../../../src/repository/csv/read.js';
import { scratchFile } from '../../support/scratch.js';

const COLUMNS = ['user_id', 'name', { name: 'oc', aliases: ['coin'] }];
const convert = (row) => [row.whole('user_id'), row.text('name'), row.whole('oc')];
const parse = (text) => parseTable(text, 't.csv', COLUMNS, convert).rows;
const PLAIN = 'user_id;name;oc\n1;Zoë;500\n2;Bo;0\n';

describe('reading a table', () => {
  it.each(
    Object.entries({
      commas: PLAIN.replaceAll(';', ','),
      tabs: PLAIN.replaceAll(';', '\t'),
      CRLF: PLAIN.replaceAll('\n', '\r\n'),
      CR: PLAIN.replaceAll('\n', '\r'),
      'mixed line ends': PLAIN.replace('\n', '\r\n'),
      'a BOM': `\ufeff${PLAIN}`,
      'UTF-16': Buffer.from(`\ufeff${PLAIN}`, 'utf16le'),
      'Windows-1252': Buffer.from(PLAIN, 'latin1'),
      'no final newline': PLAIN.trimEnd(),
      'a final Ctrl-Z': `${PLAIN}\x1a`,
      'blank and empty rows': `\n;;\n${PLAIN.replaceAll('\n', '\n\n;;\n  \n')}`,
      'spaces round cells': PLAIN.replaceAll(';', ' ; '),
      quotes: PLAIN.replace(/[^;\n]+/g, '"$&"'),
      'a sep= line': `sep=;\n${PLAIN}`,
      'a title': `The "best" agents, 2024\n\n${PLAIN}`,
      'a repeated header': PLAIN.replace('2;', '\ufeffUser_ID;name;oc\n2;'),
      'empty columns at the end': PLAIN.replaceAll('\n', ';;\n'),
      'other names and order': 'Coin;NAME ;User ID\n500.0;Zoë;1\n0;Bo;2',
      'an alias beside the name': 'user_id;coin;name;oc\n1;7;Zoë;500\n2;7;Bo;0',
    }),
  )('copes with %s', (_, content) => {
    expect(readTable(scratchFile('t.csv', content), COLUMNS, convert).rows).toEqual([
      [1, 'Zoë', 500],
      [2, 'Bo', 0],
    ]);
  });

  it.each([
    ['500,00', 500],
    ['1000.000', 1000],
    ['1.500.000', 1_500_000],
    ['1,500.00', 1500],
    ['1 500', 1500],
    ['1.250E+02', 125],
    ['9007199254740991', Number.MAX_SAFE_INTEGER],
  ])('reads %s as %d', (cell, value) => {
    expect(parse(`user_id;name;oc\n1;a;${cell}`)[0][2]).toBe(value);
  });

  it.each([
    ['3;a;1.500', 'oc "1.500" is ambiguous'],
    ['3;a;2,000', 'oc "2,000" is ambiguous'],
    ['3;a;1.5', 'oc "1.5" is not a whole number'],
    ['3;a;1E+13', 'oc "1E+13" may have lost digits'],
    ['3;a;-1', 'oc "-1" is negative'],
    ['3;a;lots', 'oc "lots" is not a number'],
    ['3;a;9007199254740992', 'oc "9007199254740992" is over the limit'],
    ['3;a;', 'oc is blank'],
    ['3;a', 'the row ends before its oc'],
    ['3;a;1;x', '"x" stands beyond'],
    ['3;"a;1\n4;b;1', 'a quote is never closed'],
    ['<<<<<<< HEAD', 'a merge-conflict marker'],
  ])('refuses the row %j, naming file, line and cause', (row, cause) => {
    expect(() => parse(`Title\r\nuser_id;name;oc\r\n\r\n1;"two\r\nlines";5\r\n \r\n${row}`)).toThrow(
      `t.csv: line 7: ${cause}`,
    );
  });

  it.each([
    ['', 'line 1: the file is empty'],
    ['Title\nuser_id;name\n', 'line 2: the header has no column "oc"'],
    ['user_id;name;oc;OC\n', 'line 1: the column "OC" appears twice'],
    [`3;Al;5\n${PLAIN}`, 'line 1: this row stands above the header'],
  ])('refuses the header of %j', (text, cause) => {
    expect(() => parse(text)).toThrow(cause);
  });

  it('takes a row of 65,536 cells, and refuses one more', () => {
    const row = (cells) => `${PLAIN}3;Cy;0${';'.repeat(cells - 3)}`;
    expect(parse(row(65_536))).toHaveLength(3);
    expect(() => parse(row(65_537))).toThrow('line 4: the row is over the limit of 65536 cells');
  });

  it('refuses the row after the two millionth', () => {
    const text = `a\n"${'\n'.repeat(1_999_998)}"\nlast\n`;
    expect(parseTable(text, 't', ['a'], () => 0).rows).toHaveLength(2);
    expect(() => parseTable(`${text}over`, 't', ['a'], () => 0)).toThrow('over the limit of 2000000 rows');
  });

  it('tells whether an optional cell is there', () => {
    const read = (text) =>
      parseTable(text, 't', ['a', { name: 'b', optional: true }], (row) => row.has('b') && row.whole('b')).rows;
    expect(read('a;b\nx;15\nx;\nx')).toEqual([15, false, false]);
    expect(read('a\nx')).toEqual([false]);
  });

  it('gives rows or a refusal for any text', () => {
    const piece = fc.constantFrom(...';,\t"\n\r \'=-.0\ufeffé', 'user_id', 'name', 'oc', '12', PLAIN);
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 40, size: 'max' }), (pieces) => {
        try {
          for (const [id] of parse(pieces.join(''))) expect(Number.isSafeInteger(id)).toBe(true);
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
          expect(error.message).toMatch(/^t\.csv: line \d+: /);
        }
      }),
    );
  });
});

describe('writing a table', () => {
  it('keeps formulas as text and numbers as numbers', () => {
    expect(formatRow(['=1+1', "'@x", '-5', -5, 'a;b'], ';')).toBe(`'=1+1;''@x;'-5;-5;"a;b"\n`);
  });

  it('writes unknown columns back as they were', () => {
    const text = "id;x;note\n1;-1.50;'=A1\n2;+7;'-3\n";
    const { rows, otherColumns } = parseTable(text, 't', ['id'], (row) => [row.whole('id'), ...row.otherCells()]);
    expect(formatTable(['id', ...otherColumns], rows, ';')).toBe(text);
  });

  it('reads back whatever it wrote', () => {
    const text = fc.oneof(fc.string({ unit: 'grapheme' }), fc.string({ unit: fc.constantFrom(...';,\t"\n\r \'=-@a') }));
    const rows = fc.array(fc.tuple(fc.nat(), text, fc.maxSafeNat()));
    fc.assert(
      fc.property(rows, fc.constantFrom(...DELIMITERS), (written, delimiter) => {
        expect(parse(formatTable(['user_id', 'name', 'oc'], written, delimiter))).toEqual(written);
      }),
    );
  });
});

it('points at a title that is nearly the missing one', () => {
  expect(() => parse('user_id;nmae;oc\n1;a;2')).toThrow('the header has no column "name"; is "nmae" misspelled?');
});
