import type { Command } from 'commander';
import { plural } from '../engine/text.js';
import { type Check, checkBot } from '../referee/check/check.js';
import { prepareBot } from '../referee/launch/prepare.js';
import { addExamples, jsonOption, sandboxOption, timeoutOption } from './options.js';
import { printJson, printLines } from './output.js';

function linesOf({ name, ok, detail, fix, input = '' }: Check): string[] {
  if (ok) return [`ok    ${name}${detail && ` (${detail})`}`];
  const why = [...detail.split('\n'), `Likely fix: ${fix}`, 'The input that broke it:'];
  // The input is not indented, so that it can be copied as it is.
  return [`FAIL  ${name}`, ...why.map((line) => `      ${line}`), ...input.split('\n')];
}

async function run(
  spec: string,
  { json, sandbox, timeout }: { json?: boolean; sandbox?: boolean; timeout: number },
): Promise<void> {
  const bot = await prepareBot(spec, undefined, sandbox);
  const checks: Check[] = [];
  for await (const check of checkBot(bot, timeout)) {
    checks.push(check);
    if (!json) printLines(linesOf(check));
  }
  const failed = checks.filter(({ ok }) => !ok).length;
  if (json) printJson({ ok: failed === 0, checks });
  else
    printLines([
      failed === 0
        ? `${bot.name} passes all ${checks.length} checks.`
        : `${bot.name} fails ${plural(failed, 'check')}. Mend it, and check again.`,
    ]);
  process.exitCode = failed === 0 ? 0 : 1;
}

export function define(command: Command): void {
  command
    .summary('does this bot speak the protocol?')
    .description('Puts a bot through start-up, timing and awkward positions, with a likely fix for each failure.')
    .argument('<bot>')
    .addOption(jsonOption())
    .addOption(sandboxOption())
    .addOption(timeoutOption())
    .action(run);
  addExamples(command, 'blastdeck check MyBot.py');
}
