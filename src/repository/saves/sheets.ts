import type { Item, Listing, Monster, Species, User } from '../../engine/rpg/world.js';
import type { Cell } from '../csv/cells.js';

/** The six files of a save, and the columns that this game plays with. */
export const SHEETS = {
  'user.csv': ['id', 'username', 'password', 'role', 'oc'],
  'monster.csv': ['id', 'type', 'atk_power', 'def_power', 'hp'],
  'item_inventory.csv': ['user_id', 'type', 'quantity'],
  'monster_inventory.csv': ['user_id', 'monster_id', 'level'],
  'item_shop.csv': ['type', 'stock', 'price'],
  'monster_shop.csv': ['monster_id', 'stock', 'price'],
} as const;

/** The optional seventh file. Its prefix keeps it from being mistaken for a file that a 2024 team added. */
export const MISSION_SHEET = 'blastdeck_mission.csv';

export type RequiredSheet = keyof typeof SHEETS;
export type SheetName = RequiredSheet | typeof MISSION_SHEET;
/** Something for each of the six files, and for the seventh if the save has it. */
export type BySheet<T> = Record<RequiredSheet, T> & { [MISSION_SHEET]?: T };

export const REQUIRED_SHEETS = Object.keys(SHEETS) as readonly RequiredSheet[];
export const SHEET_NAMES: readonly SheetName[] = [...REQUIRED_SHEETS, MISSION_SHEET];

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
}
