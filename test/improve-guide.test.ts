import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { blastdeck, has } from './support/command.js';
import { scratchFolder } from './support/scratch.js';

const GUIDE = fs.readFileSync(path.resolve(import.meta.dirname, '../docs/improve.md'), 'utf8');

/** A test may run on a busy machine. */
const EXTRA_FLAGS: Record<string, string[]> = {
  duel: ['--timeout', '0'],
  retry: ['--timeout', '0'],
};

function applyDiff(file: string, diff: string) {
  const side = (without: string) =>
    diff
      .split('\n')
      .filter((line) => !line.startsWith(without))
      .map((line) => line.slice(1))
      .join('\n');
  const before = fs.readFileSync(file, 'utf8');
  expect(before).toContain(side('+'));
  fs.writeFileSync(file, before.replace(side('+'), side('-')));
}

/** Runs a command of the guide, whose output there has `...` where lines are skipped. */
async function runStep(cwd: string, step: string) {
  const [command, ...shown] = step.trimEnd().split('\n');
  const [, ...args] = command.split(' ');
  const { stdout, stderr, exitCode } = await blastdeck([...args, ...(EXTRA_FLAGS[args[0]] ?? [])], { cwd });
  expect(exitCode, `${command}\n${stderr}`).toBe(step.includes('survives 0 of') ? 1 : 0);
  for (const part of shown.join('\n').split(/^\.\.\.$/m)) expect(stdout, command).toContain(part.trim());
}

it.skipIf(!has('python3'))("the guide's worked example prints what it says", { timeout: 300_000 }, async () => {
  const cwd = scratchFolder();
  const blocks = [...GUIDE.matchAll(/^```(console|diff)\n(.*?)^```/gms)];
  expect(blocks.map(([, kind]) => kind)).toContain('diff');
  for (const [, kind, text] of blocks) {
    if (kind === 'diff') applyDiff(path.join(cwd, 'MyBot.py'), text);
    else for (const step of text.split(/^\$ /m).slice(1)) await runStep(cwd, step);
  }
});
