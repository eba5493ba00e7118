import { JobError } from '../../engine/errors.js';
import type { Listing, User, World } from '../../engine/rpg/world.js';
import { ITEMS, isItem } from '../../engine/rpg/world.js';
import type { Cell } from '../csv/cells.js';
import { formatTable } from '../csv/format.js';
import { MAX_TABLE_MEGABYTES, MAX_TABLE_ROWS } from '../csv/read.js';
import { MEGABYTE } from '../files.js';
import { missionCells } from './mission-sheet.js';
import type { Contents } from './parse.js';
import { runCells } from './runs-sheet.js';
import type { BySheet, Layout, SaveSheet, SheetName, SourceRow } from './sheets.js';
import { headerOf, MISSION_SHEET, RUNS_SHEET } from './sheets.js';

/** A row's known cells, and the unknown ones that it came with. */
type SheetLine = [known: readonly Cell[], others?: readonly Cell[]];

const NO_SHEET: SaveSheet<never> = { delimiter: ';', foundColumns: [], otherColumns: [], rows: [] };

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

function userLines(contents: Contents): SheetLine[] {
  const sources = new Map(contents.layout.users.rows.map((row) => [row.user, row]));
  return accountsOf(contents).map((user) => {
    if (user.password.form !== 'hash') throw new Error('a password was about to be saved unhashed');
    const source = sources.get(user);
    return [
      [user.id, user.username, user.password.text, source?.role ?? user.role, user.oc, user.chaptersWon],
      source?.others,
    ];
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

function speciesLines({ world, layout }: Contents): SheetLine[] {
  const current = new Map(world.species.map((one) => [one, [one.id, one.name, one.atk, one.def, one.hp, one.name]]));
  return linesOf(layout.species, current);
}

function monsterLines({ world, layout }: Contents): SheetLine[] {
  const current = world.users.flatMap(({ id, monsters }) =>
    monsters.map((monster): [typeof monster, Cell[]] => [monster, [id, monster.species.id, monster.level]]),
  );
  return linesOf(layout.monsters, new Map(current));
}

/** `lines` have a cell for the optional column, which is dropped when the file goes without it. */
function textOf(
  name: SheetName,
  sheet: Pick<SaveSheet<unknown>, 'otherColumns'>,
  lines: readonly SheetLine[],
  withOptional: boolean = false,
): string {
  if (lines.length > MAX_TABLE_ROWS) throw new JobError(`${name} would be over the limit of ${MAX_TABLE_ROWS} rows`);
  const [header, blanks] = [headerOf(name, withOptional), sheet.otherColumns.map(() => '')];
  const rows = lines.map(([known, others = blanks]) => known.slice(0, header.length).concat(others));
  const text = formatTable([...header, ...sheet.otherColumns], rows, ';');
  if (Buffer.byteLength(text) <= MAX_TABLE_MEGABYTES * MEGABYTE) return text;
  throw new JobError(`${name} would be over the limit of ${MAX_TABLE_MEGABYTES} MB`);
}

/** The expeditions of these users. */
export function formatRuns({ layout: { runs = NO_SHEET } }: Contents, users: readonly User[]): string {
  return textOf(RUNS_SHEET, runs, linesOf(runs, runCells(users)));
}

/**
 * Every password must have been hashed. A file that could not be read again is a JobError. This game's own files are
 * omitted while they have nothing to say, unless they must replace an old one.
 */
export function formatSave(contents: Contents, replaces: (sheet: SheetName) => boolean = () => false): BySheet<string> {
  const { world, layout } = contents;
  const { mission = NO_SHEET, species } = layout;
  const missionLines = linesOf(mission, missionCells(world, layout));
  const withMission = replaces(MISSION_SHEET) || layout.mission !== undefined || missionLines.length > 0;
  const withRuns = replaces(RUNS_SHEET) || layout.runs !== undefined || world.users.some(({ runs }) => runs.length > 0);
  const withTrailWins =
    mission.foundColumns.includes('trail_wins') || world.users.some(({ progress }) => progress.trailWins > 0);
  return {
    ...(withMission && { [MISSION_SHEET]: textOf(MISSION_SHEET, mission, missionLines, withTrailWins) }),
    ...(withRuns && { [RUNS_SHEET]: formatRuns(contents, world.users) }),
    'user.csv': textOf('user.csv', layout.users, userLines(contents), hasChapters(contents)),
    'monster.csv': textOf('monster.csv', species, speciesLines(contents), species.foundColumns.includes('name')),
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
