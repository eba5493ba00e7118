import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { canEscapeBomb } from '../../../src/engine/bomber/escape.js';
import { generateMap } from '../../../src/engine/bomber/generate.js';
import { type BomberMap, formatMap, parseMap, seatsOn } from '../../../src/engine/bomber/map.js';
import { startState } from '../../../src/engine/bomber/state.js';
import { mapForMatch, readMap } from '../../../src/repository/maps.js';
import { mangled, outcomeOf, SAVED_AS, seeds } from '../../support/bomber.js';
import { scratchFile } from '../../support/scratch.js';

const terrain = ({ rows }: BomberMap) => rows.map((row) => row.replace(/\d/g, '.'));
const mirrored = (rows: string[]) => rows.map((row) => [...row].reverse().join(''));

function everySpawnEscapes(map: BomberMap) {
  const state = startState(map, seatsOn(map));
  return state.position.every((cell, seat) => canEscapeBomb(state, seat, cell));
}

describe('reading a map', () => {
  it.each(Object.keys(SAVED_AS))('takes one saved with %s, and lower case', (how) => {
    expect(readMap(scratchFile('map.txt', SAVED_AS[how]('0xb\np#1\n'))).rows).toEqual(['0XB', 'P#1']);
  });

  it.each([
    ['0.1\n..', 'line 2, column 3: ragged row'],
    ['0.1\n....', 'line 2, column 4: ragged row'],
    ['0.1\n\n...', 'line 2, column 1: ragged row'],
    ['\n0?1', 'line 2, column 2: unknown character "?"'],
    ['0 1', 'line 1, column 2: unknown character " "'],
    ['0.1\n.1.', 'line 2, column 2: spawn 1 is used twice'],
    [' \n', 'line 1, column 1: the map is empty'],
    ['01'.padEnd(201, '.'), 'line 1, column 201: a board is at most 200 cells wide'],
    [`01${'\n..'.repeat(200)}`, 'line 201, column 1: a board is at most 200 cells high'],
  ])('refuses a bad one, naming the place (%#)', (text, message) => {
    expect(() => parseMap(text, 'map.txt')).toThrow(`map.txt: ${message}`);
  });

  it('takes 200 by 200, and refuses a file far too large without reading it all', () => {
    expect(parseMap(['01'.padEnd(200, '.'), ...Array(199).fill('.'.repeat(200))].join('\n'), 'big').rows).toHaveLength(
      200,
    );
    expect(() => readMap('/dev/zero')).toThrow('over the limit of 1 MB');
  });

  it('refuses a seat with no spawn, and makes floor of a spawn with no player', () => {
    const file = scratchFile('map.txt', '0.1.3');
    expect(() => mapForMatch(file, 3, 1)).toThrow('seat 2 has no spawn');
    const state = startState(mapForMatch(file, 2, 1), 2);
    expect(state.cells[state.cellAt(4, 0)]).toBe(0);
  });

  it('gives a map or a refusal for any damage', () => {
    fc.assert(
      fc.property(mangled(formatMap(readMap('classic'))), (text) => {
        expect(['value', 'InputError']).toContain(outcomeOf(() => startState(parseMap(text, 'map'), 2)));
      }),
    );
  });
});

describe('the bundled maps', () => {
  it('duel looks the same from both seats', () => {
    const duel = readMap('duel');
    expect(
      mirrored([...duel.rows])
        .reverse()
        .join()
        .replace(/\d/g, (seat) => String(1 - Number(seat))),
    ).toBe(duel.rows.join());
    expect(everySpawnEscapes(duel)).toBe(true);
  });

  it('ten gives every seat the same room and two neighbours', () => {
    const ten = readMap('ten');
    const state = startState(ten, 10);
    const spawns = [...state.position].map((cell) => [state.xOf(cell), state.yOf(cell)]);
    const rooms = spawns.map(([x, y]) =>
      terrain(ten)
        .slice(y - 2, y + 3)
        .map((row) => row.slice(x - 2, x + 3))
        .join(),
    );
    expect(new Set(rooms).size).toBe(1);
    expect(spawns.map(([x, y]) => spawns.filter(([a, b]) => Math.abs(a - x) + Math.abs(b - y) === 6).length)).toEqual(
      Array(10).fill(2),
    );
    expect(everySpawnEscapes(ten)).toBe(true);
  });
});

describe('a generated map', () => {
  it('repeats from its seed, is symmetric, reads back, and lets every spawn escape its first bomb', () => {
    fc.assert(
      fc.property(seeds, fc.integer({ min: 2, max: 10 }), (seed, players) => {
        const map = generateMap(seed, players);
        expect(parseMap(formatMap(map), 'generated')).toEqual(generateMap(seed, players));
        expect([mirrored(terrain(map)), terrain(map).reverse()]).toEqual([terrain(map), terrain(map)]);
        expect([seatsOn(map), everySpawnEscapes(map)]).toEqual([players, true]);
      }),
    );
  });

  it('never changes for a seed, since stored tournaments depend on it', () => {
    const maps = Array.from({ length: 90 }, (_, seed) => formatMap(generateMap(seed, 2 + (seed % 9))));
    expect(createHash('sha256').update(maps.join()).digest('hex').slice(0, 16)).toMatchInlineSnapshot(
      `"fbe6f30e7b7a5a90"`,
    );
  });

  it('differs from seed to seed', () => {
    expect(new Set(Array.from({ length: 50 }, (_, seed) => formatMap(generateMap(seed, 2)))).size).toBe(50);
  });
});
