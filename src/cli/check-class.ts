import { gistOf } from '../engine/contest/wording.js';
import { plural } from '../engine/text.js';
import type { Candidates } from '../referee/contest/candidates.js';
import { type CheckedBot, checkClass } from '../referee/contest/check-class.js';
import { usableCores } from '../referee/contest/jobs.js';
import { onShutdown } from '../referee/shutdown.js';
import type { CheckOptions } from './check.js';
import { checkLines, programLines, verdictLine } from './check-report.js';
import { printJson, printLines } from './output.js';
import { Progress } from './progress.js';
import { printTable } from './table.js';

function whyNot({ checks, plays }: CheckedBot): string {
  const [first, ...more] = checks.filter(({ ok }) => !ok);
  if (!first) return '';
  const others = more.length > 0 ? `, and ${more.length} more` : '';
  return plays ? `fails "${first.name}"${others}: ${gistOf(first.detail)}` : gistOf(first.detail);
}

function printClass(bots: readonly CheckedBot[], { passedOver }: Candidates): void {
  const showsLate = bots.some(({ student }) => student?.late);
  const rowOf = (name: string, late: string, ...rest: string[]): string[] => [
    name,
    ...(showsLate ? [late] : []),
    ...rest,
  ];
  const resultOf = ({ ok, plays }: CheckedBot): string => (ok ? 'ok' : plays ? 'plays' : 'FAIL');
  printTable([
    rowOf('Bot', 'Late', 'Result', 'Program'),
    ...bots.map((bot) => rowOf(bot.name, bot.student?.late ? 'late' : '', resultOf(bot), bot.entry ?? '')),
  ]);
  const [flawed, failed] = [bots.filter(({ ok, plays }) => plays && !ok), bots.filter(({ plays }) => !plays)];
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? ['', title, ...lines.map((line) => `  ${line}`)] : [];
  const reasons = (some: readonly CheckedBot[]): string[] => some.map((bot) => `${bot.name}: ${whyNot(bot)}`);
  printLines([
    ...section(
      'Passed over:',
      passedOver.map(({ path, reason }) => `${path}: ${reason}`),
    ),
    ...section(
      'Choices of program:',
      bots.flatMap(({ name, notes }) => notes.map((note) => `${name}: ${note}`)),
    ),
    ...section('These play, but fail a check:', reasons(flawed)),
    ...section('These cannot play:', reasons(failed)),
    '',
    `${plural(bots.length, 'submission')}: ${bots.length - flawed.length - failed.length} ok, ` +
      `${flawed.length} with a failed check, ${failed.length} that cannot play.`,
    ...(bots.every(({ ok }) => ok) ? [] : ['Add --bot NAME to see all about one of them, with the likely fix.']),
  ]);
}

function printOne({ name, entry, notes, checks }: CheckedBot): void {
  printLines([...programLines(entry, notes), ...checks.flatMap(checkLines), verdictLine(name, checks)]);
}

/** Tells whether all are ok. */
export async function runClassCheck(found: Candidates, options: CheckOptions): Promise<boolean> {
  const { sandbox = false, entry, timeout: timeoutMs, jobs = usableCores(), bot: only, json } = options;
  const progress = new Progress();
  const cancel = onShutdown(() => progress.clear());
  const bots = await checkClass(found.candidates, {
    ...{ sandbox, entry, timeoutMs, jobs, only },
    progress: (step, done, total) => progress.count(done, total, `submissions ${step}`),
  }).finally(() => {
    cancel();
    progress.clear();
  });
  const ok = bots.every((bot) => bot.ok);
  if (json) printJson({ ok, bots, passedOver: found.passedOver });
  else if (only === undefined) printClass(bots, found);
  else printOne(bots[0]);
  return ok;
}
