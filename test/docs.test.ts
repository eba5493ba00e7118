import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { describe, expect, it } from 'vitest';
import { manualFiles } from './support/class.js';
import { ENTRY, has } from './support/command.js';
import { LIBRARY_EXAMPLE, project, ROOT } from './support/project.js';

const read = (file: string) => fs.readFileSync(path.resolve(ROOT, file), 'utf8');
const PAGES = [
  'README.md',
  'CHANGELOG.md',
  ...fs.readdirSync(path.join(ROOT, 'docs')).map((name) => `docs/${name}`),
].filter((name) => name.endsWith('.md'));
const anchorsOf = (page: string) =>
  [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

it('every link in the manual leads to a file and a heading', () => {
  const broken = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)]
      .filter(([, file, anchor]) => {
        const target = path.resolve(ROOT, path.dirname(page), file || path.basename(page));
        return !fs.existsSync(target) || (anchor !== '' && !anchorsOf(target).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});

describe('the commands shown in the manual run, in order', () => {
  // The same arguments, with fewer and shorter games.
  const SHORTENED = `#!/bin/sh
case $1 in
  match) set -- "$@" --turns 20 ;;
  tournament | duel | tune) set -- "$@" --turns 20 --games 4 ;;
  grade) exec '${process.execPath}' '${path.join(ROOT, 'test/support/with-true-order.mjs')}' '${ENTRY}' "$@" ;;
esac
exec '${process.execPath}' '${ENTRY}' "$@"`;
  // CI runs npm's, and the screen tests those that need a terminal.
  const RUN_ELSEWHERE = /^npm |^blastdeck rpg| human | --watch| --show/;
  const PROGRAMS_NEEDED = { python3: /\.py\b/, bwrap: /--sandbox|download\.zip|submissions/, parallel: /^parallel /m };

  const scriptOf = (page: string) =>
    [...read(page).matchAll(/^```sh\n(.*?)^```/gms)]
      .flatMap(([, block]) => block.trim().split('\n'))
      .filter((line) => !RUN_ELSEWHERE.test(line))
      .join('\n');

  it.for(PAGES.filter(scriptOf))('%s', async (page, { skip }) => {
    const script = scriptOf(page);
    skip(Object.entries(PROGRAMS_NEEDED).some(([program, sign]) => sign.test(script) && !has(program)));
    const starter = read('bots/starters/MyBot.mjs');
    const cwd = project({
      'bin/blastdeck': SHORTENED,
      'submissions/ana.mjs': starter,
      'submissions/bo.mjs': starter,
      'careful.mjs': LIBRARY_EXAMPLE,
      ...manualFiles(),
      // This guide makes its bot in the worked example, which has a test of its own.
      ...(page === 'docs/improve.md' && { 'MyBot.py': read('bots/starters/MyBot.py') }),
    });
    fs.chmodSync(path.join(cwd, 'bin/blastdeck'), 0o755);
    fs.symlinkSync(path.join(ROOT, 'saves'), path.join(cwd, 'saves'));
    const env = { PATH: `${path.join(cwd, 'bin')}:${process.env.PATH}` };
    const { exitCode, stderr } = await execa('bash', ['-exo', 'pipefail', '-c', script], { cwd, env, reject: false });
    expect(exitCode, stderr.slice(-1000)).toBe(0);
  });
});
