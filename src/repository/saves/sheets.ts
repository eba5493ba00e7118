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

export type SheetName = keyof typeof SHEETS;
export type SheetTexts = Record<SheetName, string>;

export const SHEET_NAMES = Object.keys(SHEETS) as readonly SheetName[];

/** A row as it was read, so that saving keeps its place and its unknown cells. */
export interface SourceRow<Subject> {
  /** What the row stands for in the world. The row goes when that does. */
  readonly subject: Subject | undefined;
  /** The known cells of a row that cannot be played, which are written back in place of its subject's. */
  readonly frozen: readonly Cell[] | undefined;
  readonly others: readonly Cell[];
}

export interface Sheet<Row> {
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
  readonly users: Sheet<UserRow>;
  readonly species: Sheet<SourceRow<Species>>;
  readonly items: Sheet<SourceRow<ItemStack>>;
  readonly monsters: Sheet<SourceRow<Monster>>;
  readonly itemShop: Sheet<SourceRow<Listing<Item>>>;
  readonly monsterShop: Sheet<SourceRow<Listing<Species>>>;
}
