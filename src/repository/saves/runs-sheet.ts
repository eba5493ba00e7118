import { MAX_SEED } from '../../engine/random.js';
import { CHARM_NAMES, CHARMS } from '../../engine/rpg/expedition/charms.js';
import { FIGHTS_A_RUN, isOver, runUnderWay } from '../../engine/rpg/expedition/run.js';
import { FIGHT_ROLES } from '../../engine/rpg/fight/roles.js';
import type { Recruit, Run, RunState, User } from '../../engine/rpg/world.js';
import { didYouMean, quoted } from '../../engine/text.js';
import { isWholeNumber } from '../../engine/whole-numbers.js';
import type { Cell } from '../csv/cells.js';
import { looseName } from '../csv/header.js';
import type { Row } from '../csv/row.js';
import type { Problem } from './reading.js';
import { type Reading, unknownWord } from './reading.js';
import type { ColumnOf, Layout } from './sheets.js';
import { headerOf, RUNS_SHEET } from './sheets.js';

type RunRow = Row<ColumnOf<typeof RUNS_SHEET>>;

const STATES: readonly RunState[] = ['way', 'reward', 'won', 'lost'];
const SLOTS = [1, 2, 3] as const;
const ROBOT = 'robo-';
/** Far above what a run can reach. */
const HIGHEST_LEVEL = 99;

/** A run that is saved in a fight has left that fight, and so is lost. */
export function runCells(users: readonly User[]): Map<Run, Cell[]> {
  const cellsOf = (id: number, { seed, state, fightsWon, turns, charms, team }: Run): Cell[] => [
    ...[id, seed, state === 'fight' ? 'lost' : state, fightsWon, turns, charms.join(' ')],
    ...SLOTS.flatMap((slot): Cell[] => {
      if (slot > team.length) return ['', '', ''];
      const { kind, level, damage } = team[slot - 1];
      return [typeof kind === 'string' ? `${ROBOT}${kind}` : kind.id, level, damage];
    }),
  ];
  return new Map(users.flatMap(({ id, runs }) => runs.map((run): [Run, Cell[]] => [run, cellsOf(id, run)])));
}

function wholeUpTo(row: RunRow, column: ColumnOf<typeof RUNS_SHEET>, lowest: number, highest: number): number {
  const value = row.whole(column);
  return isWholeNumber(value, lowest, highest)
    ? value
    : row.refuse(`${column} ${value} is outside ${lowest} to ${highest}`);
}

function stateOf(row: RunRow): RunState {
  const typed = row.text('state');
  const state = STATES.find((known) => known === looseName(typed));
  return (
    state ?? row.refuse(`the state ${quoted(typed)} is not one of ${STATES.join(', ')}.${didYouMean(typed, STATES)}`)
  );
}

/** Notes in `problems` what keeps the run from being played. */
function runOf(reading: Reading, row: RunRow, problems: Problem[]): Run {
  const state = stateOf(row);
  const team = SLOTS.filter((slot) => row.has(`monster_${slot}`)).flatMap((slot): Recruit[] => {
    const [level, damage] = [wholeUpTo(row, `level_${slot}`, 1, HIGHEST_LEVEL), row.whole(`damage_${slot}`)];
    const robot = FIGHT_ROLES.find((role) => looseName(`${ROBOT}${role}`) === looseName(row.text(`monster_${slot}`)));
    if (robot) return [{ kind: robot, level, damage }];
    const species = reading.speciesOf(row, `monster_${slot}`);
    if (typeof species === 'object') return [{ kind: species, level, damage }];
    problems.push(reading.unknownSpecies(species));
    return [];
  });
  const words = row.has('charms')
    ? row
        .text('charms')
        .toLowerCase()
        .split(/[\s,]+/)
        .filter(Boolean)
    : [];
  const charms = words.flatMap((word) => CHARM_NAMES.filter((name) => name === word));
  for (const word of words) if (!Object.hasOwn(CHARMS, word)) problems.push(unknownWord('charm', word, CHARM_NAMES));
  if (reading.world.species.length === 0) problems.push('the world has no species');
  const fightsWon = wholeUpTo(row, 'fights_won', 0, state === 'won' ? FIGHTS_A_RUN : FIGHTS_A_RUN - 1);
  return { seed: wholeUpTo(row, 'seed', 0, MAX_SEED), state, fightsWon, turns: row.whole('turns'), team, charms };
}

export function readRuns(reading: Reading): Layout['runs'] {
  if (!reading.has(RUNS_SHEET)) return undefined;
  return reading.sheet(RUNS_SHEET, (row) => {
    const problems: Problem[] = [];
    const [id, run] = [row.whole('user_id'), runOf(reading, row, problems)];
    const user = reading.userOf(id);
    if (!user) problems.push(`user ${id} is unknown`);
    else if (!isOver(run) && runUnderWay(user)) problems.push(`a second run under way for user ${id}`);
    if (problems.length > 0) {
      const cells = headerOf(RUNS_SHEET).map((column) => (row.has(column) ? row.text(column) : ''));
      return reading.frozen<Run>(row, problems[0], cells);
    }
    user?.runs.push(run);
    return reading.played(row, run);
  });
}
