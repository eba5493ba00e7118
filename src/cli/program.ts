import { Command, CommanderError } from 'commander';
import { InputError, JobError, messageOf } from '../engine/errors.js';
import { didYouMean, printableLines, quoted } from '../engine/text.js';
import { causeOf, errorCode } from '../repository/files.js';

interface CommandFile {
  define(command: Command): void;
}

/** Only the command that runs is loaded. */
const COMMANDS: Record<string, () => Promise<CommandFile>> = {
  match: () => import('./match/match.js'),
  replay: () => import('./match/replay.js'),
  logs: () => import('./match/logs.js'),
  new: () => import('./new.js'),
  check: () => import('./check/check.js'),
  inspect: () => import('./inspect/inspect.js'),
  tournament: () => import('./contest/tournament.js'),
  knockout: () => import('./contest/knockout.js'),
  grade: () => import('./contest/grade.js'),
  merge: () => import('./contest/merge.js'),
  duel: () => import('./contest/duel.js'),
  tune: () => import('./contest/tune.js'),
  retry: () => import('./match/retry.js'),
  export: () => import('./export.js'),
  dataset: () => import('./dataset.js'),
  env: () => import('./env.js'),
  rpg: () => import('./rpg.js'),
};

export async function buildProgram(args: string[], version: string): Promise<Command> {
  const program = new Command('blastdeck')
    .description('A bomber arena for bots, and a monster RPG. With no command, opens the home screen.')
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: (text) => complain(text.replace(/^error: /, '').trimEnd()) })
    .addHelpText('after', '\nExamples:\n  blastdeck match classic greedy random\n  blastdeck match --help');
  const [first] = args;
  const names = Object.keys(COMMANDS);
  if (first !== 'help' && !first.startsWith('-') && !names.includes(first)) {
    throw new InputError(`unknown command ${quoted(first)}.${didYouMean(first, names) || ' See blastdeck --help.'}`);
  }
  for (const name of names.includes(first) ? [first] : names) {
    const command = program.command(name);
    (await COMMANDS[name]()).define(command);
    if (command.options.some(({ long }) => long === '--sandbox'))
      command.option('--no-sandbox', "run students' code with your rights, where there is no sandbox");
  }
  return program;
}

function complain(message: string): void {
  process.stderr.write(`blastdeck: ${printableLines(message)}\n`);
}

function exitStatusOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  if (error instanceof InputError || error instanceof JobError) complain(error.message);
  else if (errorCode(error)?.match(/^E[A-Z]+$/)) complain(`${causeOf(error)} (${messageOf(error)})`);
  else complain(`internal error, please report it: ${error instanceof Error ? error.stack : error}`);
  return error instanceof InputError ? 2 : 1;
}

function endWhenOutputFails(): void {
  process.stderr.on('error', () => {});
  process.stdout.on('error', (error) => {
    // A terminal that went away is followed by SIGHUP, which ends the program properly.
    if (process.stdout.isTTY) return;
    const readerLeft = errorCode(error) === 'EPIPE';
    if (!readerLeft) complain(`cannot write the output: ${causeOf(error)}`);
    process.exit(readerLeft ? 0 : 1);
  });
}

export async function runProgram(args: string[], version: string): Promise<void> {
  endWhenOutputFails();
  try {
    if (args.every((arg) => arg === '--json')) await (await import('./home.js')).runHome(args.length > 0);
    else await (await buildProgram(args, version)).parseAsync(args, { from: 'user' });
  } catch (error) {
    process.exitCode = exitStatusOf(error);
  }
}
