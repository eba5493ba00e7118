import type { Item, Listing, Monster, Run, Species, User } from '../../engine/rpg/world.js';
import type { Cell } from '../csv/cells.js';
import type { CsvColumn } from '../csv/header.js';

/** The six files of the 2024 game: their columns in the order of writing, and what its versions called them. */
const ORIGINAL_COLUMNS = {
  'user.csv': [
    'id',
    'username',
    'password',
    'role',
    { name: 'oc', aliases: ['coin'] },
    { name: 'chapter', optional: true },
  ],
  // Most call a species' name its `type`. Others use `type` for fire or water, and have a `name` too.
  'monster.csv': [
    'id',
    { name: 'type', aliases: ['name', 'nama', 'monster_name'] },
    'atk_power',
    'def_power',
    'hp',
    { name: 'name', aliases: ['nama', 'monster_name'], optional: true },
  ],
  'item_inventory.csv': ['user_id', { name: 'type', aliases: ['name', 'nama', 'item'] }, 'quantity'],
  'monster_inventory.csv': [
    { name: 'user_id', aliases: ['id'] },
    { name: 'monster_id', aliases: ['monster'] },
    'level',
  ],
  'item_shop.csv': [
    { name: 'type', aliases: ['name', 'nama', 'item'] },
    { name: 'stock', aliases: ['stok'] },
    { name: 'price', aliases: ['harga'] },
  ],
  'monster_shop.csv': [
    { name: 'monster_id', aliases: ['monster', 'id'] },
    { name: 'stock', aliases: ['stok'] },
    { name: 'price', aliases: ['harga'] },
  ],
} as const;

/** This game's own files, which a save may lack. The prefix keeps them apart from files that a 2024 team added. */
export const MISSION_SHEET = 'blastdeck_mission.csv';
export const RUNS_SHEET = 'blastdeck_expedition.csv';

// biome-ignore format: a table
const OWN_COLUMNS = {
  'blastdeck_mission.csv': [
    'user_id', 'chapter', 'fights_won', 'way', 'ridge_bounties', 'quarry_bounties', 'marsh_bounties', 'streak', 'best_streak',
    { name: 'trail_wins', optional: true },
  ],
  'blastdeck_expedition.csv': [
    'user_id', 'seed', 'state', 'fights_won', 'turns', 'charms',
    'monster_1', 'level_1', 'damage_1', 'monster_2', 'level_2', 'damage_2', 'monster_3', 'level_3', 'damage_3',
  ],
} as const;

type Columns = typeof ORIGINAL_COLUMNS & typeof OWN_COLUMNS;
type NameOf<Column> = Column extends { name: infer Name } ? Name : Column;

export type RequiredSheet = keyof typeof ORIGINAL_COLUMNS;
export type SheetName = keyof Columns;
export type ColumnOf<Sheet extends SheetName> = NameOf<Columns[Sheet][number]> & string;
/** Something for each of the six files, and for the others that the save has. */
export type BySheet<T> = Record<RequiredSheet, T> & Partial<Record<SheetName, T>>;

/** A file's optional column is its last. */
export function columnsOf<Sheet extends SheetName>(sheet: Sheet): readonly CsvColumn<ColumnOf<Sheet>>[] {
  const columns: readonly CsvColumn<string>[] = { ...ORIGINAL_COLUMNS, ...OWN_COLUMNS }[sheet];
  return columns as readonly CsvColumn<ColumnOf<Sheet>>[];
}

export function headerOf<Sheet extends SheetName>(sheet: Sheet, withOptional: boolean = false): ColumnOf<Sheet>[] {
  return columnsOf(sheet).flatMap((column) => {
    if (typeof column === 'string') return [column];
    return withOptional || !column.optional ? [column.name] : [];
  });
}

export const REQUIRED_SHEETS = Object.keys(ORIGINAL_COLUMNS) as readonly RequiredSheet[];
export const SHEET_NAMES: readonly SheetName[] = [...REQUIRED_SHEETS, MISSION_SHEET, RUNS_SHEET];

/** A row as it was read, so that saving keeps its place and its unknown cells. */
export interface SourceRow<Subject> {
  /** What the row stands for in the world. The row goes when that does. */
  readonly subject: Subject | undefined;
  /** Known cells that are written back as they were read, such as those of a row that cannot be played. */
  readonly frozen: readonly Cell[] | undefined;
  readonly others: readonly Cell[];
}

export interface SaveSheet<Row> {
  readonly delimiter: string;
  readonly foundColumns: readonly string[];
  readonly otherColumns: readonly string[];
  readonly rows: readonly Row[];
}

/** An unplayable account is still a `User`, outside the world, since its password is hashed like any other. */
export interface UserRow {
  readonly user: User;
  readonly role: string;
  readonly others: readonly Cell[];
}

export interface ItemStack {
  readonly user: User;
  readonly item: Item;
  readonly quantity: number;
}

/** All that the files hold beyond the world. */
export interface Layout {
  readonly users: SaveSheet<UserRow>;
  readonly species: SaveSheet<SourceRow<Species>>;
  readonly items: SaveSheet<SourceRow<ItemStack>>;
  readonly monsters: SaveSheet<SourceRow<Monster>>;
  readonly itemShop: SaveSheet<SourceRow<Listing<Item>>>;
  readonly monsterShop: SaveSheet<SourceRow<Listing<Species>>>;
  readonly mission: SaveSheet<SourceRow<User>> | undefined;
  readonly runs: SaveSheet<SourceRow<Run>> | undefined;
}
