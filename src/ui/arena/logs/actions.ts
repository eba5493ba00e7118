import { isOutcome } from '../../../engine/bomber/logs/entry.js';
import { describeTerm } from '../../../engine/bomber/logs/filter.js';
import { findJson, layOutJson } from '../../../engine/bomber/logs/json.js';
import { chooseNumber, numbersIn } from '../../../engine/bomber/logs/numbers.js';
import { shapeOf } from '../../../engine/bomber/logs/shape.js';
import type { ShownLine } from '../../../engine/bomber/logs/view.js';
import { styled, type Text, Theme } from '../../terminal/style.js';
import { type Choice, showMenu } from '../../widgets/dialogs.js';
import { Notice } from '../../widgets/notice.js';
import type { DashboardState } from '../dashboard/state.js';
import { copyChoices, pagerChoices } from './excerpts.js';
import { spansOfEntry } from './row.js';
import type { LogState } from './state.js';

const LINES_THAT_FOLLOW = 12;

export function filterByShape(log: LogState, hides: boolean): void {
  const { chosen } = log.pane;
  if (chosen) log.toggle({ kind: 'shape', shape: shapeOf(chosen.entry.text), hides });
}

/** The chosen line at once, and with none a menu. */
export function offer(log: LogState, title: string, choices: readonly Choice[]): void {
  log.host.playback.pause();
  if (log.pane.chosen) choices[0].run?.();
  else showMenu(log.host.app, title, choices);
}

/** The chosen line whole, and the bot's next lines, whatever the filters hide. */
export function openLine(dashboard: DashboardState): void {
  const { app, log, showing, playback } = dashboard;
  const { entry, turn, count } = log.pane.chosen as ShownLine;
  const json = findJson(entry.text);
  const whole: Text[] = json
    ? [json.before.trim(), ...layOutJson(json.json), json.after.trim()].filter(Boolean)
    : [spansOfEntry(entry)];
  const own = (log.source.entriesOn(turn) ?? []).filter(
    (other) => other.seat === entry.seat && isOutcome(other) === isOutcome(entry),
  );
  // The line may have been read from the file once more since it was found.
  const at = own.includes(entry) ? own.indexOf(entry) : own.findIndex(({ text }) => text === entry.text);
  const next = own
    .slice(at + 1)
    .filter(({ kind }) => kind !== 'drawing')
    .slice(0, LINES_THAT_FOLLOW);
  const following = next.length > 0 ? ['', 'Then it printed:', ...next.map(({ text }) => text)] : [];
  const title = `${showing.match.shownNames[entry.seat]}, turn ${entry.turn}${count > 1 ? `, ${count} times` : ''}`;
  const close = (): void => app.pop(notice);
  const then = (run: () => void) => (): void => {
    close();
    run();
  };
  const notice = new Notice(title, [...whole, ...following.map((text) => styled(text, Theme.muted))], close, [
    { keys: ['y'], hint: 'copy', run: then(() => copyChoices(log)[0].run?.()) },
    { keys: ['#'], hint: 'chart', run: then(() => chartNumber(dashboard)) },
    { keys: ['a'], hint: 'actions', run: then(() => showActions(dashboard)) },
  ]);
  playback.pause();
  app.push(notice);
}

export function chartNumber(dashboard: DashboardState): void {
  const { app, log, chart, shown, playback } = dashboard;
  const { entry, turn } = log.pane.chosen as ShownLine;
  const choices = numbersIn(entry.text).map(({ name, value }, index) => ({
    label: `${name} = ${value}`,
    key: index < 9 ? String(index + 1) : undefined,
    run(): void {
      chart.showPlot(log.chart(chooseNumber(log.source.entriesOn(turn) ?? [entry], entry, name)));
      shown.fullLogs = false;
      log.pane.release();
    },
  }));
  playback.pause();
  if (choices.length === 0) dashboard.say('this line has no number');
  else if (choices.length === 1) choices[0].run();
  else showMenu(app, 'Chart over the turns', choices);
}

/** All that can be done with the log, and with the chosen line. */
export function showActions(dashboard: DashboardState): void {
  const { app, log, showing, playback } = dashboard;
  const { filter } = log;
  const { chosen } = log.pane;
  const names = showing.match.shownNames;
  const onLine: Choice[] = [
    { label: 'Hide lines like this, whatever their numbers', key: 'H', run: () => filterByShape(log, true) },
    { label: 'Show only lines like this', key: 'h', run: () => filterByShape(log, false) },
    { label: 'Chart a number of this line', key: '#', run: () => chartNumber(dashboard) },
  ];
  const mutes = names.flatMap((name, seat): Choice[] => {
    const term = { kind: 'mute', seat } as const;
    const label = `${log.has(term) ? 'Unmute' : 'Mute'} ${name}`;
    return showing.logs.hasPrinted[seat] ? [{ label, key: String(seat), run: () => log.toggle(term) }] : [];
  });
  const removals = filter.terms
    .filter(({ kind }) => kind !== 'mute')
    .map((term) => ({ label: `Remove the filter ${describeTerm(term, names)}`, run: () => log.toggle(term) }));
  const charts = log.numbers.map((number) => ({
    label: `Remove the chart of ${number.series().name}`,
    run(): void {
      log.numbers = log.numbers.filter((other) => other !== number);
      dashboard.chart.shrink();
    },
  }));
  playback.pause();
  showMenu(app, chosen ? 'The chosen line' : 'The log (↑↓ choose a line for more)', [
    ...(chosen ? onLine : []),
    ...copyChoices(log),
    ...pagerChoices(log),
    ...mutes,
    ...removals,
    ...charts,
    {
      label: `${filter.folds ? 'Unfold' : 'Fold'} equal lines`,
      key: 'f',
      run: () => log.change({ folds: !filter.folds }),
    },
  ]);
}
