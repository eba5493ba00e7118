import { type Command, Option } from 'commander';
import { findBots, mayBeClass } from '../../classroom/submissions/find.js';
import { InputError } from '../../engine/errors.js';
import { type Check, checkBot } from '../../referee/check/check.js';
import { MAX_JOBS } from '../../referee/cores.js';
import { prepareBot } from '../../referee/launch/prepare.js';
import { surviveHangUp } from '../../referee/shutdown.js';
import { addClassOptions } from '../contest/contest-options.js';
import { addExamples, entryOption, jsonOption, sandboxOption, timeoutOption, wholeNumber } from '../options.js';
import { printJson, printLines } from '../output/output.js';
import { type CheckOptions, checkLines, programLines, verdictLine } from './check-report.js';

/** Tells whether it is ok. */
async function runBotCheck(spec: string, { json, sandbox, entry, timeout, bot: only }: CheckOptions): Promise<boolean> {
  if (only !== undefined)
    throw new InputError(`${spec}: --bot is for a class, and this looks like one bot; add --class`);
  const bot = await prepareBot(spec, { sandbox, entry });
  if (!json) printLines(programLines(bot.source.kind === 'folder' ? bot.entry : null, bot.notes));
  const checks: Check[] = [];
  for await (const check of checkBot(bot, timeout)) {
    checks.push(check);
    if (!json) printLines(checkLines(check));
  }
  const ok = checks.every((check) => check.ok);
  if (json) printJson({ ok, checks, entry: bot.entry, notes: bot.notes });
  else printLines([verdictLine(bot.shownName, checks)]);
  return ok;
}

async function run(spec: string, options: CheckOptions): Promise<void> {
  surviveHangUp();
  const found =
    mayBeClass(spec) || options.class
      ? await findBots([spec], { entry: options.entry, isClass: options.class })
      : undefined;
  const ok = found?.bots[0].isInClass
    ? await (await import('./check-class.js')).runClassCheck(found, options)
    : await runBotCheck(spec, options);
  process.exitCode = ok ? 0 : 1;
}

export function define(command: Command): void {
  command
    .summary('does this bot speak the protocol? who in this class plays?')
    .description(
      'Puts a bot through start-up, timing and awkward positions, with a likely fix for each failure. Given a download ' +
        'from a course site, or a folder of submissions, it checks them all and lists who plays and why not.',
    )
    .argument('<bot-or-class>')
    .addOption(jsonOption())
    .addOption(sandboxOption())
    .addOption(timeoutOption())
    .addOption(entryOption())
    .option('--bot <name>', 'in a class, show all about this one')
    .addOption(
      new Option('--jobs <n>', 'in a class, bots checked at once (default: one a core)').argParser(
        wholeNumber(1, MAX_JOBS),
      ),
    )
    .action(run);
  addClassOptions(command);
  addExamples(command, 'blastdeck check MyBot.py', 'blastdeck check download.zip --choices choices.csv');
}
