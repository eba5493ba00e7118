import { Random } from '../random.js';
import { type BomberMap, requirePlayerCount } from './map.js';

export const GENERATED = 'generated';

type Coordinates = readonly [x: number, y: number];

/** Opposite pairs, so that an even number of players always face each other. */
function spawnsFor(players: number, right: number, bottom: number): Coordinates[] {
  const corners: Coordinates[] = [
    [0, 0],
    [right, 0],
  ];
  const sides: Coordinates[] =
    players <= 8
      ? [
          [right / 2, 0],
          [0, bottom / 2],
        ]
      : [
          [6, 0],
          [right - 6, 0],
          [0, bottom / 2],
        ];
  return [...corners, ...sides]
    .flatMap(([x, y]): Coordinates[] => [
      [x, y],
      [right - x, bottom - y],
    ])
    .slice(0, players);
}

/** A seeded map that mirrors left to right and top to bottom, with room at each spawn to outrun a first bomb. */
export function generateMap(seed: number, players: number): BomberMap {
  requirePlayerCount(players);
  const random = new Random(seed);
  const right = players > 4 ? 20 : 2 * random.between(5, 7);
  const bottom = players > 4 ? 16 : 2 * random.between(4, 5);
  const wallChance = 0.6 + 0.25 * random.fraction();
  const spawns = spawnsFor(players, right, bottom);
  const fold = ([x, y]: Coordinates): Coordinates => [Math.min(x, right - x), Math.min(y, bottom - y)];

  const drawCell = (x: number, y: number): string => {
    if (x % 2 === 1 && y % 2 === 1) return '#';
    const nearSpawn = spawns.map(fold).some(([spawnX, spawnY]) => Math.abs(spawnX - x) + Math.abs(spawnY - y) <= 2);
    return nearSpawn || random.fraction() > wallChance ? '.' : random.pick([...'XXXXBP']);
  };
  const quarter = Array.from({ length: bottom / 2 + 1 }, (_, y) =>
    Array.from({ length: right / 2 + 1 }, (_, x) => drawCell(x, y)),
  );
  const cells = Array.from({ length: bottom + 1 }, (_, y) =>
    Array.from({ length: right + 1 }, (_, x) => {
      const [foldedX, foldedY] = fold([x, y]);
      return quarter[foldedY][foldedX];
    }),
  );
  for (const [seat, [x, y]] of spawns.entries()) cells[y][x] = String(seat);
  return { name: GENERATED, rows: cells.map((row) => row.join('')) };
}
