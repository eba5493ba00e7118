import type { Item, Species, User, World } from '../../engine/rpg/world.js';
import { emptyWorld, ITEMS } from '../../engine/rpg/world.js';
import { didYouMean, quoted } from '../../engine/text.js';
import type { Cell } from '../csv/cells.js';
import { looksNumeric } from '../csv/cells.js';
import { looseName } from '../csv/header.js';
import { parseTable } from '../csv/read.js';
import type { Row } from '../csv/row.js';
import type { BySheet, ColumnOf, SaveSheet, SheetName, SourceRow } from './sheets.js';
import { columnsOf } from './sheets.js';

export interface SheetSource {
  /** The path that messages name. */
  readonly file: string;
  readonly text: string;
}

/** A name that fits nothing, and the names that it may be a misspelling of. */
interface Typo {
  readonly text: string;
  readonly typed?: string;
  choices?(): readonly string[];
}

export type Problem = string | Typo;

const MAX_WARNINGS = 1000;
/** Each compares a name with every species. */
const MAX_HINTS = 20;
const ITEMS_BY_NAME = new Map<string, Item>([
  ...ITEMS.map((item): [string, Item] => [looseName(item), item]),
  ['ball', 'monster_ball'],
]);

function bareItemName(text: string): string {
  return looseName(text).replace(/potions?/, '');
}

export function itemNamed(text: string): Item | undefined {
  return ITEMS_BY_NAME.get(bareItemName(text));
}

export function unknownItem(text: string): Problem {
  return { text: `the item ${quoted(text)} is unknown`, typed: bareItemName(text), choices: () => ITEMS };
}

export function unknownWord(what: string, typed: string, choices: readonly string[]): Problem {
  return { text: `the ${what} ${quoted(typed)} is unknown`, typed, choices: () => choices };
}

/** A save that is being read: the world so far, and what later files look up in it. */
export class Reading {
  readonly world: World = emptyWorld();
  readonly usersById: Map<number, User> = new Map();
  private readonly speciesById = new Map<number, Species>();
  private readonly speciesByName = new Map<string, Species[]>();
  private readonly listed: string[] = [];
  private warningCount = 0;
  private hintCount = 0;
  private sheetName = '';

  constructor(private readonly sources: BySheet<SheetSource>) {}

  get warnings(): string[] {
    const more = this.warningCount - this.listed.length;
    return more === 0 ? this.listed : [...this.listed, `and ${more} more`];
  }

  has(name: SheetName): boolean {
    return name in this.sources;
  }

  sheet<Sheet extends SheetName, T>(name: Sheet, convert: (row: Row<ColumnOf<Sheet>>) => T): SaveSheet<T> {
    const { file, text } = this.sources[name] as SheetSource;
    this.sheetName = name;
    return parseTable(text, file, columnsOf(name), convert);
  }

  warn(row: Row<never>, problem: string): void {
    if (this.warningCount++ < MAX_WARNINGS) this.listed.push(`${this.sheetName}: line ${row.line}: ${problem}`);
  }

  warnUnplayable(row: Row<never>, problem: Problem): void {
    const { text, typed = '', choices } = typeof problem === 'string' ? ({ text: problem } as Typo) : problem;
    const hint = choices && this.hintCount++ < MAX_HINTS ? didYouMean(typed, choices()) : '';
    this.warn(row, `${text}; the row is kept, but not played${hint && `.${hint}`}`);
  }

  played<Subject>(row: Row<never>, subject: Subject): SourceRow<Subject> {
    return { subject, frozen: undefined, others: row.otherCells() };
  }

  frozen<Subject>(row: Row<never>, problem: Problem, cells: readonly Cell[], subject?: Subject): SourceRow<Subject> {
    this.warnUnplayable(row, problem);
    return { subject, frozen: cells, others: row.otherCells() };
  }

  addSpecies(species: Species): void {
    const key = species.name.toLowerCase();
    this.world.species.push(species);
    this.speciesById.set(species.id, species);
    if (!this.speciesByName.get(key)?.push(species)) this.speciesByName.set(key, [species]);
  }

  unknownSpecies(reference: number | string): Problem {
    if (typeof reference === 'number') return `species ${reference} is unknown`;
    const choices = (): string[] => this.world.species.map(({ name }) => name);
    return { text: `species ${quoted(reference)} is unknown`, typed: reference, choices };
  }

  /** The user that a row names. An id that names none is reserved. */
  userOf(id: number): User | undefined {
    const user = this.usersById.get(id);
    if (!user) this.world.reserved.userId = Math.max(this.world.reserved.userId, id);
    return user;
  }

  /** The species that a cell names by id or by name, or else that id or name, which is then reserved. */
  speciesOf<Name extends string>(row: Row<Name>, column: Name): Species | number | string {
    const { reserved } = this.world;
    const name = row.text(column);
    if (name === '' || looksNumeric(name)) {
      const id = row.whole(column);
      if (!this.speciesById.has(id)) reserved.speciesId = Math.max(reserved.speciesId, id);
      return this.speciesById.get(id) ?? id;
    }
    const alike = this.speciesByName.get(name.toLowerCase()) ?? [];
    const exact = alike.filter((species) => species.name === name);
    const matches = exact.length > 0 ? exact : alike;
    if (matches.length > 1) row.refuse(`several species are called ${quoted(name)}; name one by its id`);
    if (matches.length === 0) reserved.speciesNames.push(name);
    return matches[0] ?? name;
  }
}

/** A name or password. A line break in one means that a stray quote has swallowed the rows below it. */
export function singleLine<Name extends string>(row: Row<Name>, column: Name): string {
  const text = row.text(column);
  return /[\r\n]/.test(text) ? row.refuse(`${column} runs over several lines; is a quote left open?`) : text;
}
