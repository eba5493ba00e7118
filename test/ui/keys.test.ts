import fs from 'node:fs';
import { expect, it } from 'vitest';
import { MATCH_KEYS } from '../../src/ui/arena/keys/index.js';
import { TYPING } from '../../src/ui/arena/keys/log.js';
import { BROADCAST_KEYS } from '../../src/ui/contest/broadcast/broadcast.js';
import { RESULT_KEYS } from '../../src/ui/contest/result-keys.js';
import { bindingsIn, clashesIn, type KeyContext } from '../../src/ui/key-contexts.js';
import { RPG_KEYS } from '../../src/ui/rpg/display/keys.js';
import { EVERYWHERE } from '../../src/ui/shared-keys.js';
import { labelOf } from '../../src/ui/view.js';
import { markdownTable } from '../support/markdown.js';

const context = (title: string, keys: string[], covers: KeyContext<null>[] = []): KeyContext<null> => ({
  title,
  covers,
  rows: [{ keys, help: title, run: () => {} }],
});

it('a key in two contexts is a clash, unless one covers the other, which then has it in any order', () => {
  const lower = context('lower', ['a', 'b']);
  const upper = context('upper', ['a'], [lower]);
  expect(clashesIn([lower, upper, context('other', ['b'])])).toEqual(['b: lower, other']);
  expect(bindingsIn([lower, upper], null).map(({ keys }) => keys)).toEqual([['b'], ['a']]);
});

it('no key of the match screen has two meanings', () => {
  expect(clashesIn<never>([...MATCH_KEYS, EVERYWHERE])).toEqual([]);
  expect(clashesIn<never>([TYPING, EVERYWHERE])).toEqual([]);
});

// `npx vitest run test/ui/keys.test.ts --update` writes the page again.
it('the manual lists the keys that the tables have', async () => {
  const page = new URL('../../docs/keys.md', import.meta.url);
  const results = { title: "A contest's results", rows: Object.values(RESULT_KEYS) };
  const rpg = { title: 'The RPG', rows: Object.values(RPG_KEYS) };
  const tables = [EVERYWHERE, ...MATCH_KEYS, TYPING, results, BROADCAST_KEYS, rpg].map(({ title, rows }) =>
    markdownTable([[title, ''], ...rows.map((row) => [`\`${labelOf(row)}\``, row.help])]),
  );
  const [introduction] = fs.readFileSync(page, 'utf8').split('\n\n|');
  await expect(`${[introduction, ...tables].join('\n\n')}\n`).toMatchFileSnapshot(page.pathname);
});
