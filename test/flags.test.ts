import fs from 'node:fs';
import { expect, it } from 'vitest';
import { buildProgram } from '../src/cli/program.js';
import { markdownTable } from './support/markdown.js';

const HEADING = '## Flags\n';

// `npx vitest run test/flags.test.ts --update` writes the page again.
it('the manual lists the commands and flags that the program has', async () => {
  const page = new URL('../docs/commands.md', import.meta.url);
  const { commands } = await buildProgram(['help'], '');
  const rowsOf = (command) =>
    command.options
      .filter(({ hidden }) => !hidden)
      .map((option) => [`\`${option.flags}\``, command.createHelp().optionDescription(option).replaceAll('|', '\\|')]);
  const all = commands.flatMap(rowsOf).map((row) => JSON.stringify(row));
  const usesOf = (start: string) => all.filter((row) => row.startsWith(start)).length;
  // A flag that two commands share and others use otherwise stays with each.
  const shared = [...new Set(all)].filter(
    (row) => usesOf(row) > 2 || (usesOf(row) === 2 && usesOf(row.split('","')[0]) === 2),
  );
  const own = commands.flatMap((command) => [
    [
      `**\`${command.name()} ${command.usage().split('\n')[0].replace('[options]', '').trim()}\`**`,
      `**${command.summary() || command.description()}**`,
    ],
    ...rowsOf(command).filter((row) => !shared.includes(JSON.stringify(row))),
  ]);
  const tables = [
    markdownTable([['In several commands', ''], ...shared.map((row) => JSON.parse(row))]),
    markdownTable([['Command', ''], ...own]),
  ];
  const [introduction] = fs.readFileSync(page, 'utf8').split(HEADING);
  await expect(`${introduction}${HEADING}\n${tables.join('\n\n')}\n`).toMatchFileSnapshot(page.pathname);
});
