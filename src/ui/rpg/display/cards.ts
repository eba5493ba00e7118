import { missionStatsOf, roleOf } from '../../../engine/rpg/mission/census.js';
import { statsOf } from '../../../engine/rpg/stats.js';
import type { World } from '../../../engine/rpg/world.js';
import { type Goods, isItem, type Monster, nameOf, type Stats } from '../../../engine/rpg/world.js';
import type { Canvas } from '../../terminal/canvas.js';
import { inset, type Rect, splitRows } from '../../terminal/geometry.js';
import { styled, type Text, Theme } from '../../terminal/style.js';
import { drawPanel } from '../../widgets/panel.js';
import type { TableColumn } from '../../widgets/table.js';
import { wrapAll } from '../../widgets/text.js';
import { pictureOf } from '../art/pictures.js';
import { drawSprite, type Pose, SPRITE_HEIGHT, type Sprite, scaleFor } from '../art/sprite.js';
import { roleName } from './tactics.js';
import { compact, ITEM_EFFECTS, shortened } from './wording.js';

/** What a detail pane shows. */
export interface Card {
  readonly title: string;
  readonly picture?: Sprite;
  readonly pose?: Pose;
  readonly lines: readonly Text[];
}

export const STAT_NAMES: readonly (keyof Stats)[] = ['atk', 'def', 'hp'];

/** The text comes first: the picture takes the room that is left. */
export function drawCard(canvas: Canvas, area: Rect, card: Card | undefined): void {
  const inside = inset(drawPanel(canvas, area, { title: card?.title }), 1);
  if (!card) return;
  const textArea = inset(inside, Math.max(0, (inside.width - 48) >> 1));
  const lines = wrapAll(card.lines, textArea.width);
  // Leaving room for a usual card keeps the picture from changing size from row to row.
  const scale = card.picture ? scaleFor({ ...inside, height: inside.height - Math.max(lines.length, 10) }) : 0;
  const gap = Number(scale * SPRITE_HEIGHT + lines.length < inside.height);
  const [, stage, , below] = splitRows(inside, Number(scale > 1), scale * SPRITE_HEIGHT, gap, 'rest');
  if (card.picture) drawSprite(canvas, stage, card.picture, card.pose);
  canvas.writeLines({ ...below, x: textArea.x, width: textArea.width }, lines);
}

export function fact(label: string, value: Text | number): Text {
  const shown = typeof value === 'number' ? String(value) : value;
  return [styled(label.padEnd(7), Theme.muted), ...[shown].flat()];
}

export function monsterName({ species, level }: Monster): string {
  return `${shortened(species.name)}  Lv ${level}`;
}

/** The stats that a screen shows: `statsOf` for battle and arena, or those of the mission. */
export type StatsOf = (monster: Monster) => Stats;

export function missionStatsIn(world: World): StatsOf {
  return (monster) => missionStatsOf(world, monster);
}

export function statFacts(stats: Stats): Text[] {
  return STAT_NAMES.map((stat) => fact(stat.toUpperCase(), stats[stat]));
}

export function monsterCard(monster: Monster, ...more: Text[]): Card {
  return {
    title: monsterName(monster),
    picture: pictureOf(monster.species),
    lines: [...statFacts(statsOf(monster)), ...more],
  };
}

export function statsText({ atk, def, hp }: Stats): string {
  return `ATK ${atk}, DEF ${def}, HP ${hp}`;
}

/** A line with a monster's own stats, where the mission's differ. */
export function ownStatsNote(world: World, monster: Monster): Text[] {
  const own = statsText(statsOf(monster));
  return own === statsText(missionStatsOf(world, monster)) ? [] : [styled(`In battle and arena: ${own}`, Theme.muted)];
}

/** A monster as the mission sees it, which is where most fights are. */
export function missionCard(world: World, monster: Monster, ...more: Text[]): Card {
  const role = fact('Role', roleName(roleOf(world, monster.species)));
  return {
    ...monsterCard(monster),
    lines: [...statFacts(missionStatsOf(world, monster)), role, ...ownStatsNote(world, monster), ...more],
  };
}

export function goodsCard(world: World, goods: Goods, ...more: Text[]): Card {
  if (!isItem(goods)) return missionCard(world, { species: goods, level: 1 }, ...more);
  return { title: nameOf(goods), picture: pictureOf(goods), lines: [ITEM_EFFECTS[goods], ...more] };
}

/** A column of numbers, blank where a row has none. */
export function numberColumn<Row>(
  title: string,
  width: number,
  valueIn: (row: Row) => number | undefined,
): TableColumn<Row> {
  const cell = (row: Row): string => {
    const value = valueIn(row);
    return value === undefined ? '' : compact(value, width);
  };
  return { title, width, align: 'right', cell };
}

export function statColumns<Row>(statsIn: StatsOf, monsterIn: (row: Row) => Monster | undefined): TableColumn<Row>[] {
  return STAT_NAMES.map((stat) =>
    numberColumn(stat.toUpperCase(), stat === 'def' ? 3 : 5, (row) => {
      const monster = monsterIn(row);
      return monster && statsIn(monster)[stat];
    }),
  );
}

/** The name of an item or species, with a species' stats at level 1. */
export function goodsColumns<Row>(statsIn: StatsOf, goodsIn: (row: Row) => Goods): TableColumn<Row>[] {
  const monsterIn = (row: Row): Monster | undefined => {
    const goods = goodsIn(row);
    return isItem(goods) ? undefined : { species: goods, level: 1 };
  };
  return [{ title: 'Name', cell: (row) => shortened(nameOf(goodsIn(row)), 80) }, ...statColumns(statsIn, monsterIn)];
}

export function monsterColumns(statsIn: StatsOf): TableColumn<Monster>[] {
  return [
    { title: 'Monster', cell: ({ species }) => shortened(species.name, 80) },
    numberColumn('Lv', 2, ({ level }) => level),
    ...statColumns(statsIn, (monster: Monster) => monster),
  ];
}
