import { type Command, Option } from 'commander';
import { InputError } from '../engine/errors.js';
import { type Check, checkBot } from '../referee/check/check.js';
import { findClass } from '../referee/contest/candidates.js';
import { MAX_JOBS } from '../referee/contest/jobs.js';
import { prepareBot } from '../referee/launch/prepare.js';
import { surviveHangUp } from '../referee/shutdown.js';
import { checkLines, programLines, verdictLine } from './check-report.js';
import { addExamples, entryOption, jsonOption, sandboxOption, timeoutOption, wholeNumber } from './options.js';
import { printJson, printLines } from './output.js';

export interface CheckOptions {
  timeout: number;
  json?: boolean;
  sandbox?: boolean;
  entry?: string;
  class?: boolean;
  bot?: string;
  jobs?: number;
}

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
  const found = await findClass(spec, { entry: options.entry, isClass: options.class });
  const ok = found
    ? await (await import('./check-class.js')).runClassCheck(found, options)
    : await runBotCheck(spec, options);
  process.exitCode = ok ? 0 : 1;
}

export function define(command: Command): void {
  command
    .summary('does this bot speak the protocol? who in this class plays?')
    .description(
      'Puts a bot through start-up, timing and awkward positions, with a likely fix for each failure. Given a download ' +
        'from Moodle or Canvas, or a folder of submissions, it checks them all and lists who plays and why not.',
    )
    .argument('<bot-or-class>')
    .addOption(jsonOption())
    .addOption(sandboxOption())
    .addOption(timeoutOption())
    .addOption(entryOption())
    .option('--class', 'take the folder or archive for a class; NAME=FOLDER takes it for one bot')
    .option('--bot <name>', 'in a class, show all about this one')
    .addOption(
      new Option('--jobs <n>', 'in a class, bots checked at once (default: one a core)').argParser(
        wholeNumber(1, MAX_JOBS),
      ),
    )
    .action(run);
  addExamples(command, 'blastdeck check MyBot.py', 'blastdeck check download.zip --sandbox');
}
