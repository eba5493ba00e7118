import {
  type Bracket,
  championOf,
  roundName,
  sidesOf,
  type Tie,
  type TiePlace,
} from '../../../engine/contest/bracket.js';
import { widthOf } from '../../terminal/glyphs.js';
import { PLAIN, type Span, type Style, spansOf, styled, type Text, Theme } from '../../terminal/style.js';
import { fit } from '../../widgets/text.js';

const SHORTEST_NAME = 9;
const LONGEST_NAME = 28;
/** After a name: its wins, a mark for a tie that wins did not decide, and the line to the next round. */
const AFTER_NAME = 8;
const LEGEND_ROWS = 2;
export const CHAMPION: Style = { fg: 16, bg: 220, bold: true, standsOut: true };

export interface BracketLook {
  readonly names: readonly string[];
  readonly marked?: TiePlace;
  /** A tree takes as much of its room as it can use. */
  readonly isSpread?: boolean;
}

export interface BracketLines {
  readonly lines: readonly Text[];
  /** The line to keep in view. */
  readonly markedLine: number;
}

function isAt(place: TiePlace, other: TiePlace | undefined): boolean {
  return place.round === other?.round && place.index === other.index;
}

function cut(name: string, width: number): string {
  return widthOf(name) > width ? fit(name, width)[0].text : name;
}

function styleOf({ winner }: Tie, bot: number | undefined): Style {
  return winner === undefined ? PLAIN : winner === bot ? Theme.strong : Theme.muted;
}

function winsOf({ bots, wins, games, winner, decidedBy }: Tie, bot: number | undefined): string {
  if (bot === undefined || games.length === 0) return '';
  return `${wins[bots.indexOf(bot)]}${bot === winner && decidedBy !== 'wins' ? '*' : ''}`;
}

function legend(bracket: Bracket): Text[] {
  const isClose = bracket.flat().some(({ decidedBy }) => decidedBy === 'points' || decidedBy === 'seeding');
  return isClose ? ['', styled('* won on points, or else by seeding', Theme.muted)] : [];
}

/** With its titles. */
export function treeHeight(bracket: Bracket): number {
  return 4 * bracket[0].length + legend(bracket).length;
}

/** The bracket as a tree, with the champion on the right. Undefined where that does not fit. */
export function treeOf(
  bracket: Bracket,
  { names, marked, isSpread }: BracketLook,
  room: { width: number; height: number },
): BracketLines | undefined {
  const seedWidth = String(names.length).length + 1;
  const wanted = Math.min(LONGEST_NAME, Math.max(SHORTEST_NAME * (isSpread ? 2 : 1), ...names.map(widthOf)));
  const spare = room.width - seedWidth - 2 - bracket.length * AFTER_NAME;
  const nameWidth = Math.min(wanted, Math.floor(spare / (bracket.length + 1)));
  const steps = 4 * bracket[0].length - 2;
  if (nameWidth < SHORTEST_NAME || steps >= room.height) return undefined;
  const stretch = isSpread && 2 * steps + 2 + LEGEND_ROWS <= room.height ? 2 : 1;
  /** Of the `slot`th name of a round. */
  const rowOf = (round: number, slot: number): number => stretch * (2 ** round * (2 * slot + 1) - 1);
  const cell = (round: number, row: number): Span[] => {
    const place = { round, index: Math.floor(row / stretch / 2 ** (round + 2)) };
    const [top, bottom] = [0, 1].map((side) => rowOf(round, 2 * place.index + side));
    const lineStyle = isAt(place, marked) ? Theme.accent : Theme.muted;
    const lead = round === 0 ? seedWidth : 0;
    if (row !== top && row !== bottom) {
      const joint = row < top || row > bottom ? '' : row === (top + bottom) / 2 ? '├ ' : '│';
      return [...fit('', lead + nameWidth + AFTER_NAME - 2), ...fit(styled(joint, lineStyle), 2)];
    }
    const [tie, bot] = [bracket[round][place.index], sidesOf(bracket, place)[Number(row === bottom)]];
    const name = bot === undefined ? (round === 0 ? '(bye)' : '') : names[bot];
    const style = isAt(place, marked) ? Theme.selected : bot === undefined ? Theme.muted : styleOf(tie, bot);
    const label = name && styled(`${cut(name, nameWidth)} `, style);
    const wins = winsOf(tie, bot);
    const score = wins ? [styled(` ${wins} `, style)] : [];
    const rule = '─'.repeat(Math.max(0, nameWidth + AFTER_NAME - 3 - widthOf(label) - widthOf(score)));
    return [
      ...fit(styled(bot === undefined || round > 0 ? '' : `${bot + 1} `, Theme.muted), lead, 'right'),
      ...spansOf(label),
      styled(rule, lineStyle),
      ...score,
      styled(row === top ? '─┐ ' : '─┘ ', lineStyle),
    ];
  };
  const champion = championOf(bracket);
  const crown =
    champion === undefined ? styled('?', Theme.muted) : styled(` ${cut(names[champion], nameWidth)} `, CHAMPION);
  const titles = bracket.flatMap((_, round) =>
    fit(styled(roundName(bracket, round), Theme.muted), nameWidth + AFTER_NAME),
  );
  const rows = Array.from({ length: stretch * steps + 1 }, (_, row) => [
    ...bracket.flatMap((_ties, round) => cell(round, row)),
    ...(row === rowOf(bracket.length, 0) ? fit(crown, nameWidth + 2) : []),
  ]);
  const above = rows.length < room.height ? [[' '.repeat(seedWidth), ...titles]] : [];
  return { lines: [...above, ...rows, ...legend(bracket)].slice(0, room.height), markedLine: 0 };
}

/** Such as "ana  3-1  bo", in at most `width` cells. */
export function tieLine(bracket: Bracket, place: TiePlace, names: readonly string[], width: number): Span[] {
  const [tie, sides] = [bracket[place.round][place.index], sidesOf(bracket, place)];
  const score = tie.games.length > 0 ? sides.map((bot) => winsOf(tie, bot)).join('-') : tie.decidedBy ? 'bye' : 'v';
  const nameWidth = Math.min(Math.max(...names.map(widthOf)), (width - 7) >> 1);
  const [upper, lower] = sides.map((bot) =>
    bot === undefined ? styled(tie.decidedBy ? '' : '·', Theme.muted) : styled(names[bot], styleOf(tie, bot)),
  );
  const middle = score.padStart((7 + score.length) >> 1).padEnd(7);
  return [...fit(upper, nameWidth, 'right'), styled(middle, PLAIN), ...fit(lower, nameWidth)];
}

/** The tree where it fits, and otherwise a line for each tie. */
export function bracketLines(
  bracket: Bracket,
  look: BracketLook,
  room: { width: number; height: number },
): BracketLines {
  const tree = treeOf(bracket, look, room);
  if (tree) return tree;
  const lines: Text[] = [];
  let markedLine = 0;
  for (const [round, ties] of bracket.entries()) {
    lines.push(styled(roundName(bracket, round), Theme.muted));
    for (const index of ties.keys()) {
      const line = tieLine(bracket, { round, index }, look.names, room.width);
      const isMarked = isAt({ round, index }, look.marked);
      if (isMarked) markedLine = lines.length;
      lines.push(isMarked ? spansOf(line).map(({ text }) => styled(text, Theme.selected)) : line);
    }
  }
  return { lines: [...lines, ...legend(bracket)], markedLine };
}
