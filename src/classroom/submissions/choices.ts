import { quoted } from '../../engine/text.js';
import { decodeWestern } from '../../repository/code-pages.js';
import type { Cell } from '../../repository/csv/cells.js';
import { formatTable } from '../../repository/csv/format.js';
import type { Delimiter } from '../../repository/csv/header.js';
import { parseTable } from '../../repository/csv/read.js';
import { exists, readBytes, replaceFile, sizeOf } from '../../repository/files.js';

const COLUMNS = ['name', 'entry', { name: 'candidates', optional: true }] as const;

interface ChoiceRow {
  readonly name: string;
  entry: string;
  readonly candidates: string;
  readonly otherCells: readonly Cell[];
}

/** A spreadsheet turns the name 007 into 7. */
function keyOf(name: string): string {
  return name.normalize().replace(/^0+(?=\d+$)/, '');
}

/** The table in which a teacher says which of a submission's programs is the bot. A filled cell is never changed. */
export class Choices {
  private readonly rows: ChoiceRow[] = [];
  private readonly otherTitles: readonly string[] = [];
  private readonly delimiter: Delimiter = ',';

  constructor(readonly file: string) {
    if (!exists(file) || sizeOf(file) === 0) return;
    const table = parseTable(decodeWestern(readBytes(file, 1)), file, COLUMNS, (row) => {
      const cell = (column: 'entry' | 'candidates'): string => (row.has(column) ? row.text(column) : '');
      const [name, entry] = [row.text('name'), cell('entry')];
      if (entry !== '' && name === '') row.refuse(`the entry ${quoted(entry)} has no name beside it`);
      if (entry !== '' && ![undefined, entry].includes(this.entryOf(name)))
        row.refuse(`${quoted(name)} has two different entries`);
      this.rows.push({ name, entry, candidates: cell('candidates'), otherCells: row.otherCells() });
    });
    [this.otherTitles, this.delimiter] = [table.otherColumns, table.delimiter];
  }

  entryOf(name: string): string | undefined {
    return this.rows.find((row) => row.entry !== '' && keyOf(row.name) === keyOf(name))?.entry;
  }

  /** The filled rows that are for none of `names`. */
  strangersAmong(names: readonly string[]): string[] {
    const keys = new Set(names.map(keyOf));
    return this.rows.flatMap(({ name, entry }) => (entry === '' || keys.has(keyOf(name)) ? [] : name));
  }

  /** Gives each submission a row, and fills in the answers that there are. */
  add(
    questions: readonly { name: string; candidates: readonly { entry: string }[] }[],
    answers: ReadonlyMap<string, string>,
  ): void {
    const before = JSON.stringify(this.rows);
    for (const { name, candidates } of questions) {
      const answer = answers.get(name) ?? '';
      const row = this.rows.find((one) => keyOf(one.name) === keyOf(name));
      if (row) row.entry ||= answer;
      else
        this.rows.push({
          name,
          entry: answer,
          candidates: candidates.map(({ entry }) => entry).join(' | '),
          otherCells: this.otherTitles.map(() => ''),
        });
    }
    if (JSON.stringify(this.rows) === before) return;
    const rows = this.rows.map(({ name, entry, candidates, otherCells }) => [name, entry, candidates, ...otherCells]);
    const text = formatTable(['name', 'entry', 'candidates', ...this.otherTitles], rows, this.delimiter);
    replaceFile(this.file, (/\P{ASCII}/u.test(text) ? '\ufeff' : '') + text);
  }
}
