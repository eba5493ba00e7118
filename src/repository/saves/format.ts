import { JobError } from '../../engine/errors.js';
import { ITEMS, isItem, type Listing, type User, type World } from '../../engine/rpg/world.js';
import type { Cell } from '../csv/cells.js';
import { formatTable } from '../csv/format.js';
import { MAX_TABLE_MEGABYTES, MAX_TABLE_ROWS } from '../csv/read.js';
import { MEGABYTE } from '../files.js';
import { MISSION_COLUMNS, missionCells } from './mission-sheet.js';
import type { Contents } from './parse.js';
import {
  type BySheet,
  type Layout,
  MISSION_SHEET,
  type SaveSheet,
  SHEETS,
  type SheetName,
  type SourceRow,
} from './sheets.js';

/** A row's known cells, and the unknown ones that it came with. */
type SheetLine = [known: readonly Cell[], others?: readonly Cell[]];

/** The rows that were read, in their order, and then the subjects that are new. */
function linesOf<Subject>(
  sheet: Pick<SaveSheet<SourceRow<Subject>>, 'rows'>,
  current: Map<Subject, Cell[]>,
): SheetLine[] {
  const fresh = new Map(current);
  const lines: SheetLine[] = [];
  for (const { subject, frozen, others } of sheet.rows) {
    const cells = subject === undefined ? frozen : current.get(subject);
    if (cells) lines.push([frozen ?? cells, others]);
    if (subject !== undefined) fresh.delete(subject);
  }
  return lines.concat([...fresh.values()].map((cells): SheetLine => [cells]));
}

/** Everyone whose password the save holds, playable or not, in file order. */
export function accountsOf({ world, layout }: Contents): User[] {
  return [...new Set([...layout.users.rows.map(({ user }) => user), ...world.users])];
}

/** A save in which nobody has won a chapter keeps the original game's columns. */
function hasChapters({ world, layout }: Contents): boolean {
  return layout.users.foundColumns.includes('chapter') || world.users.some((user) => user.chaptersWon > 0);
}

function userLines(contents: Contents, withChapter: boolean): SheetLine[] {
  const sources = new Map(contents.layout.users.rows.map((row) => [row.user, row]));
  return accountsOf(contents).map((user) => {
    if (user.password.form !== 'hash') throw new Error('a password was about to be saved unhashed');
    const source = sources.get(user);
    const cells = [user.id, user.username, user.password.text, source?.role ?? user.role, user.oc];
    return [withChapter ? [...cells, user.chaptersWon] : cells, source?.others];
  });
}

/** Several rows of one item stay apart: each holds up to what it held, and the last takes any more. */
function itemLines(world: World, sheet: Layout['items']): SheetLine[] {
  const unplaced = new Map(world.users.map((user) => [user, { ...user.items }]));
  const lastRows = new Map<string, Cell[]>();
  const lines = sheet.rows.map(({ subject, frozen = [], others }): SheetLine => {
    const left = subject && unplaced.get(subject.user);
    if (!left) return [frozen, others];
    const quantity = Math.min(subject.quantity, left[subject.item]);
    const cells = [subject.user.id, subject.item, quantity];
    left[subject.item] -= quantity;
    lastRows.set(`${subject.user.id} ${subject.item}`, cells);
    return [cells, others];
  });
  for (const [{ id }, left] of unplaced) {
    for (const item of ITEMS.filter((kind) => left[kind] > 0)) {
      const last = lastRows.get(`${id} ${item}`);
      if (last) last[2] = Number(last[2]) + left[item];
      else lines.push([[id, item, left[item]]]);
    }
  }
  return lines;
}

function shopLines(sheet: SaveSheet<SourceRow<Listing>>, shelf: readonly Listing[]): SheetLine[] {
  const cellsOf = ({ goods, stock, price }: Listing): Cell[] => [isItem(goods) ? goods : goods.id, stock, price];
  return linesOf(sheet, new Map(shelf.map((listing) => [listing, cellsOf(listing)])));
}

/** The column `name` is written only to a file that had one. */
function speciesLines({ world, layout }: Contents, withName: boolean): SheetLine[] {
  const current = new Map(world.species.map((one) => [one, [one.id, one.name, one.atk, one.def, one.hp, one.name]]));
  return linesOf(layout.species, current).map(([known, others]) => [withName ? known : known.slice(0, -1), others]);
}

function monsterLines({ world, layout }: Contents): SheetLine[] {
  const current = world.users.flatMap(({ id, monsters }) =>
    monsters.map((monster): [typeof monster, Cell[]] => [monster, [id, monster.species.id, monster.level]]),
  );
  return linesOf(layout.monsters, new Map(current));
}

function textOf(
  name: SheetName,
  { otherColumns }: Pick<SaveSheet<unknown>, 'otherColumns'>,
  lines: readonly SheetLine[],
  optional: string[] = [],
): string {
  if (lines.length > MAX_TABLE_ROWS) throw new JobError(`${name} would be over the limit of ${MAX_TABLE_ROWS} rows`);
  const blanks = otherColumns.map(() => '');
  const rows = lines.map(([known, others = blanks]) => (others.length === 0 ? known : [...known, ...others]));
  const text = formatTable(
    [...(name === MISSION_SHEET ? MISSION_COLUMNS : SHEETS[name]), ...optional, ...otherColumns],
    rows,
    ';',
  );
  if (Buffer.byteLength(text) <= MAX_TABLE_MEGABYTES * MEGABYTE) return text;
  throw new JobError(`${name} would be over the limit of ${MAX_TABLE_MEGABYTES} MB`);
}

/**
 * Every password must have been hashed. A file that could not be read again is a JobError. The seventh file is left out
 * while it has nothing to say, unless it must replace an old one.
 */
export function formatSave(contents: Contents, replacesMission: boolean = false): BySheet<string> {
  const { world, layout } = contents;
  const withChapter = hasChapters(contents);
  const withName = layout.species.foundColumns.includes('name');
  const mission = layout.mission ?? { rows: [], otherColumns: [] };
  const missionLines = linesOf(mission, missionCells(world, layout));
  const withMission = replacesMission || layout.mission !== undefined || missionLines.length > 0;
  return {
    ...(withMission && { [MISSION_SHEET]: textOf(MISSION_SHEET, mission, missionLines) }),
    'user.csv': textOf('user.csv', layout.users, userLines(contents, withChapter), withChapter ? ['chapter'] : []),
    'monster.csv': textOf('monster.csv', layout.species, speciesLines(contents, withName), withName ? ['name'] : []),
    'item_inventory.csv': textOf('item_inventory.csv', layout.items, itemLines(world, layout.items)),
    'monster_inventory.csv': textOf('monster_inventory.csv', layout.monsters, monsterLines(contents)),
    'item_shop.csv': textOf('item_shop.csv', layout.itemShop, shopLines(layout.itemShop, world.itemShop)),
    'monster_shop.csv': textOf(
      'monster_shop.csv',
      layout.monsterShop,
      shopLines(layout.monsterShop, world.monsterShop),
    ),
  };
}
