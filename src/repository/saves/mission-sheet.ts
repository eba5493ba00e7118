import { FIGHTS_A_CHAPTER } from '../../engine/rpg/mission/chapters.js';
import { TRAILS, type User, WAYS, type World } from '../../engine/rpg/world.js';
import { didYouMean, quoted } from '../../engine/text.js';
import type { Cell } from '../csv/cells.js';
import { looseName } from '../csv/header.js';
import type { Row } from '../csv/row.js';
import { type Reading, singleLine } from './reading.js';
import type { ColumnOf } from './sheets.js';
import { headerOf, type Layout, MISSION_SHEET } from './sheets.js';

type MissionRow = Row<ColumnOf<typeof MISSION_SHEET>>;

function cellsOf({ id, chaptersWon, progress }: User): Cell[] {
  const { fightsWon, way = '', bounties, streak, bestStreak, trailWins } = progress;
  return [id, chaptersWon, fightsWon, way, ...TRAILS.map((trail) => bounties[trail]), streak, bestStreak, trailWins];
}

/** A row for each agent who had one, or who has something to put in it. */
export function missionCells(world: World, layout: Layout): Map<User, Cell[]> {
  const listed = new Set(layout.mission?.rows.map(({ subject }) => subject));
  const hasProgress = (user: User): boolean => cellsOf(user).slice(2).some(Boolean);
  return new Map(
    world.users.filter((user) => listed.has(user) || hasProgress(user)).map((user) => [user, cellsOf(user)]),
  );
}

function takeProgress(reading: Reading, row: MissionRow, { chaptersWon, progress }: User): void {
  for (const trail of TRAILS) progress.bounties[trail] = row.whole(`${trail}_bounties`);
  if (row.has('trail_wins')) progress.trailWins = row.whole('trail_wins');
  progress.streak = row.whole('streak');
  progress.bestStreak = Math.max(progress.streak, row.whole('best_streak'));
  // user.csv decides, since release 1.0 and spreadsheets change the chapter there alone.
  if (row.whole('chapter') === chaptersWon) {
    progress.fightsWon = row.whole('fights_won');
    progress.way = WAYS.find((way) => way === looseName(row.text('way')));
  } else if (row.whole('fights_won') > 0) {
    reading.warn(row, `user.csv has chapter ${chaptersWon}, so the next chapter starts at its first fight`);
  }
}

export function readMission(reading: Reading): Layout['mission'] {
  if (!reading.has(MISSION_SHEET)) return undefined;
  const seen = new Set<User>();
  return reading.sheet(MISSION_SHEET, (row) => {
    const cells = headerOf(MISSION_SHEET, true).map((column) => {
      if (column === 'way') return singleLine(row, column);
      return column === 'trail_wins' && !row.has(column) ? '' : row.whole(column);
    });
    const [id, fightsWon, way] = [row.whole('user_id'), row.whole('fights_won'), row.text('way')];
    if (fightsWon >= FIGHTS_A_CHAPTER) row.refuse(`fights_won ${fightsWon} is outside 0 to ${FIGHTS_A_CHAPTER - 1}`);
    if (way !== '' && !WAYS.some((known) => known === looseName(way))) {
      row.refuse(`the way ${quoted(way)} is not ${WAYS.join(', ')} or blank.${didYouMean(way, WAYS)}`);
    }
    const user = reading.userOf(id);
    if (!user) return reading.frozen<User>(row, `user ${id} is unknown`, cells);
    if (seen.has(user)) return reading.frozen<User>(row, `a second row for user ${id}`, cells);
    seen.add(user);
    takeProgress(reading, row, user);
    return reading.played(row, user);
  });
}
