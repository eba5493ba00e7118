import fc from 'fast-check';
import { expect, it } from 'vitest';
import { formatAddress, parseAddress } from '../../src/export/page/address.js';
import { closePlaces } from '../../src/export/page/lists/close-places.js';
import { holdsText } from '../../src/export/page/lists/holds-text.js';

it.each([
  ['Bot 1', 'bot 1', true],
  ['Bot 12', 'Bot 1', false],
  ['Bot 12', '2', false],
  ['Bot 1 (version 2)', 'Bot 1', true],
  ['Zoë', 'zoe', true],
  ['Zoe\u0308 Bakker', 'zoë b', true],
  ['Łukasz Sørensen', 'lukasz soren', true],
  ['greedy', 'eed', true],
  ['greedy', 'g.*', false],
])('the games of %s fit "%s": %s', (name, text, fits) => {
  expect(holdsText(name, text)).toBe(fits);
});

it('places that the games cannot tell apart are named, and sure ones are not', () => {
  const of = (text: string) => text.split(' ').map((ranks) => ({ ranks: ranks.split('-').map(Number), games: 9 }));
  expect(closePlaces(of('1-1 2-2 3-3'))).toBeUndefined();
  expect(closePlaces(of('1-2 1-2 3-3 4-5 4-6 5-6'))).toContain(': places 1 and 2 and neighbours in places 4 to 6.');
  expect(closePlaces([...of('1-2 2-3'), { ranks: [1, 3], games: 0 }])).toBeUndefined();
});

it('an address holds any name and any filters', () => {
  const text = fc.string({ unit: 'grapheme', minLength: 1 });
  fc.assert(
    fc.property(fc.record({ bot: text, turn: fc.nat(99_999), find: text, filter: fc.array(text) }), (address) => {
      expect(parseAddress(new URL(`https://a.test/${formatAddress(address)}`).hash)).toMatchObject(address);
    }),
  );
});
