import { Choices } from '../../classroom/submissions/choices.js';
import type { NamedBots } from '../../classroom/submissions/named-bot.js';
import { type CheckedBot, type CheckedClass, checkClass } from '../../contest/check-class.js';
import type { ImportObserver } from '../../contest/import/import.js';
import { gistOf } from '../../engine/contest/wording.js';
import { freeName, plural } from '../../engine/text.js';
import { usableCores } from '../../referee/cores.js';
import { onShutdown } from '../../referee/shutdown.js';
import { exists } from '../../repository/files.js';
import { askOnScreen } from '../contest/contest-run.js';
import { printJson, printLines, printNote } from '../output/output.js';
import { Progress } from '../output/progress.js';
import { printTable } from '../output/table.js';
import { type CheckOptions, checkLines, programLines, verdictLine } from './check-report.js';

function whyNot({ checks, plays }: CheckedBot): string {
  const [first, ...more] = checks.filter(({ ok }) => !ok);
  if (!first) return '';
  const others = more.length > 0 ? `, and ${more.length} more` : '';
  return plays ? `fails "${first.name}"${others}: ${gistOf(first.detail)}` : gistOf(first.detail);
}

function printClass({ bots, identical }: CheckedClass, { skipped }: NamedBots, choices: string | undefined): void {
  const showsLate = bots.some(({ student }) => student?.late);
  const rowOf = (name: string, late: string, ...rest: string[]): string[] => [
    name,
    ...(showsLate ? [late] : []),
    ...rest,
  ];
  const resultOf = ({ ok, plays, candidates }: CheckedBot): string =>
    candidates ? 'undecided' : ok ? 'ok' : plays ? 'plays' : 'FAIL';
  const programOf = ({ entry, isHandOut }: CheckedBot): string =>
    `${entry ?? ''}${isHandOut ? ' (only the hand-out)' : ''}`;
  printTable([
    rowOf('Bot', 'Late', 'Result', 'Program'),
    ...bots.map((bot) => rowOf(bot.name, bot.student?.late ? 'late' : '', resultOf(bot), programOf(bot))),
  ]);
  const [flawed, failed] = [
    bots.filter(({ ok, plays }) => plays && !ok),
    bots.filter(({ plays, candidates }) => !plays && !candidates),
  ];
  const undecided = bots.filter(({ candidates }) => candidates);
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? ['', title, ...lines.map((line) => `  ${line}`)] : [];
  const reasons = (some: readonly CheckedBot[]): string[] => some.map((bot) => `${bot.name}: ${whyNot(bot)}`);
  printLines([
    ...section(
      'Skipped:',
      skipped.map(({ path, reason }) => `${path}: ${reason}`),
    ),
    ...section(
      'Choices of program:',
      bots.flatMap(({ name, notes }) => notes.map((note) => `${name}: ${note}`)),
    ),
    ...section(
      'These hold the same files:',
      identical.map((names) => names.join(', ')),
    ),
    ...section('These are undecided, and get no grade until you choose their program:', reasons(undecided)),
    ...section('These play, but fail a check:', reasons(flawed)),
    ...section('These cannot play:', reasons(failed)),
    '',
    `${plural(bots.length, 'submission')}: ${bots.filter(({ ok }) => ok).length} ok, ` +
      `${flawed.length} with a failed check, ${failed.length} that cannot play${undecided.length > 0 ? `, ${undecided.length} undecided` : ''}.`,
    ...(undecided.length > 0
      ? [
          choices
            ? `Fill in the column entry of ${choices}, and give that file to the tournament too.`
            : 'Add --choices choices.csv to get a table in which to choose.',
        ]
      : []),
    ...(bots.every(({ ok }) => ok) ? [] : ['Add --bot NAME to see all about one of them, with the likely fix.']),
  ]);
}

function printOne({ name, entry, notes, checks }: CheckedBot): void {
  printLines([...programLines(entry, notes), ...checks.flatMap(checkLines), verdictLine(name, checks)]);
}

/** Answers given on the screen go into a new table, unless there is one for them, so that nobody is asked twice. */
function askAndKeep(progress: Progress, { json, choices }: CheckOptions): ImportObserver['ask'] {
  const ask = askOnScreen(progress, json);
  if (!ask || choices !== undefined) return ask;
  return async (questions) => {
    const answers = await ask(questions);
    if (answers.size === 0) return answers;
    const file = `${freeName('choices', (name) => exists(`${name}.csv`))}.csv`;
    new Choices(file).add(questions, answers);
    printNote(`Your choices are in ${file}. Give the tournament --choices ${file}`);
    return answers;
  };
}

/** Tells whether all are ok. */
export async function runClassCheck(found: NamedBots, options: CheckOptions): Promise<boolean> {
  const { sandbox, entry, choices, handOut, timeout: timeoutMs, jobs = usableCores(), bot: only, json } = options;
  const progress = new Progress();
  const cancel = onShutdown(() => progress.clear());
  const checked = await checkClass(found.bots, {
    sandbox,
    entry,
    choices,
    handOut,
    timeoutMs,
    jobs,
    only,
    ask: askAndKeep(progress, options),
    progress: (step, done, total) => progress.count(done, total, `submissions ${step}`),
  }).finally(() => {
    cancel();
    progress.clear();
  });
  const { bots, identical, notes } = checked;
  const ok = bots.every((bot) => bot.ok);
  for (const note of notes) printNote(note);
  if (json) printJson({ ok, bots, passedOver: found.skipped, identical });
  else if (only === undefined) printClass(checked, found, choices);
  else printOne(bots[0]);
  return ok;
}
